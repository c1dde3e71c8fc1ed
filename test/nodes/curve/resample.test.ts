import fc from 'fast-check';
import { expect, test } from 'vitest';
import { FACE, fromPrimitives, OPEN_CURVE, pointsOf, withGroup } from '../../../graph-runtime/data/geometry.ts';
import { curve } from '../../../nodes/curve/curve.ts';
import { resample } from '../../../nodes/curve/resample.ts';
import { cookDirectly, distance, line, lineOf, near, placesOf, valuesOf, withValues } from './shapes.ts';

const divide = (curves, params, warnings) => cookDirectly(resample, { in: curves }, params, warnings);
const alongX = (...xs) => line(xs.map((x) => [x, 0, 0]));
const square = lineOf(4, (corner) => [corner % 3 ? 6 : -6, 0, corner < 2 ? -6 : 6], true);

test('a repeated point does no harm, and a curve of no length becomes one point with a warning', () => {
  const even = divide(alongX(0, 0, 2), { length: 1 });
  expect([...even.positions]).toEqual([0, 0, 0, 1, 0, 0, 2, 0, 0]);
  expect(valuesOf(even, 'tangent')).toEqual([1, 0, 0, 1, 0, 0, 1, 0, 0]);
  const warnings = [];
  expect(placesOf(divide(alongX(3, 3, 3), {}, warnings))).toEqual([[3, 0, 0]]);
  expect(warnings).toEqual([expect.stringContaining('no length')]);
});

test('no step is longer than asked, ends are kept, and a count is exact', () => {
  const place = fc.array(fc.integer({ min: -20, max: 20 }), { minLength: 3, maxLength: 3 });
  const places = fc.uniqueArray(place, { minLength: 2, maxLength: 7, selector: String });
  const smoothing = fc.record({ smooth: fc.boolean(), smoothing: fc.constantFrom('subdivision', 'throughPoints') });
  const holds = fc.property(
    places,
    fc.boolean(),
    smoothing,
    fc.integer({ min: 2, max: 30 }),
    (points, closed, params, size) => {
      const even = placesOf(divide(line(points, closed), { ...params, length: size / 3 }));
      const steps = even.map((point, index) => distance(point, even.at(index - 1))).slice(closed ? 0 : 1);
      expect(Math.max(...steps)).toBeLessThan(size / 3 + 1e-5);
      if (!closed) expect([even[0], even.at(-1)]).toEqual([points[0], points.at(-1)]);
      expect(placesOf(divide(line(points, closed), { ...params, count: size }))).toHaveLength(size);
    },
  );
  fc.assert(holds, { seed: 1, numRuns: 200 });
});

test('subdivision follows the B-spline in equal steps, and the other spline passes through the points', () => {
  const rounded = placesOf(divide(square, { smooth: true, count: 40 }));
  expect(rounded[0]).toEqual([-4, 0, -4]);
  expect(rounded[5]).toEqual(near(expect, [0, 0, -5.5]));
  for (const [index, place] of rounded.entries())
    expect(distance(place, rounded.at(index - 1))).toBeCloseTo(distance(rounded[0], rounded[1]), 2);
  const through = placesOf(divide(square, { smooth: true, smoothing: 'throughPoints', count: 40 }));
  for (const [corner, place] of placesOf(square).entries()) expect(through[corner * 10]).toEqual(near(expect, place));
});

test('floats are blended, whole numbers and groups go to the nearest, and the tangent takes any name', () => {
  const marked = withValues(withValues(alongX(0, 2.2, 4), 'width', [0, 22, 40]), 'lane', [1, 2, 3], 'int');
  const even = divide(withGroup(marked, 'point', 'stop', Uint8Array.of(0, 1, 0)), { length: 1, tangentAttribute: 'N' });
  expect(valuesOf(even, 'width')).toEqual(near(expect, [0, 10, 20, 30, 40]));
  expect(valuesOf(even, 'lane')).toEqual([1, 1, 2, 2, 3]);
  expect([...even.groups.point.get('stop')]).toEqual([0, 0, 1, 0, 0]);
  expect([...even.attributes.point.keys()]).toEqual(['width', 'lane', 'N']);
});

test('a curve’s rotations become quaternions, which turn the short way between points', () => {
  const rotations = [170, -170].map((turn) => [0, turn, 0]);
  const drawn = cookDirectly(curve, {}, { points: placesOf(alongX(0, 2)), rotations });
  expect(valuesOf(divide(drawn, { length: 1 }), 'rot').slice(4, 8)).toEqual(near(expect, [0, 1, 0, 0]));
  expect(cookDirectly(curve, {}, {}).attributes.point.size).toBe(0);
});

test('junctions stay shared, even when smoothed, and faces pass through', () => {
  const positions = [0, 0, 0, 3.3, 0, 1, 9, 0, 0, 3, 0, 8, 0, 5, 0, 1, 5, 0, 0, 5, 1];
  const network = fromPrimitives(
    positions,
    [
      [0, 1, 2],
      [1, 3],
      [4, 5, 6],
    ],
    [OPEN_CURVE, OPEN_CURVE, FACE],
  );
  const even = divide(network, { length: 1, smooth: true });
  const junction = pointsOf(even, 1)[0];
  expect([...pointsOf(even, 0)]).toContain(junction);
  expect(placesOf(even)[junction]).toEqual(placesOf(network)[1]);
  expect([...pointsOf(even, 2)].map((point) => placesOf(even)[point])).toEqual(placesOf(network).slice(4));
});

test('a length that would make billions of points is refused', () => {
  expect(() => divide(alongX(0, 1000), { length: 1e-7 })).toThrow(/Raise the length/);
});
