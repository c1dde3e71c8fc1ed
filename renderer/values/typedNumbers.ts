/** What is typed into a number field means what it says, in the user's locale and the field's unit, or is refused. */
import type { Json } from '../../graph-runtime/data/json.ts';
import { type Notation, readLocal } from '../../graph-runtime/data/numberText.ts';
import { namesUsedBy } from '../../graph-runtime/language/expression.ts';
import { calculate, takesOneNumber } from './arithmetic.ts';
import { DIGITS, readDigits, USER_NOTATION } from './notation.ts';
import { degreesOf, formatValue, type NumberRange, percentOf, unitSuffix } from './numbers.ts';

export interface NumberContext {
  readonly range: NumberRange;
  readonly current: number;
  readonly inPercent?: boolean;
  readonly notation?: Notation;
  /** Whether a name may be used in an expression. */
  knows?(name: string): boolean;
}

interface Measure {
  /** Completes "This field takes". */
  readonly takes: string;
  /** What each unit is worth in the field's own. */
  readonly units: Readonly<Record<string, number>>;
}

const ANGLES = { '°': 1, deg: 1, rad: 180 / Math.PI };

const MEASURES = {
  metres: {
    takes: 'a length, in m, km, cm, mm, ft, in, yd or mi',
    units: { m: 1, km: 1000, cm: 0.01, mm: 0.001, ft: 0.3048, in: 0.0254, yd: 0.9144, mi: 1609.344 },
  },
  degrees: { takes: 'an angle, in ° or rad', units: ANGLES },
  slope: { takes: 'a slope, in either ° or %', units: ANGLES },
  percent: { takes: 'a percentage', units: { '%': 1 } },
  plain: { takes: 'a number without a unit', units: { '%': 0.01 } },
  whole: { takes: 'a whole number without a unit', units: {} },
} satisfies Record<string, Measure>;

const GRADE: Measure = { takes: MEASURES.slope.takes, units: { '%': 1 } };
const FACTOR: Measure = { takes: 'a factor without a unit after * or /', units: { '%': 0.01 } };

/** Strings and names are matched so that the digits in them are passed over. */
const PASSED_OVER = /"[^"]*"|[\p{L}_][\p{L}\d_]*/u;
/** A % with something to divide by after it is the remainder. */
const UNIT = /°|%(?!\s*[\p{L}\d(.,])|\p{L}+(?![\p{L}\d(])/u;
const QUANTITY = new RegExp(
  `${PASSED_OVER.source}|(?:(${DIGITS.source})(?:[.,](?=\\s*$))?(e[-+]?\\d+)?|(\\)))(?:\\s*(${UNIT.source}))?`,
  'giu',
);

/** In a call such as `max(1,2)` a comma may part the arguments, unless semicolons do. */
function readArguments(digits: string, notation: Notation): string {
  if (digits.includes(',') && readLocal(digits, notation) !== undefined) {
    throw new Error(`"${digits}" could be one number or two. Put ";" between the arguments, as in max(1; 2).`);
  }
  return digits.replace(/[^,]+/g, (each) => readDigits(each, notation));
}

/** Rewrites numbers and their units in the expression language. */
function translate(text: string, { takes, units }: Measure, notation: Notation): string {
  const calls = [...text.matchAll(/(\p{L}[\p{L}\d]*)\s*\(/gu)];
  const commasPart = !text.includes(';') && calls.some(([, name]) => !takesOneNumber(name));
  const rewrite = (found: string, digits?: string, exponent = '', bracket?: string, unit?: string) => {
    const read = commasPart ? readArguments : readDigits;
    const amount = digits === undefined ? bracket : read(digits, notation) + exponent;
    if (amount === undefined) return found;
    if (unit === undefined) return amount;
    if (!Object.hasOwn(units, unit)) throw new Error(`"${found}" does not fit here. This field takes ${takes}.`);
    return units[unit] === 1 ? amount : `${amount} * ${units[unit]}`;
  };
  return text.replace(QUANTITY, rewrite).replaceAll(';', ',');
}

function checked(value: number, range: NumberRange): number {
  const { min = -Infinity, max = Infinity, above = -Infinity, whole } = range;
  const show = (amount: number) => formatValue(amount) + unitSuffix(range);
  const refuse = (rule: string) => new Error(`The value must be ${rule}, and ${show(value)} is not.`);
  if (value <= above) throw refuse(`above ${show(above)}`);
  if (value < min) throw refuse(`at least ${show(min)}`);
  if (value > max) throw refuse(`at most ${show(max)}`);
  if (whole && !Number.isSafeInteger(value)) throw refuse('a whole number of up to 15 digits');
  return value + 0;
}

/**
 * Reads `1,500`, `2*(3+4)`, `1 km + 20 m` or `12%`; or `*2` or `+=10`, which change the current value. Text that
 * starts with `=`, or that names a parameter, becomes an expression. Throws the reason if it is none of these.
 */
export function readTyped(typed: string, context: NumberContext): Json {
  const { range, current, inPercent = false, notation = USER_NOTATION, knows } = context;
  const text = typed.trim().replace(/−/g, '-');
  if (/^=./.test(text)) return { expr: text.slice(1).trim() };
  const [, operator, operand = text] = text.match(/^([*/]|[-+](?==))=?(.+)$/) ?? [];
  const isFactor = operator === '*' || operator === '/';
  const saysPercent = !isFactor && /%\s*($|[-+*/)])/.test(operand);
  const asPercent = range.unit === 'slope' && (saysPercent || (inPercent && !/°|\d\s*(deg|rad)\b/.test(operand)));
  const measure = asPercent ? GRADE : MEASURES[range.unit ?? (range.whole ? 'whole' : 'plain')];
  const source = translate(operand, isFactor ? FACTOR : measure, notation);

  const names = namesUsedBy(source);
  if (!operator && names.length > 0 && names.every((name) => knows?.(name))) {
    if (asPercent && saysPercent) throw new Error('An expression gives a slope in degrees, and cannot hold a %.');
    return { expr: source };
  }
  let value: number;
  try {
    value = calculate(operator ? `(${asPercent ? percentOf(current) : current}) ${operator} (${source})` : source);
  } catch {
    throw new Error(`"${text}" is not a number. Type one, or a sum such as 2*3, or an expression after "=".`);
  }
  if (asPercent) return checked(degreesOf(value), range);
  if (Number.isInteger(value)) return checked(value, range);
  // Half of a count is as near to half as a count can be.
  return checked(isFactor && range.whole ? Math.round(value) : Number(value.toPrecision(15)), range);
}

/** As `readTyped`, for a field that takes no expression. */
export function readNumber(typed: string, range: NumberRange, current: number): number {
  const value = readTyped(typed, { range, current });
  if (typeof value !== 'number') throw new Error('This takes a number, not an expression.');
  return value;
}
