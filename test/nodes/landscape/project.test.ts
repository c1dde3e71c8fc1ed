import { expect, test } from 'vitest';
import { createGeometry, FACE, fromPrimitives } from '../../../graph-runtime/data/geometry.ts';
import { cookGraph, cookNode, cookNodeWithReport, fieldOf } from '../../support/cook.ts';
import { largestError, sameInBlocks, valueAt } from '../../support/fields.ts';
import { largestStep } from './weights.ts';

const flat = fieldOf(81, 81, 1, () => 0);
/** From -10 m high in the west to 10 m in the east, with its edges and its diagonal exactly on samples. */
const corners = [-20, -10, -20, -20, -10, 20, 20, 10, 20, 20, 10, -20];
const ramp = fromPrimitives(corners, [[0, 1, 2, 3]], FACE);
const under = (x, z) => Math.abs(x) <= 20 && Math.abs(z) <= 20;

test.each([
  ['raise', (x) => Math.max(x / 2 + 1, 0)],
  ['lower', (x) => Math.min(x / 2 + 1, 0)],
  ['replace', (x) => x / 2 + 1],
  ['mask', () => 0],
])('%s meets a sheet at every sample under it, whichever way it faces', async (mode, expected) => {
  for (const mesh of [ramp, fromPrimitives(corners, [[3, 2, 1, 0]], FACE)]) {
    const ground = await sameInBlocks('project', { mode, falloff: 0, offset: 1 }, { in: flat, mesh }, 20);
    expect(largestError(ground, (x, z) => (under(x, z) ? expected(x) : 0))).toBeLessThan(1e-5);
    expect(largestError(ground, (x, z) => Number(under(x, z)), 'mask')).toBe(0);
  }
});

test.each([
  ['raise', 1],
  ['lower', -1],
])('%s takes its own side of a ball', async (mode, side) => {
  const mesh = await cookGraph({ ball: { type: 'sphere', params: { radius: 30, segments: 96, rings: 48 } } });
  const ground = await cookNode('project', { mode, falloff: 0 }, { in: flat, mesh });
  const dome = (x, z) => side * Math.sqrt(900 - x * x - z * z);
  expect(largestError(ground, dome, 'height', (x, z) => Math.hypot(x, z) < 27)).toBeLessThan(0.1);
});

test('the skirt joins mesh and ground without a step, and ends at the falloff', async () => {
  const ground = await sameInBlocks('project', { mode: 'replace', falloff: 15 }, { in: flat, mesh: ramp }, 16);
  expect(largestStep(ground)).toBeLessThan((1.6 * 10) / 15);
  expect(largestError(ground, (x) => x / 2, 'height', under)).toBeLessThan(1e-5);
  expect(
    largestError(
      ground,
      () => 0,
      'height',
      (x, z) => Math.max(Math.abs(x), Math.abs(z)) >= 35,
    ),
  ).toBe(0);
  expect(valueAt(ground, 27.5, 0, 'mask')).toBeCloseTo(0.5, 2);
});

test('instances are projected where they stand', async () => {
  const ground = await cookGraph({
    flat: { type: 'heightField', params: { size: [80, 80], spacing: 1 } },
    block: { type: 'box', params: { size: [6, 8, 6] } },
    sites: {
      type: 'curve',
      params: {
        points: [
          [-20, 0, 5],
          [20, 3, -5],
        ],
      },
    },
    blocks: { type: 'copyToPoints', inputs: { in: 'block', points: 'sites' } },
    built: { type: 'project', inputs: { in: 'flat', mesh: 'blocks' }, params: { falloff: 0 } },
  });
  expect([valueAt(ground, -20, 5), valueAt(ground, 0, 0), valueAt(ground, 20, -5)]).toEqual([4, 0, 7]);
});

test('a mesh with nothing to show, and a mask with no name, are explained', async () => {
  const { warnings } = await cookNodeWithReport('project', {}, { in: flat, mesh: createGeometry() });
  expect(warnings).toEqual([expect.stringMatching(/nothing was projected/)]);
  await expect(cookNode('project', { mode: 'mask', layer: '' }, { in: flat, mesh: ramp })).rejects.toThrow(
    /Name the mask/,
  );
});
