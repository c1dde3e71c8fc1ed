/** Strings for running code. Every way of making one is bounded. */
import { matchesWildcard } from '../../data/groups.ts';
import { checkLimit } from '../../limits.ts';
import { type Boxed, Dict } from './dict.ts';
import { sliceBound } from './list.ts';

const LONGEST = 2 ** 20;

function checkLength(length: number): void {
  checkLimit(length, LONGEST, 'characters in one string', 'Check that the loop ends.');
}

export function joinText(left: string, right: string): string {
  checkLength(left.length + right.length);
  return left + right;
}

export function joinAll(texts: readonly string[], between: string): string {
  checkLength(texts.reduce((total, text) => total + text.length + between.length, -between.length));
  return texts.join(between);
}

export function sliceText(text: string, start: number | undefined, end: number | undefined, step: number): string {
  const [first, last] = [sliceBound(start, text.length, step, step > 0), sliceBound(end, text.length, step, step < 0)];
  if (step === 1) return text.slice(first, last);
  return Array.from({ length: Math.ceil((last - first) / step) }, (_, index) => text[first + index * step]).join('');
}

function fitsWord(pattern: string, text: string): boolean {
  if (!pattern.includes('?')) return matchesWildcard(pattern, text);
  checkLimit(pattern.length * text.length, 2 ** 26, 'steps to match one pattern', 'Use a shorter pattern.');
  let [at, star, resumed] = [0, -1, 0];
  for (let read = 0; read < text.length; ) {
    if (pattern[at] === '*') [star, resumed] = [at++, read];
    else if (pattern[at] === '?' || pattern[at] === text[read]) [at, read] = [at + 1, read + 1];
    else if (star < 0) return false;
    else [at, read] = [star + 1, ++resumed];
  }
  return /^\**$/.test(pattern.slice(at));
}

/** Words in which `*` is any run of characters and `?` any one. A word after `^` takes matches away. */
export function matchesPattern(pattern: string, text: string): number {
  let matches = false;
  for (const word of pattern.split(/[\s,]+/)) {
    const removes = word.startsWith('^');
    if (fitsWord(removes ? word.slice(1) : word, text)) matches = !removes;
  }
  return Number(matches);
}

interface Format {
  readonly flags: string;
  readonly width: number;
  readonly digits?: number;
  readonly letter: string;
}

function numberText(value: number, { digits, letter }: Format): string {
  if (letter === 'f') return value.toFixed(digits ?? 6);
  if (letter === 'e') return value.toExponential(digits ?? 6).replace(/e([+-])(\d)$/, 'e$10$2');
  if (letter === 'x' || letter === 'X')
    return (value >>> 0).toString(16).replace(/./g, (digit) => (letter === 'X' ? digit.toUpperCase() : digit));
  if (letter === 'c') return String.fromCharCode(value);
  if (letter === 'd' || letter === 'i') return String(Math.trunc(value));
  return String(Number.isInteger(value) && digits === undefined ? value : Number(value.toPrecision(digits || 6)));
}

function show(value: Boxed, format: Format): string {
  const { flags, width } = format;
  if (value instanceof Dict)
    return `{${joinAll(
      value.keys().map((key) => `"${key}":${show(value.get(key) ?? 0, format)}`),
      ', ',
    )}}`;
  if (typeof value === 'object')
    return `{${joinAll(
      value.map((item) => show(item, format)),
      ',',
    )}}`;
  const signed = typeof value === 'number' && flags.includes('+') && value >= 0 ? '+' : '';
  const text = typeof value === 'number' ? signed + numberText(value, format) : value;
  if (flags.includes('-')) return text.padEnd(width);
  if (!flags.includes('0')) return text.padStart(width);
  const [sign] = /^[+-]?/.exec(text) ?? [''];
  return sign + text.slice(sign.length).padStart(width - sign.length, '0');
}

export function format(pattern: string, ...values: Boxed[]): string {
  let [next, length] = [0, pattern.length];
  return pattern.replace(/%([-+0]{0,3})(\d{0,2})(?:\.(\d\d?))?([difegsxXcpv%])/g, (_, flags, width, digits, letter) => {
    if (letter === '%') return letter;
    const shown = show(values[next++] ?? '', { flags, width: Number(width), digits: digits && Number(digits), letter });
    length += shown.length;
    checkLength(length);
    return shown;
  });
}
