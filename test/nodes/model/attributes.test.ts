import { expect, test } from 'vitest';
import { applyMatrix, compose, type Matrix, mapDirection } from '../../../algorithms/mesh/matrix.ts';
import { turnsOf } from '../../../algorithms/mesh/orientation.ts';
import { changeAxes } from '../../../formats/geometry/axes.ts';
import { fromPrimitives, OPEN_CURVE, withAttribute, withAttributes } from '../../../graph-runtime/data/geometry.ts';
import { fromEuler, NO_ROTATION, rotateVector } from '../../../graph-runtime/maths/quaternion.ts';
import { distanceBetween, ORIGIN } from '../../../graph-runtime/maths/vector.ts';
import { apply, make } from './meshes.ts';

const pointWith = (values) =>
  withAttributes(
    fromPrimitives([1, 2, 3], [], OPEN_CURVE),
    'point',
    Object.entries(values).map(([name, own]) => [
      name,
      { type: `vector${own.length}`, values: Float32Array.from(own) },
    ]),
  );

const TURN = fromEuler([20, 50, -30]);
const MIRROR: Matrix = [[-1, 0, 0], [0, 1, 0], [0, 0, 1], ORIGIN];

test.each([
  ['orient', { orient: TURN }],
  ['rot', { rot: TURN }],
  ['v', { v: [1, 2, 2] }],
  ['N, up and rot', { N: [0.6, 0, 0.8], up: [0, 1, 0], rot: TURN }],
])('a point that is turned by %s still faces the same way when it is unpacked or mirrored', (_, values) => {
  const point = pointWith(values);
  for (const matrix of [compose([5, 0, 0], fromEuler([0, 70, 0]), [2, 2, 2]), MIRROR]) {
    const [before, after] = [point, applyMatrix(point, matrix)].map((each) => turnsOf(each)(0));
    for (const axis of [
      [0, 1, 0],
      [0, 0, 1],
    ]) {
      const wanted = mapDirection(matrix, rotateVector(before, axis));
      const size = distanceBetween(wanted, ORIGIN);
      expect(
        distanceBetween(
          rotateVector(after, axis),
          wanted.map((part) => part / size),
        ),
      ).toBeLessThan(1e-5);
    }
  }
});

test('a point’s matrix `transform` is mirrored with it, and in other axes no change stays no change', () => {
  const unchanged = Float32Array.of(1, 0, 0, 0, 1, 0, 0, 0, 1);
  const point = withAttribute(pointWith({}), 'point', 'transform', { type: 'matrix3', values: unchanged });
  const rowsOf = ({ attributes }) => [...attributes.point.get('transform').values].map((value) => value + 0);
  expect(rowsOf(applyMatrix(point, MIRROR))).toEqual(MIRROR.slice(0, 3).flat());
  expect(rowsOf(changeAxes(point, [[1, 0, 0], [0, 0, 1], [0, -1, 0], ORIGIN]))).toEqual([...unchanged]);
});

test('in other axes `orient` is restated as `rot` is, and no turn stays no turn', () => {
  const zUp: Matrix = [[1, 0, 0], [0, 0, 1], [0, -1, 0], ORIGIN];
  const { point } = changeAxes(pointWith({ orient: TURN, rot: TURN }), zUp).attributes;
  expect(point.get('orient')).toEqual(point.get('rot'));
  expect(changeAxes(pointWith({ orient: NO_ROTATION }), zUp).attributes.point.get('orient').values[3]).toBe(1);
});

test.each([
  ['extrude', { group: '0', distance: 0.5, inset: 0.1 }],
  ['bevel', { width: 0.1 }],
  ['remesh', { length: 0.4 }],
  ['clip', {}],
])('%s treats UVs with three parts, as a wrangle makes them, like those with two', async (type, params) => {
  const box = await make('box');
  const { values } = box.attributes.corner.get('uv');
  const padded = new Float32Array(1.5 * values.length).map((_, at) =>
    at % 3 < 2 ? values[at - Math.floor(at / 3)] : 0,
  );
  const wrangled = withAttribute(box, 'corner', 'uv', { type: 'vector3', values: padded });
  const [found, wanted] = [await apply(type, params, wrangled), await apply(type, params, box)];
  expect(found.attributes.corner.get('uv')).toEqual(wanted.attributes.corner.get('uv'));
});

test('decimation keeps an attribute whose name only looks like that of an edge group', async () => {
  const sphere = await make('sphere');
  const values = new Float32Array(sphere.corners.length).fill(0.25);
  const light = await apply(
    'decimate',
    { ratio: 0.5 },
    withAttribute(sphere, 'corner', 'edge_wear', { type: 'float', values }),
  );
  expect(light.corners.length).toBeLessThan(sphere.corners.length);
  expect(new Set(light.attributes.corner.get('edge_wear')?.values)).toEqual(new Set([0.25]));
});
