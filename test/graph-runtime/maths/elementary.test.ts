import fc from 'fast-check';
import { expect, test } from 'vitest';
import { acos, asin, atan, atan2, cos, exp, log, pow, sin, tan } from '../../../graph-runtime/maths/elementary.ts';
import { rampAt } from '../../../graph-runtime/maths/ramp.ts';
import { random } from '../../../graph-runtime/maths/random.ts';

const between = (min, max) => fc.double({ min, max, noNaN: true });
const functions = { acos, asin, atan, cos, exp, log, sin, tan };

function agree(ours, theirs) {
  expect(Math.abs(ours - theirs)).toBeLessThanOrEqual(1e-13 * Math.max(1, Math.abs(theirs)));
}

test.each([
  ['sin', -1e4, 1e4],
  ['cos', -1e4, 1e4],
  ['tan', -1.5, 1.5],
  ['atan', -1e9, 1e9],
  ['asin', -1, 1],
  ['acos', -1, 1],
  ['exp', -700, 700],
  ['log', 1e-310, 1e300],
])('%s agrees with the built-in one', (name, min, max) => {
  fc.assert(
    fc.property(between(min, max), (x) => agree(functions[name](x), Math[name](x))),
    { seed: 1, numRuns: 500 },
  );
  for (let step = 0; step <= 500; step++) {
    const x = Math.max(min, -8) + ((Math.min(max, 8) - Math.max(min, -8)) * step) / 500;
    agree(functions[name](x), Math[name](x));
  }
});

test('atan2 finds the quadrant, and pow is exact for whole powers', () => {
  for (const y of [-3, 0, 2]) for (const x of [-1, 0, 5]) agree(atan2(y, x), Math.atan2(y, x));
  expect([pow(-2, 3), pow(10, -2), pow(0, 0), pow(0, 1.5)]).toEqual([-8, 0.01, 1, 0]);
  agree(pow(7.3, 2.41), 7.3 ** 2.41);
});

test('random numbers are even and do not follow their neighbours', () => {
  const values = Array.from({ length: 20000 }, (_, index) => random(3, index) - 0.5);
  const mean = (list) => list.reduce((sum, value) => sum + value, 0) / list.length;
  expect(Math.abs(mean(values))).toBeLessThan(0.01);
  expect(mean(values.map((value) => value * value))).toBeCloseTo(1 / 12, 2);
  expect(Math.abs(mean(values.slice(1).map((value, index) => value * values[index])))).toBeLessThan(0.002);
});

test('a ramp joins its keys and holds its ends', () => {
  const ramp = [
    [0.2, 1],
    [0.6, 3],
  ];
  expect([-1, 0.2, 0.4, 0.6, 2].map((position) => rampAt(ramp, position))).toEqual([1, 1, expect.closeTo(2), 3, 3]);
});
