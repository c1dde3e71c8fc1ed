import { expect, test } from 'vitest';
import { pointsOf } from '../../../graph-runtime/data/geometry.ts';
import { random } from '../../../graph-runtime/maths/random.ts';
import { cookNode, cookNodeWithReport, fieldOf } from '../../support/cook.ts';
import { measure, pointsAlong, runBetween, waypoints } from './roads.ts';

const FLAT = fieldOf(101, 101, 4, () => 7);

test('a network branches from its own roads, and is shorter than joining its places directly', async () => {
  const places = [
    [-100, 0],
    [100, 0],
    [0, -190],
    [100, 0],
  ];
  const network = await cookNode('roadNetwork', {}, { in: FLAT, places: waypoints(places) });
  const [trunk, branch] = [0, 1].map((curve) => pointsAlong(network, curve));
  expect(network.shapes).toHaveLength(2);
  expect(pointsOf(network, 0)).toContain(pointsOf(network, 1)[0]);
  expect(runBetween(branch.at(-1), { x: 0, z: -190 })).toBe(0);
  expect(measure(trunk).length + measure(branch).length).toBeCloseTo(390, 0);
});

/** By brute force: the height between each two segments of different roads that cross in plan. */
function stepsAtCrossings(network) {
  const segments = [...network.shapes.keys()].flatMap((road) =>
    pointsAlong(network, road).flatMap((to, index, points) => (index ? { road, from: points[index - 1], to } : [])),
  );
  return segments.flatMap(({ road, from: a, to: b }) =>
    segments.flatMap(({ road: other, from: c, to: d }) => {
      if (other <= road) return [];
      const area = (b.x - a.x) * (d.z - c.z) - (b.z - a.z) * (d.x - c.x);
      const s = ((c.x - a.x) * (d.z - c.z) - (c.z - a.z) * (d.x - c.x)) / area;
      const t = ((c.x - a.x) * (b.z - a.z) - (c.z - a.z) * (b.x - a.x)) / area;
      return s > 0 && s < 1 && t > 0 && t < 1 ? Math.abs(a.y + s * (b.y - a.y) - c.y - t * (d.y - c.y)) : [];
    }),
  );
}

test('a network warns just where its roads cross at different heights', async () => {
  const face = fieldOf(61, 61, 4, (x, z) => 0.25 * z + 2 * Math.sin(x / 17));
  const counts = [];
  for (let seed = 0; seed < 12; seed++) {
    const places = [0, 1, 2, 3].map((place) => [0, 1].map((axis) => 160 * random(seed, place, axis) - 80));
    const { value, warnings } = await cookNodeWithReport('roadNetwork', {}, { in: face, places: waypoints(places) });
    const uneven = stepsAtCrossings(value).filter((step) => step > 0.5);
    expect(
      warnings.filter((warning) => warning.startsWith('Two roads cross')),
      `seed ${seed}`,
    ).toHaveLength(uneven.length);
    counts.push(uneven.length);
  }
  expect(counts).toContain(0);
  expect(Math.max(...counts)).toBeGreaterThan(0);
});
