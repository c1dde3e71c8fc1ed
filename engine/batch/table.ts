/** A table of variations as a spreadsheet saves it: a header of parameter names, and a variation in each row. */
import { readFileSync } from 'node:fs';
import Papa from 'papaparse';
import { fileError } from '../../graph-runtime/cache/atomicFile.ts';
import { decodeText } from '../../graph-runtime/document/json.ts';
import { suggest } from '../../graph-runtime/errors.ts';
import type { Axis } from './variations.ts';

/** The names that a column may have, and whether each takes a number. */
export type Columns = ReadonlyMap<string, { readonly numeric: boolean }>;

interface Header {
  readonly delimiter: string;
  readonly rows: readonly string[][];
  readonly line: number;
  readonly known: number;
}

const filled = (cell: string): boolean => cell !== '';

function columnFor(cell: string, columns: Columns): string | undefined {
  if (columns.has(cell)) return cell;
  const alike = [...columns.keys()].filter((name) => name.toLowerCase() === cell.toLowerCase());
  return alike.length === 1 ? alike[0] : undefined;
}

/** The header is the row that names the most parameters, which also tells the delimiter and passes over titles. */
function findHeader(text: string, columns: Columns): Header {
  const candidates = [',', ';', '\t', '|'].map((delimiter): Header => {
    const parsed = Papa.parse<string[]>(text, { delimiter, newline: '\n' }).data;
    const rows = parsed.map((row) => row.map((cell) => cell.trim()));
    const counts = rows.slice(0, 50).map((row) => row.filter((cell) => columnFor(cell, columns)).length);
    const known = Math.max(0, ...counts);
    const line = known > 0 ? counts.indexOf(known) : rows.findIndex((row) => row.some(filled));
    return { delimiter, rows, line, known };
  });
  // One column under a header looks the same with any delimiter; then a comma in a row is a decimal one.
  const fits = ({ rows, line }: Header): number =>
    Number(rows.slice(line).every((row) => row.length <= rows[line].length));
  return candidates.reduce((best, next) => (next.known + fits(next) / 2 > best.known + fits(best) / 2 ? next : best));
}

function readNumber(cell: string, delimiter: string, place: string): string {
  const text = cell.replace('\u2212', '-');
  if (!/^[+-]?\d*,\d+(e[+-]?\d+)?$/i.test(text)) return text;
  if (delimiter === ',' && /^[+-]?[1-9]\d{0,2},\d{3}$/.test(text)) {
    throw new Error(`${place}: "${cell}" could be a decimal or thousands. Write it with a point, or with no comma.`);
  }
  return text.replace(',', '.');
}

export function parseTable(source: string, file: string, columns: Columns): Axis {
  const { delimiter, rows, line } = findHeader(source.replace(/\r\n?/g, '\n'), columns);
  if (line < 0) throw new Error(`${file} is empty.`);
  const names = rows[line].map((cell) => {
    const name = cell === '' ? '' : columnFor(cell, columns);
    if (name !== undefined) return name;
    throw new Error(`${file}, line ${line + 1}: there is no parameter "${cell}".${suggest(cell, columns.keys())}`);
  });
  const twice = names.find((name, index) => name !== '' && names.indexOf(name) !== index);
  if (twice) throw new Error(`${file}, line ${line + 1}: "${twice}" heads two columns.`);

  const choices = rows.flatMap((row, index) => {
    if (index <= line || !row.some(filled) || row[0].startsWith('#')) return [];
    const place = `${file}, line ${index + 1}`;
    // An empty cell leaves the graph's own value.
    const settings = row.flatMap((cell, column) => {
      const name = names[column];
      if (cell === '') return [];
      if (!name) throw new Error(`${place}: "${cell}" is under no parameter's name.`);
      return [{ name, text: columns.get(name)?.numeric ? readNumber(cell, delimiter, place) : cell }];
    });
    return [settings];
  });
  if (choices.length === 0) throw new Error(`${file} has no rows under its header.`);
  return choices;
}

export function readTable(file: string, columns: Columns): Axis {
  let bytes: Uint8Array;
  try {
    bytes = readFileSync(file);
  } catch (error) {
    throw fileError('read', file, error);
  }
  return parseTable(decodeText(bytes), file, columns);
}
