import { expect, test } from 'vitest';
import { registry } from '../../../engine/registry.ts';
import { readParam } from '../../../graph-runtime/node/readParam.ts';
import { formatNumber, readTyped, sliderSpan, valueAlong } from '../../../renderer/parameters/numbers.ts';

const read = (text, range = {}, inPercent = false) =>
  readTyped(text, { range, current: 10, inPercent, knows: (name) => name === 'limit' });

test.each([
  ['0,5', 0.5],
  [',5', 0.5],
  ['1/2', 0.5],
  ['0.1+0.2', 0.3],
  ['-3', -3],
  ['−3', -3],
  ['1e3', 1000],
  ['max(1,2)', 2],
  ['2*(1,5+1)', 5],
  ['*2', 20],
  ['-=4', 6],
  ['+=1 km', 1010],
  ['50%', 0.5],
  ['limit*2', { expr: 'limit*2' }],
  ['= 1 + 1', { expr: '1 + 1' }],
])('"%s" reads as %j', (text, value) => {
  expect(read(text)).toEqual(value);
});

test('a slope is read in the unit that is typed, or else in the one that is shown', () => {
  const slope = { unit: 'slope', min: 0, max: 90 };
  expect([read('100%', slope), read('100', slope, true), read('45°', slope, true), read('100', slope)]).toEqual([
    45, 45, 45, 90,
  ]);
});

test('what is no number, or is out of range, is refused or held', () => {
  for (const text of ['steep', '1/0', '1,2,3', 'constructor(1)', '(']) expect(() => read(text)).toThrow('not a number');
  expect(() => read('0', { above: 0 })).toThrow('above 0');
  expect(read('2.6', { whole: true })).toBe(3);
  expect([0.1 + 0.2, 4_500_000.5, 1e-7].map((value) => formatNumber(value))).toEqual(['0.3', '4500000.5', '1e-7']);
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
