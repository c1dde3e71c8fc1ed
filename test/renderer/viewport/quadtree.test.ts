import fc from 'fast-check';
import { expect, test } from 'vitest';
import { centredLattice } from '../../../graph-runtime/data/lattice.ts';
import { random } from '../../../graph-runtime/maths/random.ts';
import {
  coverOf,
  edgesOf,
  keyOf,
  parentOf,
  planTiles,
  rootOf,
  TILE_CELLS,
} from '../../../renderer/viewport/terrain/quadtree.ts';

/** A camera over (x, z) that sees as far as `range`. */
function sightFrom(lattice, x, z, altitude, range = Infinity) {
  const gap = (tile) => {
    const [west, north, east, south] = edgesOf(lattice, tile);
    return Math.hypot(Math.max(west - x, 0, x - east), Math.max(north - z, 0, z - south));
  };
  return {
    sees: (tile) => gap(tile) < range,
    cellPixels: (tile) => (300 * 2 ** tile.level) / Math.hypot(gap(tile), altitude),
  };
}

const scenes = fc
  .record({
    columns: fc.integer({ min: 2, max: 30_000 }),
    rows: fc.integer({ min: 2, max: 30_000 }),
    x: fc.integer({ min: -8000, max: 8000 }),
    z: fc.integer({ min: -8000, max: 8000 }),
    altitude: fc.integer({ min: 1, max: 2000 }),
    range: fc.constantFrom(Infinity, 500, 4000),
    most: fc.integer({ min: 1, max: 150 }),
    arrived: fc.constantFrom(1, 0.97, 0.8),
  })
  .map(({ columns, rows, x, z, altitude, range, most, arrived }) => {
    const lattice = centredLattice(columns, rows, [1, 1]);
    const plan = planTiles(lattice, sightFrom(lattice, x, z, altitude, range), 2, most);
    const atHand = new Set(plan.wanted.filter((_, index) => index === 0 || random(x, index) < arrived).map(keyOf));
    return { lattice, plan, most, atHand, leaves: coverOf(lattice, plan, (tile) => atHand.has(keyOf(tile))) };
  });

const always = (check) => fc.assert(fc.property(scenes, check), { seed: 1, numRuns: 150 });

test('a plan keeps to its budget, and lists each tile once, after its parent', () =>
  always(({ plan, most }) => {
    const keys = plan.wanted.map(keyOf);
    expect(keys.length).toBeLessThanOrEqual(most);
    expect(new Set(keys).size).toBe(keys.length);
    const isLate = (tile, index) => index === 0 || keys.slice(0, index).includes(keyOf(parentOf(tile)));
    expect(plan.wanted.every(isLate)).toBe(true);
  }));

test('whatever has arrived, the leaves cover the field exactly, and each has samples to be drawn from', () =>
  always(({ lattice, leaves, atHand }) => {
    const areas = leaves
      .map((leaf) => edgesOf(lattice, leaf))
      .map(([west, north, east, south]) => (east - west) * (south - north));
    expect(areas.reduce((sum, area) => sum + area)).toBe((lattice.columns - 1) * (lattice.rows - 1));
    expect(leaves.length === 1 || leaves.every((leaf) => atHand.has(keyOf(parentOf(leaf))))).toBe(true);
  }));

test('tiles in sight that share a border draw it from the same level, so there is no crack', () =>
  always(({ lattice, leaves, atHand }) => {
    /** The level that a leaf's blend towards its parent amounts to at a place. */
    const levelAt = (leaf, x, z) => {
      const [west, north] = edgesOf(lattice, leaf);
      const [across, down] = [x - west, z - north].map((offset) => offset / (TILE_CELLS * 2 ** leaf.level));
      const [nw, ne, sw, se] = leaf.corners;
      return leaf.level + (nw + (ne - nw) * across) * (1 - down) + (sw + (se - sw) * across) * down;
    };
    const seen = leaves.filter((leaf) => atHand.has(keyOf(leaf)));
    const isAllSeen = seen.length === leaves.length;
    for (const [one, other] of seen.flatMap((one, index) => seen.slice(index + 1).map((other) => [one, other]))) {
      const [a, b] = [edgesOf(lattice, one), edgesOf(lattice, other)];
      const [west, north, east, south] = [
        Math.max(a[0], b[0]),
        Math.max(a[1], b[1]),
        Math.min(a[2], b[2]),
        Math.min(a[3], b[3]),
      ];
      if (west > east || north > south || (west === east && north === south)) continue;
      expect(Math.abs(one.level - other.level)).toBeLessThanOrEqual(1);
      const middle = [(west + east) / 2, (north + south) / 2];
      if (isAllSeen || one.level === other.level)
        expect(levelAt(one, ...middle)).toBeCloseTo(levelAt(other, ...middle), 9);
    }
  }));

test('a world of 20,481 samples a side is finest under the camera, coarse far off, and unread out of sight', () => {
  const lattice = centredLattice(20_481, 20_481, [1, 1]);
  const sight = sightFrom(lattice, 0, 0, 50, 5000);
  const plan = planTiles(lattice, sight, 2, 240);
  const leaves = coverOf(lattice, plan, (tile) => sight.sees(tile));
  const levelUnder = (x, z) =>
    leaves.find((leaf) => {
      const [west, north, east, south] = edgesOf(lattice, leaf);
      return west <= x && x < east && north <= z && z < south;
    }).level;
  expect(rootOf(lattice).level).toBe(8);
  expect(levelUnder(0, 0)).toBe(0);
  expect(levelUnder(4500, 0)).toBeGreaterThanOrEqual(4);
  expect(plan.wanted.every(sight.sees)).toBe(true);
});
