import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { FACE, fromPrimitives } from '../../../graph-runtime/data/geometry.ts';
import { cookGraph, cookNode, fieldOf } from '../../support/cook.ts';
import { needData, needProgram } from '../../support/judges.ts';
import { scratchFolder } from '../../support/scratch.ts';
import { lineOf, near, valuesOf } from './shapes.ts';

test('a curve’s point has the slope of the segment that leaves it, or that arrives at an open end', async () => {
  const placeAt = (point) => [[0, 3, 4, 4][point], [0, 0, -1, 4][point], 0];
  const open = await cookNode('getSlope', { maxSlope: 45 }, { in: lineOf(4, placeAt) });
  expect(valuesOf(open, 'slope')).toEqual([0, 45, 90, 90]);
  expect([...open.groups.point.get('steep')]).toEqual([0, 0, 1, 1]);
  expect(valuesOf(await cookNode('getSlope', {}, { in: lineOf(4, placeAt, true) }), 'slope')).toEqual([0, 45, 90, 45]);
});

test('a mesh has the slope of its surface, whichever side is the front', async () => {
  const roof = fromPrimitives([0, 0, 0, Math.sqrt(3), 1, 0, 0, 0, 1], [[0, 1, 2]], FACE);
  expect(valuesOf(await cookNode('getSlope', {}, { in: roof }), 'slope')).toEqual(near(expect, [30, 30, 30]));
});

test.for([0, 7, 22.4, 22.6, 30, 45, 67.4, 67.6, 89.9])(
  'a plane at %s° reads so up to its edges, at any spacing',
  async (angle) => {
    for (const spacing of [0.5, [30, 8]]) {
      const plane = fieldOf(11, 9, spacing, (x, z) => (0.6 * x - 0.8 * z) * Math.tan((angle * Math.PI) / 180));
      const { layers } = await cookNode('getSlope', {}, { in: plane }, { blockSize: 4 });
      expect([...layers.get('slope')]).toEqual(near(expect, new Array(99).fill(angle)));
      expect(new Set(layers.get('steep'))).toEqual(new Set([Number(angle > 15)]));
    }
  },
);

test('on real terrain it agrees with gdaldem to a hundredth of a degree', async (context) => {
  const file = needData(context, 'dem/missoula_valley.tif');
  const judged = join(scratchFolder(), 'slope.bin');
  needProgram(context, 'gdaldem')('slope', '-q', '-of', 'ENVI', file, judged);
  const theirs = new Float32Array(new Uint8Array(readFileSync(judged)).buffer);
  const { layers } = await cookGraph({
    ground: { type: 'importHeightField', params: { file } },
    measured: { type: 'getSlope', inputs: { in: 'ground' } },
  });
  const ours = layers.get('slope');
  const errors = theirs
    .map((slope, index) => (slope < 0 ? -1 : Math.abs(slope - ours[index])))
    .filter((error) => error !== -1);
  expect(errors.length).toBeGreaterThan(0.9 * ours.length);
  expect(errors.reduce((most, error) => Math.max(most, error))).toBeLessThan(0.01);
});
