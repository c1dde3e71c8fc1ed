/** An endless pattern of points on the map, of which any rectangle can be had alone. */
import { pickElements } from '../../graph-runtime/data/attribute.ts';
import { memberIndices } from '../../graph-runtime/data/subset.ts';
import type { Bounds } from '../../graph-runtime/data/vector.ts';
import { checkLimit } from '../../graph-runtime/limits.ts';
import { hashInts, random } from '../../graph-runtime/maths/random.ts';
import { type Darts, MOST_DARTS, throwingFor } from './darts.ts';
import { IN_DOUBT, KEPT, thin } from './thin.ts';

const DARTS_PER_CELL = 16;
/** In least distances. Doubt seldom spreads this far, and where it does the margin is doubled. */
const FIRST_MARGIN = 8;

export interface Pattern {
  readonly density: number;
  readonly minDistance: number;
  readonly seed: number;
}

export function pickDarts({ positions, keys }: Darts, chosen: Uint32Array): Darts {
  return {
    positions: pickElements({ type: 'vector3', values: positions }, chosen).values as Float32Array,
    keys: pickElements({ type: 'int', values: keys }, chosen).values as Int32Array,
  };
}

/** A rectangle has its west and north edges, and not the others. */
function holds({ min, max }: Bounds, margin: number, positions: Float32Array, dart: number): boolean {
  const x = positions[dart * 3];
  const z = positions[dart * 3 + 2];
  return x >= min[0] - margin && x < max[0] + margin && z >= min[2] - margin && z < max[2] + margin;
}

function throwAt({ min, max }: Bounds, margin: number, cell: number, seed: number): Darts {
  // Rounding to float32 may carry a dart over the edge of its cell.
  const reach = margin + 2 ** -22 * Math.max(-min[0], -min[2], max[0], max[2], margin);
  const [west, north] = [min[0], min[2]].map((edge) => Math.floor((edge - reach) / cell));
  const [east, south] = [max[0], max[2]].map((edge) => Math.floor((edge + reach) / cell));
  const count = (east - west + 1) * (south - north + 1) * DARTS_PER_CELL;
  checkLimit(count, MOST_DARTS, 'trial points in one piece of ground', 'Lower the density.');
  const positions = new Float32Array(count * 3);
  const keys = new Int32Array(count);
  let dart = 0;
  for (let row = north; row <= south; row++) {
    for (let column = west; column <= east; column++) {
      for (let slot = 0; slot < DARTS_PER_CELL; slot++, dart++) {
        keys[dart] = hashInts(seed, column, row, slot);
        positions[dart * 3] = (column + random(keys[dart], 0, 1)) * cell;
        positions[dart * 3 + 2] = (row + random(keys[dart], 0, 2)) * cell;
      }
    }
  }
  return { positions, keys };
}

/** The points of the pattern in a rectangle, at height 0. */
export function patternIn(region: Bounds, { density, minDistance, seed }: Pattern, checkCancelled: () => void): Darts {
  const { darts: perSquareMetre, rounds } = throwingFor(density, minDistance, 'surface');
  const cell = Math.sqrt(DARTS_PER_CELL / perSquareMetre);
  for (let margin = FIRST_MARGIN * minDistance; ; margin *= 2) {
    const darts = throwAt(region, margin, cell, seed);
    const { positions, keys } = darts;
    const fates = new Uint8Array(keys.length);
    for (let dart = 0; dart < fates.length; dart++) {
      if (!holds(region, margin - minDistance, positions, dart)) fates[dart] = IN_DOUBT;
    }
    thin(darts, minDistance, rounds, checkCancelled, fates);
    let certain = true;
    for (let dart = 0; dart < fates.length; dart++) {
      const inside = holds(region, 0, positions, dart);
      if (inside && fates[dart] === IN_DOUBT) certain = false;
      fates[dart] = inside && fates[dart] === KEPT ? 1 : 0;
    }
    if (certain) return pickDarts(darts, memberIndices(fates));
  }
}
