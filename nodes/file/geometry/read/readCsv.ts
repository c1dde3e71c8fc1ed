/** CSV as spreadsheets and scripts write it: any separator, decimal commas, titles, comments and blank rows. */
import Papa from 'papaparse';
import { checkLimit } from '../../../../graph-runtime/limits.ts';
import { columnOf, hasPlace } from './columns.ts';
import { DECIMAL, type GeometryReader, numberIn, quoted } from './contents.ts';
import { type Cell, readTable } from './table.ts';
import { textOf } from './text.ts';

const SEPARATORS = ['\t', ';', '|', ',', ' '];
const ROWS_TO_SEARCH = 100;
const BLANK = /^(|-|n\/?a|#n\/a|null|none|nan)$/i;

interface Row {
  readonly cells: string[];
  readonly line: number;
}

interface Layout {
  readonly separator: string;
  /** Among the rows that are not blank. */
  readonly firstRow: number;
  readonly headings: string[];
}

const isComment = ({ cells }: Row): boolean => /^(#|\/\/)/.test(cells[0]);

function rowsOf(text: string, separator: string, preview = 0): Row[] {
  const spaced = separator === ' ' ? text.replace(/[ \t]+/g, ' ').replace(/^ | $/gm, '') : text;
  // Papa takes a quote only at the very start of a cell.
  const tidy = separator === ' ' ? spaced : spaced.replaceAll(`${separator} "`, `${separator}"`);
  const { data, errors } = Papa.parse<string[]>(tidy, { delimiter: separator, newline: '\n', preview });
  const unclosed = errors.find(({ code }) => code === 'MissingQuotes');
  if (unclosed && !preview) throw new Error(`a quote on line ${(unclosed.row ?? 0) + 1} is never closed.`);
  const rows = data.map((cells, index) => ({ cells: cells.map((cell) => cell.trim()), line: index + 1 }));
  return rows.filter(({ cells }) => cells.some(Boolean));
}

function findLayout(text: string): Layout {
  const start = text.slice(0, 2 ** 18);
  const tries = SEPARATORS.map((separator) => ({ separator, rows: rowsOf(start, separator, ROWS_TO_SEARCH) }));
  const isNumber = (cell: string): boolean => !Number.isNaN(numberIn(cell));
  for (const { separator, rows } of tries) {
    const header = rows.findLastIndex(
      ({ cells }, index) =>
        hasPlace(cells.map(columnOf)) &&
        !rows.slice(0, index).some((row) => row.cells.length >= cells.length && row.cells.filter(isNumber).length > 1),
    );
    if (header >= 0) return { separator, firstRow: header + 1, headings: rows[header].cells };
  }
  for (const { separator, rows } of tries) {
    const firstRow = rows.findIndex(({ cells }) => cells.length > 1 && cells.slice(0, 2).every(isNumber));
    if (firstRow < 0) continue;
    const { cells } = rows[firstRow];
    const above = rows[firstRow - 1];
    if (above && !isComment(above) && above.cells.filter(Boolean).length >= cells.filter(Boolean).length) break;
    return { separator, firstRow, headings: cells.map((cell, index) => (isNumber(cell) && 'xyz'[index]) || '') };
  }
  throw new Error(
    'no columns say where its points are. Head them x, y and z, or lon and lat, or easting and northing.',
  );
}

/** Whether "1,234" is a little over one. Undefined when nothing in the table settles it. */
function hasDecimalCommas(rows: readonly Row[], separator: string): boolean | undefined {
  const some = (pattern: RegExp): boolean => rows.some(({ cells }) => cells.some((cell) => pattern.test(cell)));
  const commas = some(/^\D?([\d. ']*,(\d{1,2}|\d{4,})|(0|\d{4,}|[\d.]+\.\d{3}),\d+)(e[-+]?\d+)?\D?$/i);
  const points = some(/^\D?([\d, ']*\.(\d{1,2}|\d{4,})|(0|\d{4,}|[\d,]+,\d{3})\.\d+)(e[-+]?\d+)?\D?$/i);
  if (commas !== points) return commas;
  if (commas) return undefined;
  return separator === ';' && some(/^\D?\d+,\d{3}$/) ? true : some(/^\D?\d+\.\d{3}$/) ? false : undefined;
}

function cellOf(text: string, decimalCommas: boolean | undefined, line: number): Cell {
  if (!decimalCommas && DECIMAL.test(text)) return /^0\d+$/.test(text) && text.length > 9 ? text : Number(text);
  if (BLANK.test(text)) return undefined;
  const spelt = text
    .normalize('NFKC')
    .replace(/^="(.*)"$|^'(?=[-+\d])/, '$1')
    .replace(/^[\u2212\u2013]/, '-')
    .replace(/^\((.*)\)$|^(.*\d)-$/, '-$1$2')
    .replace(/(?<=\d)[ '’](?=\d{3}(\D|$))/g, '');
  const grouped = decimalCommas
    ? /^[-+]?[1-9]\d{0,2}(\.\d{3})+(,\d*)?$/
    : /^[-+]?[1-9]\d{0,2}(,\d{2,3})*,\d{3}(\.\d*)?$/;
  if (grouped.test(spelt) && decimalCommas === undefined && /^[^,.]*,\d{3}$/.test(spelt)) {
    throw new Error(`the comma in ${quoted(text)} on line ${line} may mark thousands. Save it with decimal points.`);
  }
  const value = numberIn(grouped.test(spelt) ? spelt.replaceAll(decimalCommas ? '.' : ',', '') : spelt);
  // An apostrophe is what keeps a spreadsheet from running text as a formula.
  return Number.isNaN(value) ? text.replace(/^'(?=[=+\-@\t\r])/, '') : value;
}

export const readCsv: GeometryReader = (bytes, options) => {
  checkLimit(bytes.length, 2 ** 28, 'bytes of CSV', 'Use PLY for so many points.');
  const text = textOf(bytes);
  const { separator, firstRow, headings } = findLayout(text);
  checkLimit(headings.length, 1024, 'columns', 'Keep only those that you need.');
  const isHeader = ({ cells }: Row): boolean => cells.every((cell, index) => cell === headings[index]);
  const hasNumber = ({ cells }: Row): boolean => cells.some((cell) => /\d/.test(cell));
  const rows = rowsOf(text, separator)
    .slice(firstRow)
    .filter((row) => !isComment(row) && !isHeader(row));
  // A row of units may follow the headings.
  if (rows.length > 1 && !hasNumber(rows[0])) rows.shift();
  for (const { cells, line } of rows) {
    if (!cells.slice(headings.length).some(Boolean)) continue;
    throw new Error(
      `line ${line} has ${cells.length} values for ${headings.length} columns. If it has decimal commas, separate values with semicolons.`,
    );
  }
  const decimalCommas = hasDecimalCommas(rows, separator);
  const values = rows.map(({ cells, line }) => {
    if (line % 4096 === 0) options.checkCancelled();
    return cells.map((cell) => cellOf(cell, decimalCommas, line));
  });
  return readTable({ headings, rows: values, placeOf: (row) => `on line ${rows[row].line}` }, options);
};
