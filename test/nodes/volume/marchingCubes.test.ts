import { expect, test } from 'vitest';
import { random } from '../../../graph-runtime/maths/random.ts';
import { cookGraph, cookNode, testRuntime } from '../../support/cook.ts';
import { chain, enclosedVolume, faultyEdges, pointsIn, volumeOf } from './meshes.ts';

const ball = (size, radius, mesh = {}) =>
  chain(['volume', { size }], ['volumeSphere', { radius, centre: [0.3, 0.2, 0.1] }], ['marchingCubes', mesh]);

test('a sphere across eight chunks is closed, has its volume within 0.5%, and has true normals', async () => {
  const mesh = await cookGraph(ball(128, 20));
  expect(faultyEdges(mesh)).toBe(0);
  expect(Math.abs(enclosedVolume(mesh) / ((4 / 3) * Math.PI * 20 ** 3) - 1)).toBeLessThan(0.005);
  const normals = mesh.attributes.point.get('N').values;
  const errors = pointsIn(mesh).map(([x, y, z], point) =>
    Math.hypot(...[x - 0.3, y - 0.2, z - 0.1].map((offset, axis) => offset / 20 - normals[3 * point + axis])),
  );
  expect(Math.max(...errors)).toBeLessThan(0.002);
  expect(new Set(pointsIn(mesh).map(String)).size).toBe(mesh.positions.length / 3);
});

test.each([0, 1, 2])('all 4,096 sign patterns of two cells along axis %i leave no open edge', async (axis) => {
  // Each pattern has a box of its own, with air between the boxes.
  const box = [3, 3, 3].with(axis, 4);
  const field = volumeOf(
    box.map((side) => 16 * side + 1),
    (...place) => {
      const within = place.map((at, index) => (at % box[index]) - 1);
      if (within.includes(-1)) return 1;
      const pattern = place.reduce((sum, at, index) => 16 * sum + Math.floor(at / box[index]), 0);
      const bit = within.reduce((sum, at, index) => (box[index] - 1) * sum + at, 0);
      return (pattern >> bit) & 1 ? -1 : 1;
    },
  );
  const mesh = await cookNode('marchingCubes', {}, { in: field });
  expect(faultyEdges(mesh)).toBe(0);
  expect(enclosedVolume(mesh)).toBeGreaterThan(4096);
});

test.each([
  [67, 9, 10],
  [8, 66, 9],
  [9, 7, 131],
])('padded white noise of %i x %i x %i, with samples on the level, is closed', async (...counts) => {
  const field = volumeOf(counts, (...place) =>
    place.some((at, axis) => at === 0 || at === counts[axis] - 1) ? 1 : Math.round(random(...place) * 6 - 3.4),
  );
  const mesh = await cookNode('marchingCubes', {}, { in: field });
  expect(mesh.corners.length).toBeGreaterThan(10000);
  expect(faultyEdges(mesh)).toBe(0);
  expect(enclosedVolume(mesh)).toBeGreaterThan(0);
});

test('a level that samples lie on gives a closed mesh, the same as the shifted field at 0', async () => {
  const squared = (shift) => volumeOf([5, 5, 5], (x, y, z) => (x - 2) ** 2 + (y - 2) ** 2 + (z - 2) ** 2 - shift);
  const padded = (shift) => volumeOf([7, 7, 7], (x, y, z) => (x - 3) ** 2 + (y - 3) ** 2 + (z - 3) ** 2 - shift);
  // The middle of each side of the 5 x 5 x 5 is 4, and so rock: only with air around it can it close.
  for (const field of [squared, padded]) {
    const mesh = await cookNode('marchingCubes', { level: 5 }, { in: field(0) });
    expect(mesh).toEqual(await cookNode('marchingCubes', {}, { in: field(5) }));
    expect(new Set(pointsIn(mesh).map(String)).size).toBe(mesh.positions.length / 3);
  }
  const closed = await cookNode('marchingCubes', { level: 5 }, { in: padded(0) });
  expect(faultyEdges(closed)).toBe(0);
  expect(enclosedVolume(closed)).toBeGreaterThan(30);
});

test('blocky points lie halfway between samples, and flat normals are the triangles’ own', async () => {
  const mesh = await cookGraph(ball(16, 5, { blocky: true, flat: true }));
  expect(faultyEdges(mesh)).toBe(0);
  expect(mesh.positions.every((value) => Number.isInteger(2 * value))).toBe(true);
  const [points, normals] = [pointsIn(mesh), mesh.attributes.corner.get('N').values];
  const along = (corner, vector) => vector.reduce((sum, value, axis) => sum + value * normals[3 * corner + axis], 0);
  for (let corner = 0; corner < mesh.corners.length; corner += 3) {
    const [a, b, c] = [0, 1, 2].map((next) => along(corner, points[mesh.corners[corner + next]]));
    expect(a).toBeGreaterThan(3);
    expect(Math.abs(b - a) + Math.abs(c - a)).toBeLessThan(1e-5);
  }
});

test('chunks stand alone, and agree on the places and normals of the points that they share', async () => {
  const result = await testRuntime()
    .open({ nodes: ball(128, 9) })
    .result('step2');
  const described = (mesh) => {
    const normals = pointsIn({ positions: mesh.attributes.point.get('N').values });
    return pointsIn(mesh).map((place, point) => `${place} ${normals[point]}`);
  };
  const chunks = await Promise.all((await result.chunks.ids()).map((_, chunk) => result.chunks.read(chunk)));
  const whole = described(await result.read());
  expect(chunks.flatMap(described).length).toBeGreaterThan(whole.length);
  expect([...new Set(chunks.flatMap(described))]).toEqual(whole);
});

test('air gives an empty mesh, and a coarser mesh has a quarter of the points', async () => {
  expect((await cookGraph(chain(['volume', { size: 200 }], ['marchingCubes']))).positions).toHaveLength(0);
  const [fine, coarse] = [await cookGraph(ball(48, 20)), await cookGraph(ball(48, 20, { coarsen: 1 }))];
  expect(coarse.positions.length / fine.positions.length).toBeCloseTo(0.25, 1);
});
