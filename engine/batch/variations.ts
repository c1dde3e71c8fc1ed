/** Wedges and table rows are axes, and a variation takes one choice from each. */
import { checkLimit } from '../../graph-runtime/limits.ts';
import type { Setting } from '../protocol/batch.ts';

/** The choices along one axis. A wedge's choice is one setting, and a table row's is several. */
export type Axis = readonly (readonly Setting[])[];

const MOST_VARIATIONS = 100_000;
const NUMBER = String.raw`([+-]?\d+(?:\.\d+)?)`;
const RANGE = new RegExp(String.raw`^${NUMBER}\.\.${NUMBER}(?::${NUMBER})?$`);

const checkCount = (count: number): void => checkLimit(count, MOST_VARIATIONS, 'variations', 'Split the batch.');

/** Splits at the commas that are outside brackets and quotes, so that a value may be a list. */
function splitValues(text: string): string[] {
  const values = [''];
  let [depth, quoted] = [0, false];
  for (const character of text) {
    if (character === '"') quoted = !quoted;
    else if (!quoted && '[{'.includes(character)) depth++;
    else if (!quoted && ']}'.includes(character)) depth--;
    if (character === ',' && depth === 0 && !quoted) values.push('');
    else values[values.length - 1] += character;
  }
  return values.map((value) => value.trim().replace(/^"(.*)"$/s, '$1'));
}

function expandRange(text: string): string[] {
  const [, ...parts] = RANGE.exec(text) ?? [];
  if (parts.length === 0) return [text];
  const [first, last, step] = [Number(parts[0]), Number(parts[1]), Math.abs(Number(parts[2] ?? 1))];
  if (step === 0) throw new Error(`The step of ${text} must not be 0.`);
  const count = Math.floor(Math.abs(last - first) / step + 1e-9) + 1;
  checkCount(count);
  // Rounded, so that 0..1:0.1 names a file 0.3 and not 0.30000000000000004.
  const valueAt = (index: number): number => Number((first + Math.sign(last - first) * step * index).toFixed(10));
  return Array.from({ length: count }, (_, index) => String(valueAt(index)));
}

/** `values` is `1,2,5`, `1..20`, `0..1:0.25`, or a mixture. */
export function wedgeAxis(name: string, values: string): Axis {
  if (values.trim() === '') throw new Error(`"${name}" has no values. Write them as 1,2,5 or 1..20.`);
  return splitValues(values)
    .flatMap(expandRange)
    .map((text) => [{ name, text }]);
}

/** Every combination, with the last axis changing fastest. */
export function combine(axes: readonly Axis[]): (readonly Setting[])[] {
  checkCount(axes.reduce((count, axis) => count * axis.length, 1));
  const names = axes.flatMap((axis) => [...new Set(axis.flat().map(({ name }) => name))]);
  const twice = names.find((name, index) => names.indexOf(name) !== index);
  if (twice !== undefined) throw new Error(`"${twice}" is varied twice.`);
  return axes.reduce<Setting[][]>(
    (sets, axis) => sets.flatMap((set) => axis.map((choice) => [...set, ...choice])),
    [[]],
  );
}
