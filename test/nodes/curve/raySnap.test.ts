import fc from 'fast-check';
import { Ray, Triangle, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { FACE, fromPrimitives } from '../../../graph-runtime/data/geometry.ts';
import { mergeGeometry } from '../../../graph-runtime/data/mergeGeometry.ts';
import { raySnap } from '../../../nodes/curve/raySnap.ts';
import { cookNode, cookWithReport, fieldOf } from '../../support/cook.ts';
import {
  cookDirectly,
  distance,
  line,
  lineOf,
  near,
  placesOf,
  terrain,
  triples,
  valuesOf,
  withValues,
} from './shapes.ts';

const snap = (points, target, params, warnings) => cookDirectly(raySnap, { in: points, target }, params, warnings);
const hills = (x, z) => 3 * Math.sin(x) * Math.cos(0.7 * z) + 0.2 * x;

function meshOf(side, spacing, heightAt) {
  const at = (index) => (index - (side - 1) / 2) * spacing;
  const points = [...Array(side * side).keys()];
  const places = points.map((point) => [at(point % side), at(Math.floor(point / side))]);
  const quads = points
    .filter((point) => point % side < side - 1 && point < side * (side - 1))
    .map((point) => [point, point + side, point + side + 1, point + 1]);
  return fromPrimitives(
    places.flatMap(([x, z]) => [x, heightAt(x, z), z]),
    quads,
    FACE,
  );
}

const targets = [
  ['mesh', meshOf],
  ['field', terrain],
];

test.for(targets)(
  'vertical rays at every vertex and edge midpoint of a %s hit, on the border too',
  async ([, make]) => {
    const rays = meshOf(23, 0.15, () => 20);
    const snapped = await snap(rays, make(12, 0.3, hills));
    const withNormals = await snap(rays, make(12, 0.3, hills), { normalAttribute: 'N' });
    expect(valuesOf(withNormals, 'hit')).toEqual(valuesOf(snapped, 'hit'));
    expect(valuesOf(snapped, 'hit')).toEqual(new Array(23 * 23).fill(1));
    for (const [point, [x, y, z]] of placesOf(snapped).entries()) {
      expect([x, 20, z]).toEqual(placesOf(rays)[point]);
      expect(Math.abs(y - hills(x, z))).toBeLessThan(0.1);
    }
  },
);

test.for(targets)('slanted rays aimed at the vertices of a %s never slip through', async ([, make]) => {
  const gentle = (x, z) => hills(x, z) / 8;
  const aims = placesOf(meshOf(10, 0.3, gentle));
  const snapped = await snap(line(aims.map(([x, y, z]) => [x - 1, y + 4, z - 1])), make(12, 0.3, gentle), {
    direction: [1, -4, 1],
  });
  for (const [point, place] of placesOf(snapped).entries()) expect(distance(place, aims[point])).toBeLessThan(1e-5);
});

test.for(targets)('on a %s: both ways, the greatest distance, offsets, normals and misses', async ([, make]) => {
  const ramp = make(5, 2, (x) => 0.75 * x);
  const points = lineOf(3, (point) => [[0, 0, 9][point], [5, -2, 1][point], 0]);
  const warnings = [];
  const snapped = await snap(points, ramp, { offset: 1, normalAttribute: 'N' }, warnings);
  expect([...snapped.positions]).toEqual([0, 1, 0, 0, 1, 0, 9, 1, 0]);
  expect(valuesOf(snapped, 'N').slice(0, 3)).toEqual(near(expect, [-0.6, 0.8, 0]));
  expect(warnings).toEqual([expect.stringContaining('1 of 3 points missed')]);
  expect(valuesOf(await snap(points, ramp, { bothWays: false }), 'hit')).toEqual([1, 0, 0]);
  expect(valuesOf(await snap(points, ramp, { maxDistance: 3 }), 'hit')).toEqual([0, 1, 0]);
  expect(placesOf(await snap(points, ramp, { offset: 5, offsetAlong: 'normal' }))[0]).toEqual(near(expect, [-3, 4, 0]));
  const aimed = withValues(points, 'aim', [0, 0, 0, 1, 0, 0, -3, 0, 0], 'vector3');
  const sideways = await snap(aimed, ramp, { directionAttribute: 'aim' });
  expect([...sideways.positions]).toEqual(near(expect, [0, 5, 0, -8 / 3, -2, 0, 4 / 3, 1, 0]));
});

test('a ray in any direction meets a field where tiny steps first cross it', async () => {
  const field = terrain(41, 1, hills);
  const vector = (size) =>
    fc.array(
      fc.integer({ min: -1000, max: 1000 }).map((value) => Math.fround((value * size) / 1000)),
      { minLength: 3, maxLength: 3 },
    );
  const agrees = fc.asyncProperty(fc.noBias(vector(25)), fc.noBias(vector(1)), async ([x, y, z], direction) => {
    const origin = [x, y / 4, z];
    const at = (t) => origin.map((value, axis) => value + (t * direction[axis]) / Math.hypot(...direction));
    const sideOf = ([x, y, z]) => (Math.max(Math.abs(x), Math.abs(z)) > 20 ? 0 : Math.sign(y - field.at(x, z)));
    const steps = Array.from({ length: 7000 }, (_, step) => (step % 2 ? -0.01 * (step + 1) : 0.01 * step));
    const first = steps.find((from) => sideOf(at(from)) * sideOf(at(from + 0.02)) < 0);
    const snapped = await snap(line([origin]), field, { direction });
    expect(valuesOf(snapped, 'hit')).toEqual([first === undefined ? 0 : 1]);
    expect(distance(placesOf(snapped)[0], at(first ?? 0))).toBeLessThan(0.03);
  });
  await fc.assert(agrees, { seed: 1, numRuns: 100 });
});

test.for([
  [0, -1, 0],
  [1, -2, 0],
])('on a vast field, only the blocks under the rays are cooked (%s, %s, %s)', async (direction) => {
  const { value, report } = await cookWithReport({
    flat: { type: 'heightField', params: { size: [102400, 102400], spacing: 1 } },
    ground: { type: 'noise', inputs: { in: 'flat' }, params: { amplitude: 0 } },
    path: {
      type: 'curve',
      params: {
        points: [
          [100, 9, 100],
          [40100, -9, 100],
        ],
      },
    },
    draped: { type: 'raySnap', inputs: { in: 'path', target: 'ground' }, params: { direction } },
  });
  expect(placesOf(value).map(([, y]) => y)).toEqual(near(expect, [0, 0]));
  expect(report.nodes.ground.blocks.cooked).toBe(2);
});

test.for([
  {},
  { bothWays: false, offset: 2 },
  { direction: [0, 3, 0], maxDistance: 1, offset: 1 },
  { direction: [0.31, -1, 0.17], offset: 0.5 },
  { direction: [-2.1, -0.7, 0], maxDistance: 2 },
  { direction: [0.13, 0.2, 1], bothWays: false },
])('the quick path for a crowd of parallel rays agrees with the general one (%j)', async (params) => {
  const roof = meshOf(5, 1.5, (x, z) => 2 + x - z / 3);
  for (const target of [fieldOf(17, 11, 1, hills), mergeGeometry([meshOf(9, 1, hills), roof])]) {
    const inputs = { in: meshOf(21, 0.5, () => 0.55), target };
    const quick = await cookNode('raySnap', params, inputs, { blockSize: 4 });
    const general = await cookNode('raySnap', { ...params, normalAttribute: 'N' }, inputs);
    expect([...quick.positions]).toEqual(near(expect, [...general.positions], 6));
    expect(valuesOf(quick, 'hit')).toEqual(valuesOf(general, 'hit'));
  }
});

test('rays in any direction on a soup of triangles agree with trying each one in three.js', async () => {
  const numbers = (count, seed) =>
    fc.sample(fc.noBias(fc.integer({ min: -1e6, max: 1e6 })), { seed, numRuns: count }).map((value) => value / 1e5);
  // A third of the triangles are tiny and crowd together, and a third are copies of one.
  const corners = numbers(200 * 9, 1).map((value, index) => (index < 900 ? value : value / 1e4));
  const faces = Array.from({ length: 300 }, (_, face) =>
    [0, 1, 2].map((corner) => (face < 200 ? face * 3 : 0) + corner),
  );
  const soup = fromPrimitives(corners, faces, FACE);
  const triangles = faces.map((face) => face.map((point) => new Vector3().fromArray(soup.positions, point * 3)));
  const origins = triples(Float32Array.from(numbers(900, 2), (value, index) => value * (index < 450 ? 1.5 : 1e-4)));
  // Every seventh part is zero, so that some rays lie in the planes of the axes.
  const aims = Float32Array.from(numbers(900, 3), (value, index) => (index % 7 ? value : 0));
  const rays = withValues(line(origins), 'aim', aims, 'vector3');
  const snapped = await snap(rays, soup, { directionAttribute: 'aim', bothWays: false, normalAttribute: 'N' });
  const [places, normals] = [placesOf(snapped), valuesOf(snapped, 'N')];
  for (const [point, from] of origins.entries()) {
    const ray = new Ray(new Vector3(...from), new Vector3().fromArray(aims, point * 3).normalize());
    const [first] = triangles
      .map((triangle) => ({ triangle, place: ray.intersectTriangle(...triangle, false, new Vector3()) }))
      .filter(({ place }) => place)
      .sort((a, b) => a.place.distanceTo(ray.origin) - b.place.distanceTo(ray.origin));
    expect(places[point]).toEqual(near(expect, first?.place.toArray() ?? from, 5));
    const normal = first ? new Triangle(...first.triangle).getNormal(new Vector3()).toArray() : [0, 0, 0];
    expect(normals.slice(point * 3, point * 3 + 3)).toEqual(near(expect, normal));
  }
});
