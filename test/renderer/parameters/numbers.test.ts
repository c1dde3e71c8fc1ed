import fc from 'fast-check';
import { expect, test } from 'vitest';
import { registry } from '../../../engine/registry.ts';
import { readParam } from '../../../graph-runtime/node/readParam.ts';
import { notationOf } from '../../../renderer/values/notation.ts';
import { formatValue, shownNumber, sliderSpan, valueAlong } from '../../../renderer/values/numbers.ts';
import { readTyped } from '../../../renderer/values/typedNumbers.ts';

const LENGTH = { unit: 'metres' };
const SEED = { whole: true };
const SLOPE = { unit: 'slope', min: 0, max: 90 };

function read(text, { range = {}, locale = 'en-GB', inPercent = false } = {}) {
  const knows = (name) => ['limit', 'p1', 'a1,2/x'].includes(name);
  return readTyped(text, { range, current: 10, inPercent, notation: notationOf(locale), knows });
}

test.each([
  ['0,5', 0.5],
  [',5', 0.5],
  ['5.', 5],
  ['010', 10],
  ['1/2', 0.5],
  ['7 % 2', 1],
  ['0.1+0.2', 0.3],
  ['-3', -3],
  ['−3', -3],
  ['1e3', 1000],
  ['1.5E-3', 0.0015],
  ['max(1,2)', 2],
  ['max(1,500; 2)', 1500],
  ['sqrt(2,25)', 1.5],
  ['2*(1,5+1)', 5],
  ['*2', 20],
  ['-=4', 6],
  ['50%', 0.5],
  ['limit*2', { expr: 'limit*2' }],
  ['p1*1,500', { expr: 'p1*1500' }],
  ['clamp(limit,0,1)', { expr: 'clamp(limit,0,1)' }],
  ['ch("a1,2/x")', { expr: 'ch("a1,2/x")' }],
  ['= 1 + 1', { expr: '1 + 1' }],
])('"%s" reads as %j', (text, value) => {
  expect(read(text)).toEqual(value);
});

test.each([
  ['en-US', { '1,500': 1500, '1.500': 1.5, '1,234,567.5': 1_234_567.5, '0,125': 0.125, '1 500': 1500 }],
  ['de-DE', { '1,500': 1.5, '1.500': 1500, '1.234,5': 1234.5, '0,5': 0.5, '0.125': 0.125, 'max(1,5; 1)': 1.5 }],
  ['fr-FR', { '1,500': 1.5, '1.500': 1.5, '12 500,5': 12_500.5 }],
  ['de-CH', { "1'500.5": 1500.5, '1,500': 1.5 }],
  ['en-IN', { '12,34,567': 1_234_567 }],
])('marks between digits are read as in %s', (locale, meanings) => {
  for (const [text, value] of Object.entries(meanings)) expect(read(text, { locale }), text).toBe(value);
});

test('a number reads back as itself, as the locale writes it and as a field shows it', () => {
  const locales = fc.constantFrom('en-US', 'de-DE', 'fr-FR', 'de-CH', 'en-IN', 'es-ES', 'pt-BR', 'sv-SE', 'ja-JP');
  const property = fc.property(locales, fc.integer(), fc.integer({ min: 0, max: 4 }), (locale, digits, places) => {
    const value = digits / 10 ** places;
    expect(read(value.toLocaleString(locale, { maximumFractionDigits: 4 }), { locale })).toBe(value);
    expect(read(shownNumber(value, {}, false, notationOf(locale)), { locale })).toBe(Number(formatValue(value)));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test('a unit belongs to its own number, and is converted to the field’s', () => {
  const lengths = { '1.2 km': 1200, '1 km + 20 m': 1020, '1/2 km': 500, '(1+2)km': 3000, '+=1 km': 1010, '*50%': 5 };
  for (const [text, value] of Object.entries(lengths)) expect(read(text, { range: LENGTH }), text).toBe(value);
  expect(read('limit + 1 km', { range: LENGTH })).toEqual({ expr: 'limit + 1 * 1000' });
  expect(read('1 rad', { range: { unit: 'degrees' } })).toBeCloseTo(57.2958);
  expect(read('50%', { range: { unit: 'percent' } })).toBe(50);
  expect(read('/3', { range: SEED })).toBe(3);
});

test('a slope is read in the unit that is typed, or else in the one that is shown', () => {
  const [inDegrees, inPercent] = [{ range: SLOPE }, { range: SLOPE, inPercent: true }];
  const slopes = [read('100%', inDegrees), read('100', inPercent), read('45°', inPercent), read('45', inDegrees)];
  expect(slopes).toEqual([45, 45, 45, 45]);
});

test.each([
  ['50%', { range: LENGTH }, 'takes a length'],
  ['8°', { range: LENGTH }, 'takes a length'],
  ['1 Mm', { range: LENGTH }, 'takes a length'],
  ['*2 km', { range: LENGTH }, 'a factor without a unit'],
  ['1 km', { range: SEED }, 'a whole number without a unit'],
  ['200%', { range: SEED }, 'a whole number without a unit'],
  ['2.6', { range: SEED }, 'must be a whole number'],
  ['1 km', {}, 'a number without a unit'],
  ['limit * 2 km', {}, 'a number without a unit'],
  ['50%', { range: { unit: 'degrees' } }, 'takes an angle'],
  ['3 m', { range: SLOPE }, 'takes a slope'],
  ['3° + 2%', { range: SLOPE }, 'either ° or %'],
  ['limit + 2%', { range: SLOPE }, 'cannot hold a %'],
  ['100', { range: SLOPE }, 'at most 90°'],
  ['-1', { range: SLOPE }, 'at least 0°'],
  ['0', { range: { above: 0 } }, 'above 0'],
  ['max(1,500)', {}, 'one number or two'],
  ['max(1,2)', { locale: 'de-DE' }, 'one number or two'],
  ['1,500.5', { locale: 'de-DE' }, 'Write one as 1234,5 or 1.234,5'],
  ...['steep', '1/0', '1,2,3', '1234,567', '1 50', 'constructor(1)', 'sqrt(4, 9)', '(', '='].map((text) => [
    text,
    {},
    'not a number',
  ]),
])('"%s" with %j is refused: %s', (text, options, reason) => {
  expect(() => read(text, options)).toThrow(reason);
});

test('a number is shown without the noise of its binary form', () => {
  expect([0.1 + 0.2, 4_500_000.5, 1e-7].map((value) => formatValue(value))).toEqual(['0.3', '4500000.5', '1e-7']);
});

test('no slider of any node reaches a value that the node refuses', () => {
  for (const { type, params } of registry.types) {
    for (const [name, spec] of Object.entries(params).filter(([, { kind }]) =>
      ['float', 'int', 'spacing'].includes(kind),
    )) {
      const range = { ...spec, whole: spec.kind === 'int' };
      const values = [0, 0.001, 0.5, 1].map((share) => valueAlong(sliderSpan(range, spec.default ?? 0), share, range));
      for (const value of values) expect(() => readParam(spec, value), `${type}.${name}`).not.toThrow();
      expect(values[3], `${type}.${name}`).toBeGreaterThan(values[0]);
    }
  }
});
