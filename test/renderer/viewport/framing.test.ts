import { Box3, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { createLens } from '../../../renderer/viewport/camera/lens.ts';
import { framing, useOrbit } from '../../../renderer/viewport/camera/orbit.ts';

test('a framed world is all in view, and the camera circles a place at its own height', () => {
  const world = new Box3(new Vector3(-20_000, 0, -20_000), new Vector3(20_000, 800, 20_000));
  const orbit = framing(useOrbit.getState(), world, 2);
  expect(orbit.target[1]).toBeCloseTo(400);
  const { camera } = createLens(orbit, 1000, 500, world);
  const reaches = Array.from({ length: 8 }, (_, corner) => {
    const [x, y, z] = ['x', 'y', 'z'].map((axis, bit) => world[(corner >> bit) & 1 ? 'max' : 'min'][axis]);
    const seen = new Vector3(x, y, z).project(camera);
    return Math.max(Math.abs(seen.x), Math.abs(seen.y));
  });
  expect(Math.max(...reaches)).toBeGreaterThan(0.8);
  expect(Math.max(...reaches)).toBeLessThan(1);
});
