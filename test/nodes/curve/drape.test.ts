import { expect, test } from 'vitest';
import { CLOSED_CURVE, fromPrimitives, OPEN_CURVE } from '../../../graph-runtime/data/geometry.ts';
import { cookGraph, cookNode } from '../../support/cook.ts';
import { distanceToTubes, spinesOf, valuesOf } from '../roots/measuring.ts';

const line = (...points) => ({ type: 'curve', params: { points } });
const floor = { type: 'grid', params: { size: [20, 20] } };

async function drape(curves, scene, params) {
  const merged = (nodes) => ({ type: 'merge', inputs: { in: Object.keys(nodes) } });
  const laid = { type: 'drape', inputs: { in: 'curves', surface: 'scene' }, params: { sink: 0, ...params } };
  return spinesOf(await cookGraph({ ...curves, ...scene, curves: merged(curves), scene: merged(scene), laid }));
}

test('a rope rests one radius above the floor, and the next crosses over it', async () => {
  const curves = { first: line([-2, 1, 0], [2, 0, 0]), second: line([0, 0, -2], [0, 0, 2]) };
  const [first, second] = await drape(curves, { floor }, { step: 0.05 });
  for (const { place } of first) expect(place.y).toBeCloseTo(0.1, 2);
  for (const { place } of second) expect(distanceToTubes([first], place)).toBeGreaterThan(0.095);
  expect(Math.max(...second.map(({ place }) => place.y))).toBeCloseTo(0.3, 1);
});

test('a roof is not taken for the ground, whichever way it faces', async () => {
  const roof = { type: 'grid', params: { centre: [0, 3, 0] } };
  const [rope] = await drape({ rope: line([-2, 0.5, 0], [2, -0.2, 0]) }, { floor, roof });
  for (const { place } of rope) expect(place.y).toBeCloseTo(0.1, 2);
});

test('a rope drawn through a block goes over a low one and round a high one', async () => {
  const highest = async (height) => {
    const block = { type: 'box', params: { centre: [0, height / 2, 0], size: [2, height, 1] } };
    const [rope] = await drape({ rope: line([-3, 0.1, 0.3], [3, 0.1, 0.3]) }, { floor, block });
    expect(rope.filter(({ place: { x, y, z } }) => Math.abs(x) < 1 && y < height && Math.abs(z) < 0.5)).toEqual([]);
    return Math.max(...rope.map(({ place }) => place.y));
  };
  expect(await highest(1)).toBeCloseTo(1.1, 1);
  expect(await highest(5)).toBeLessThan(0.2);
});

test('a rope that ends inside a wall stops at its face, and is neither dragged along it nor into a joint', async () => {
  const course = (y, height) => ({ type: 'box', params: { centre: [1, y, 0], size: [1, height, 20] } });
  const wall = { lower: course(0, 1), upper: course(3.53, 6) };
  const [rope] = await drape({ rope: line([-2, 0.1, 0], [1.2, 0.1, 0]) }, { floor, ...wall });
  expect(rope.filter(({ place: { x, y, z } }) => x > 0.41 || y > 0.2 || Math.abs(z) > 0.1)).toEqual([]);
});

test('a rope lies across or along a joint between slabs, and does not fall into it', async () => {
  const slab = (z) => ({ type: 'box', params: { centre: [0, 0.5, z], size: [6, 1, 2] } });
  const slabs = { north: slab(-1.015), south: slab(1.015) };
  const [rope] = await drape({ rope: line([-2, 2, -0.1], [2, 2, 0.1]) }, { floor, ...slabs });
  for (const { place } of rope) expect(place.y).toBeCloseTo(1.1, 1);
});

test('a rope beside a model wraps round it, and does not dive to a ledge that one stretch of it hangs over', async () => {
  const body = { type: 'box', params: { centre: [0, 0, 0], size: [6, 6, 1] } };
  const ledge = { type: 'box', params: { centre: [0, -2, 1], size: [0.5, 0.5, 1] } };
  const [rope] = await drape({ rope: line([-2, 1, 1], [2, 1, 1]) }, { body, ledge });
  // It hung 0.4 m clear of the side, and goes that far down it.
  for (const { place } of rope) expect(Math.hypot(place.y - 0.6, place.z - 0.6)).toBeLessThan(0.06);
});

test('a step too small for the length is refused at once', async () => {
  await expect(drape({ rope: line([0, 0, 0], [900, 0, 0]) }, { floor }, { step: 1e-5 })).rejects.toThrow('longer step');
});

test('curveProgress measures open and closed curves', async () => {
  const corners = [0, 0, 0, 3, 0, 0, 3, 4, 0];
  const measure = (shape) =>
    cookNode('curveProgress', { distance: 'metres' }, { in: fromPrimitives(corners, [[0, 1, 2]], shape) });
  expect([...valuesOf(await measure(OPEN_CURVE), 'progress')]).toEqual([0, Math.fround(3 / 7), 1]);
  expect([...valuesOf(await measure(CLOSED_CURVE), 'progress')]).toEqual([0, 0.25, Math.fround(7 / 12)]);
  expect([...valuesOf(await measure(CLOSED_CURVE), 'metres')]).toEqual([0, 3, 7]);
});
