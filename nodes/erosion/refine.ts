/** Carries eroded land to a lattice twice as fine, and gives it back the detail that only that lattice has. */
import type { Window } from '../../graph-runtime/data/lattice.ts';
import { clamp } from '../../graph-runtime/maths/interpolate.ts';
import { erosionKernel } from './erosionKernel.ts';
import { cellSize, type Ground, type Land, variation } from './land.ts';

export interface CoarseLand extends Land {
  readonly window: Window;
  readonly original: Float32Array;
}

/** In coarse samples: one for the bend and two for the spline. */
export const REFINE_REACH = 3;
/** How far, in coarse cells, noise bends the coarse valleys, which would otherwise follow their lattice. */
const BEND = 0.55;
/** The height of new crags, in cells. */
const CRAGS = 0.3;
/** The unevenness of sediment and talus, in cells: enough to keep runnels on them from running dead straight. */
const GRAIN = 0.015;

/** Bicubic `height`, `original`, `sediment` and `debris`, then bilinear `flow`. Valid until the kernel is next used. */
function magnify(coarse: CoarseLand, ground: Ground, seed: number, scale: number): Float32Array[] {
  const { window } = ground;
  const firstColumn = (window.column >> 1) - REFINE_REACH;
  const firstRow = (window.row >> 1) - REFINE_REACH;
  const columns = (window.columns >> 1) + 1 + 2 * REFINE_REACH;
  const rows = (window.rows >> 1) + 1 + 2 * REFINE_REACH;
  const bends = [variation(ground, 'bendX', seed), variation(ground, 'bendZ', seed)];
  const { exports, scratch } = erosionKernel();
  const arrays = scratch(4 * columns * rows, columns * rows, ...Array(7).fill(ground.original.length));
  const [packed, flows, bendX, bendZ, ...fine] = arrays;
  const held = coarse.window;
  for (let row = 0, target = 0; row < rows; row++) {
    const rowStart = clamp(firstRow + row - held.row, 0, held.rows - 1) * held.columns;
    for (let column = 0; column < columns; column++, target++) {
      const source = rowStart + clamp(firstColumn + column - held.column, 0, held.columns - 1);
      packed[4 * target] = coarse.height[source];
      packed[4 * target + 1] = coarse.original[source];
      packed[4 * target + 2] = coarse.sediment[source];
      packed[4 * target + 3] = coarse.debris[source];
      flows[target] = coarse.flow[source];
    }
  }
  const [firstX, firstZ] = [window.column - 2 * firstColumn, window.row - 2 * firstRow];
  const coverAt = (column: number, row: number): number => {
    const start = 4 * ((row >> 1) * columns + (column >> 1));
    return packed[start + 2] + packed[start + 3];
  };
  const perCell = 1 / cellSize(ground);
  const coverBend = 1 / (1 + (scale * scale * scale) / 8);
  for (let z = firstZ, sample = 0; z < firstZ + window.rows; z++) {
    for (let x = firstX; x < firstX + window.columns; x++, sample++) {
      // Fine bends would ripple the even slopes of sediment and talus.
      const cover = (coverAt(x, z) + coverAt(x + 1, z) + coverAt(x, z + 1) + coverAt(x + 1, z + 1)) * perCell;
      const bend = BEND * (coverBend + (1 - coverBend) / (1 + cover * cover));
      bendX[sample] = bends[0][sample] * bend;
      bendZ[sample] = bends[1][sample] * bend;
    }
  }
  const [packedAt, flowsAt, bendXAt, bendZAt, fineAt, secondAt, , , fineFlowsAt] = arrays.map(
    (array) => array.byteOffset,
  );
  const plane = secondAt - fineAt;
  exports.magnify(
    packedAt,
    flowsAt,
    columns,
    bendXAt,
    bendZAt,
    fineAt,
    plane,
    fineFlowsAt,
    firstX,
    firstZ,
    window.columns,
    window.rows,
  );
  return fine;
}

/** As `Math.max(0, value)`, but with no branch to mispredict. */
const positive = (value: number): number => 0.5 * (value + Math.abs(value));

/** `scale` counts the levels by which the ground is finer than the working level. */
export function refine(coarse: CoarseLand, ground: Ground, seed: number, scale: number): Land {
  const crags = variation(ground, 'crags', seed);
  const [height, original, sediment, debris, flow] = magnify(coarse, ground, seed, scale).map((values) =>
    values.slice(),
  );
  const cell = cellSize(ground);
  const perCell = 1 / cell;
  for (let sample = 0; sample < height.length; sample++) {
    // The input's own detail lasts where little was worn away, and crags take its place elsewhere.
    const kept = 1 / (1 + 0.3 * Math.abs(height[sample] - original[sample]) * perCell);
    const detail = (ground.original[sample] - original[sample]) * kept + crags[sample] * CRAGS * cell * (1 - kept);
    // Detail shapes the rock beneath the cover, and shows only where it breaks through.
    const silt = positive(sediment[sample]);
    const scree = positive(debris[sample]);
    const cover = silt + scree;
    const buried = positive(detail + cover) - positive(detail - cover) - cover;
    const left = positive(1 - buried / (cover + 1e-9));
    height[sample] += detail - buried + crags[sample] * GRAIN * cell * (1 - kept) * Math.min(1, cover * perCell);
    sediment[sample] = silt * left;
    debris[sample] = scree * left;
    // A stream is now shared by twice as many samples across.
    flow[sample] *= 0.5;
  }
  return { height, flow, sediment, debris };
}
