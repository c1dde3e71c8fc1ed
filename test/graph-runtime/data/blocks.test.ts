import fc from 'fast-check';
import { expect, test } from 'vitest';
import { blockGrid, blocksTouching, blockWindow } from '../../../graph-runtime/data/blocks.ts';
import {
  centredLattice,
  clampWindow,
  latticeAtLevel,
  sampleCount,
  samplesAlong,
} from '../../../graph-runtime/data/lattice.ts';
import { extendValues } from '../../../graph-runtime/data/margins.ts';

const side = fc.integer({ min: 2, max: 30 });

test('every sample belongs to exactly one block, which is the one that is found for it', () => {
  const property = fc.property(side, side, fc.integer({ min: 1, max: 6 }), side, (columns, rows, slices, size) => {
    const grid = blockGrid({ ...centredLattice(columns, rows, [1, 1]), slices }, size);
    let covered = 0;
    for (let block = 0; block < sampleCount(grid); block++) {
      covered += sampleCount(blockWindow(grid, block));
      expect(blocksTouching(grid, blockWindow(grid, block))).toEqual([block]);
    }
    expect(covered).toBe(columns * rows * slices);
  });
  fc.assert(property, { seed: 2 });
});

test('sizes round up to whole cells, and so do levels', () => {
  expect([samplesAlong(1000, 2), samplesAlong(1001, 2), samplesAlong(0.3, 0.1)]).toEqual([501, 502, 4]);
  const lattice = centredLattice(501, 10, [2, 3]);
  expect(latticeAtLevel(lattice, 3)).toMatchObject({ originX: -500, spacingX: 16, spacingZ: 24, columns: 64, rows: 3 });
  expect(sampleCount(blockGrid(centredLattice(2049, 2049, [1, 1])))).toBe(64);
});

test.each([
  ['clamp', [1, 1, 1, 2, 4, 4]],
  ['zero', [0, 0, 1, 2, 4, 0]],
  ['extend', [-2, 0, 1, 2, 4, 6]],
])('the rule %s fills what lies outside', (outside, expected) => {
  for (const [start, count] of [
    ['column', 'columns'],
    ['row', 'rows'],
  ]) {
    const point = { column: 0, row: 0, slice: 0, columns: 1, rows: 1, slices: 1 };
    const window = { ...point, [start]: -2, [count]: 6 };
    const inner = clampWindow({ ...point, [count]: 3 }, window);
    expect([...extendValues(Float32Array.of(1, 2, 4), inner, window, outside)]).toEqual(expected);
  }
});
