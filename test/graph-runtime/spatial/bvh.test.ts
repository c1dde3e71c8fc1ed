import fc from 'fast-check';
import { Ray, Triangle, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { CLOSED_CURVE, createGeometry, FACE, fromPrimitives } from '../../../graph-runtime/data/geometry.ts';
import { bvhOf, castRay, closestPoint, createHit } from '../../../graph-runtime/spatial/bvh.ts';

const scattered = (count, seed) =>
  fc.sample(fc.noBias(fc.integer({ min: -1e6, max: 1e6 })), { seed, numRuns: count }).map((value) => value / 1e5);

test('rays and closest points agree with trying every triangle in three.js', () => {
  // Half of the triangles are tiny and crowd together, as a pebble does on a plain.
  const positions = scattered(200 * 9, 1).map((value, index) => (index < 900 ? value : value / 1e4));
  const faces = Array.from({ length: 200 }, (_, face) => [face * 3, face * 3 + 1, face * 3 + 2]);
  const soup = fromPrimitives(positions, faces, FACE);
  const triangles = faces.map((face) => face.map((point) => new Vector3().fromArray(soup.positions, point * 3)));
  const numbers = scattered(200 * 6, 2);
  const hit = createHit();
  for (let query = 0; query < 200; query++) {
    const origin = new Vector3().fromArray(numbers, query * 6).multiplyScalar(query % 2 ? 1.5 : 1e-4);
    const direction = new Vector3().fromArray(numbers, query * 6 + 3).normalize();
    const ray = new Ray(origin, direction);
    const crossings = triangles.map((corners) => ray.intersectTriangle(...corners, false, new Vector3()));
    const first = Math.min(...crossings.map((place) => place?.distanceTo(origin) ?? Infinity));
    expect(castRay(bvhOf(soup), origin.toArray(), direction.toArray(), Infinity, hit)).toBe(first < Infinity);
    if (first < Infinity) {
      expect(hit.distance).toBeCloseTo(first, 9);
      expect(crossings[hit.primitive].distanceTo(new Vector3(...hit.position))).toBeLessThan(1e-9);
    }
    const nearest = triangles.map((corners) => new Triangle(...corners).closestPointToPoint(origin, new Vector3()));
    closestPoint(bvhOf(soup), origin.toArray(), Infinity, hit);
    expect(hit.distance).toBeCloseTo(Math.min(...nearest.map((place) => place.distanceTo(origin))), 9);
  }
});

test('the closest point on a closed curve may lie on its closing segment, and rays pass through curves', () => {
  const bvh = bvhOf(fromPrimitives([0, 0, 0, 2, 0, 5, 4, 0, 0], [[0, 1, 2]], CLOSED_CURVE));
  const hit = createHit();
  expect(closestPoint(bvh, [1, 0, -2], 1.9, hit)).toBe(false);
  expect(closestPoint(bvh, [1, 0, -2], 2, hit)).toBe(true);
  expect([...hit.position, ...hit.points, ...hit.weights]).toEqual([1, 0, 0, 2, 0, 0, 0.25, 0.75, 0]);
  expect(castRay(bvh, [1, 1, 0], [0, -1, 0], Infinity, hit)).toBe(false);
});

test('empty geometry is missed, and a tree is built once', () => {
  const empty = createGeometry();
  expect(castRay(bvhOf(empty), [0, 0, 0], [0, 1, 0], Infinity, createHit())).toBe(false);
  expect(closestPoint(bvhOf(empty), [0, 0, 0], Infinity, createHit())).toBe(false);
  expect(bvhOf({ ...empty })).toBe(bvhOf(empty));
});
