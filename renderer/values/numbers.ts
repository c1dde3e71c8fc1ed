/** Numbers as they are shown, stepped and slid. */

import type { Notation } from '../../graph-runtime/data/numberText.ts';
import type { Vector2 } from '../../graph-runtime/maths/vector.ts';
import type { ParamSpec } from '../../graph-runtime/node/param.ts';
import { USER_NOTATION } from './notation.ts';

export type NumberRange = Pick<Extract<ParamSpec, { kind: 'vector' }>, 'min' | 'above' | 'max' | 'soft' | 'unit'> & {
  readonly whole?: boolean;
};

export const percentOf = (degrees: number): number => 100 * Math.tan((degrees * Math.PI) / 180);
export const degreesOf = (percent: number): number => (Math.atan(percent / 100) * 180) / Math.PI;

/** Every digit before the point is kept, however few `digits` there are. */
export const formatValue = (value: number, digits = 6): string =>
  String(
    Number.isInteger(value)
      ? value
      : Number(value.toPrecision(Math.max(digits, Math.ceil(Math.log10(Math.abs(value))) + 1))),
  );

export const unitSign = ({ unit }: NumberRange, inPercent = false): string =>
  unit ? { metres: 'm', degrees: '°', percent: '%', slope: inPercent ? '%' : '°' }[unit] : '';

/** The unit as it follows a number in a sentence: `12 m`, but `12°`. */
export const unitSuffix = (range: NumberRange): string => unitSign(range).replace('m', ' m');

/** A number as a field shows it, and reads it back. A slope may be in percent. A vertical one has no percentage. */
export function shownNumber(
  value: number,
  { unit }: NumberRange,
  inPercent: boolean,
  { decimal }: Notation = USER_NOTATION,
): string {
  const asPercent = unit === 'slope' && inPercent;
  if (asPercent && value >= 90) return '90°';
  return (asPercent ? formatValue(percentOf(value), 4) : formatValue(value)).replace('.', decimal);
}

/** Holds a number within the hard limits. One that must be above a bound cannot be, and is refused. */
function limited(value: number, { min = -Infinity, max = Infinity, above, whole }: NumberRange): number {
  const held = Math.min(Math.max(whole ? Math.round(value) : value, min), max) + 0;
  if (above !== undefined && held <= above) throw new Error(`The value must be above ${above}.`);
  return held;
}

/** The span of a slider: the soft range, or the hard one, or a round span about the default. */
export function sliderSpan({ soft, min, above, max, unit, whole }: NumberRange, usual: number): Vector2 {
  if (soft) return soft;
  const low = min ?? above;
  if (low !== undefined && max !== undefined && max - low <= 1000) return [low, max];
  const round = 10 ** Math.ceil(Math.log10(Math.max(2 * Math.abs(usual), whole ? 10 : 1)));
  const reach = unit === 'degrees' ? 180 : Math.max(round, unit && usual === 0 ? 100 : 0);
  return [low ?? (usual > 0 ? 0 : -reach), Math.min(max ?? Infinity, (low ?? 0) + reach)];
}

/** A round step, about a two-hundredth of the span. */
export function stepOf([low, high]: Vector2, { whole }: NumberRange): number {
  const step = 10 ** Math.floor(Math.log10((high - low || 1) / 100));
  return whole ? Math.max(step, 1) : step;
}

/** On a multiple of `step`, and within the limits. */
export function snapped(value: number, step: number, range: NumberRange): number {
  const least = range.above === undefined ? -Infinity : range.above + step;
  return limited(Number(Math.max(Math.round(value / step) * step, least).toPrecision(12)), range);
}

/** A span of several orders of magnitude, such as 1 m to 10 km, is walked by ratios. */
const isWide = ([low, high]: Vector2): boolean => low > 0 && high / low >= 200;

export function fractionAlong(span: Vector2, value: number): number {
  const [low, high] = span;
  const fraction = isWide(span)
    ? Math.log(Math.max(value, low) / low) / Math.log(high / low)
    : (value - low) / (high - low);
  return Math.min(Math.max(fraction || 0, 0), 1);
}

export function valueAlong(span: Vector2, fraction: number, range: NumberRange): number {
  const [low, high] = span;
  if (fraction <= 0 && low > (range.above ?? -Infinity)) return limited(low, range);
  if (!isWide(span)) return snapped(low + (high - low) * fraction, stepOf(span, range), range);
  return limited(Number((low * (high / low) ** fraction).toPrecision(2)), range);
}
