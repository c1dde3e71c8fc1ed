/** Which elements a table shows, and in what order. */
import { memberIndices } from '../../../graph-runtime/data/subset.ts';
import type { Column, Table } from './table.ts';

export interface Sort {
  readonly title: string;
  readonly descending: boolean;
}

const SIGN = 0x8000_0000;
const DIGIT_BITS = 11;
const DIGIT_MASK = (1 << DIGIT_BITS) - 1;

function textRanks(column: Column, elements: Uint32Array): (element: number) => number {
  const texts = new Set<string>();
  for (const element of elements) texts.add(String(column.valueAt(element)));
  const sorted = [...texts].sort(new Intl.Collator('en', { numeric: true }).compare);
  const ranks = new Map(sorted.map((text, rank) => [text, rank]));
  return (element) => ranks.get(String(column.valueAt(element))) as number;
}

/** Unsigned integers that are in the same order as the column's values. */
function sortKeys(column: Column, elements: Uint32Array): Uint32Array {
  const rankAt = column.rankAt ?? (column.kind === 'text' ? textRanks(column, elements) : column.valueAt);
  const keys = new Uint32Array(elements.length);
  const isFloat = column.kind === 'float';
  const typed = isFloat ? new Float32Array(keys.buffer) : new Int32Array(keys.buffer);
  for (let row = 0; row < keys.length; row++) {
    // Adding 0 makes -0 equal to 0.
    typed[row] = (rankAt(elements[row]) as number) + 0;
    keys[row] = isFloat && keys[row] >= SIGN ? ~keys[row] : keys[row] ^ SIGN;
  }
  return keys;
}

/** A stable radix sort, in linear time: a comparison sort of a million rows would hold the page for seconds. */
function sortByKeys(elements: Uint32Array, keys: Uint32Array): Uint32Array {
  let from = { elements, keys };
  let to: typeof from = { elements: new Uint32Array(keys.length), keys: new Uint32Array(keys.length) };
  for (let shift = 0; shift < 32; shift += DIGIT_BITS) {
    const starts = new Uint32Array(DIGIT_MASK + 2);
    for (let row = 0; row < keys.length; row++) starts[((from.keys[row] >>> shift) & DIGIT_MASK) + 1]++;
    for (let digit = 1; digit < starts.length; digit++) starts[digit] += starts[digit - 1];
    for (let row = 0; row < keys.length; row++) {
      const place = starts[(from.keys[row] >>> shift) & DIGIT_MASK]++;
      to.keys[place] = from.keys[row];
      to.elements[place] = from.elements[row];
    }
    [from, to] = [to, from];
  }
  return from.elements;
}

/** The element in each row. Undefined means all of them, in their own order. */
export function orderOf(table: Table, kept: Uint8Array | undefined, sort: Sort | undefined): Uint32Array | undefined {
  const column = sort && table.columns.find(({ title }) => title === sort.title);
  if (!column) return kept && memberIndices(kept);
  const elements = kept ? memberIndices(kept) : new Uint32Array(table.count).map((_, element) => element);
  const keys = sortKeys(column, elements);
  return sortByKeys(elements, sort.descending ? keys.map((key) => ~key) : keys);
}
