/** What is cut on the field's own lattice, so that it is crisp and drains at any spacing: flood plains and channels. */
import type { Allocate } from '../../graph-runtime/data/allocate.ts';
import { xAt, zAt } from '../../graph-runtime/data/lattice.ts';
import { clamp, smoothstep } from '../../graph-runtime/maths/interpolate.ts';
import type { Bounds } from '../../graph-runtime/maths/vector.ts';
import { spanOf } from '../grid/segments.ts';
import { boundsOf } from './ladder.ts';
import { cellSize, type ErosionSettings, type FieldLand } from './land.ts';
import { REACH_STRIDE } from './rivers.ts';

/** The height of a river terrace, in working cells. */
const TERRACE = 0.07;
/** In cells of the field: every sample this near to a line has a neighbour that is too, and is further along it. */
const LEAST_HALF_WIDTH = 0.75;
/** A bank is so many half widths across. */
const BANK = 1.2;

function lower({ height, sediment, debris }: FieldLand, sample: number, depth: number): void {
  height[sample] -= depth;
  sediment[sample] = Math.max(0, sediment[sample] - depth + Math.min(depth, debris[sample]));
  debris[sample] = Math.max(0, debris[sample] - depth);
}

/** Sinks the flood plains into the sediment, by steps that are as sharp as the lattice can show. */
export function sinkPlains(land: FieldLand, { workingCell }: ErosionSettings): void {
  const { plain, sediment } = land;
  const step = TERRACE * workingCell;
  const riser = clamp((1.2 * cellSize(land)) / workingCell, 0.12, 1);
  for (let sample = 0; sample < plain.length; sample++) {
    if (plain[sample] <= 0 || sediment[sample] <= 0) continue;
    const steps = plain[sample] / step;
    const whole = Math.floor(steps);
    const depth = step * (whole + smoothstep(1 - riser, 1, steps - whole));
    lower(land, sample, Math.min(depth, sediment[sample]));
  }
}

/** Where those reaches start whose banks may come within `bounds`. A large world has many, and few are near. */
function reachesNear(reaches: Float64Array, { min, max }: Bounds, least: number): number[] {
  const near: number[] = [];
  for (let start = 0; start < reaches.length; start += REACH_STRIDE) {
    const room = 2 * (least + BANK * reaches[start + 6]);
    if (reaches[start] + room < min[0] && reaches[start + 2] + room < min[0]) continue;
    if (reaches[start] - room > max[0] && reaches[start + 2] - room > max[0]) continue;
    if (reaches[start + 1] + room < min[2] && reaches[start + 3] + room < min[2]) continue;
    if (reaches[start + 1] - room <= max[2] || reaches[start + 3] - room <= max[2]) near.push(start);
  }
  return near;
}

/** Carves every reach that comes near the land's window, and writes its area into `flow`. */
export function carveChannels(land: FieldLand, reaches: Float64Array, allocate: Allocate): void {
  const { lattice, window, height, flow } = land;
  const { originX, originZ, spacingX, spacingZ } = lattice;
  const least = LEAST_HALF_WIDTH * Math.max(spacingX, spacingZ);
  // Each sample goes by the reach whose bed it is nearest to, or a steep river would undercut itself.
  const [nearness, beds] = [allocate(height.length).fill(1), allocate(height.length)];
  const touched: number[] = [];
  for (const start of reachesNear(reaches, boundsOf(land), least)) {
    const halfWidth = Math.max(reaches[start + 6], least);
    const bank = Math.max(BANK * reaches[start + 6], least);
    const [fromX, fromZ] = [reaches[start], reaches[start + 1]];
    const [runX, runZ] = [reaches[start + 2] - fromX, reaches[start + 3] - fromZ];
    const reach = halfWidth + bank;
    const [west, east] = [fromX + Math.min(runX, 0) - reach, fromX + Math.max(runX, 0) + reach];
    const [north, south] = [fromZ + Math.min(runZ, 0) - reach, fromZ + Math.max(runZ, 0) + reach];
    const [firstColumn, endColumn] = spanOf(west, east, originX, spacingX, window.column, window.columns);
    const [firstRow, endRow] = spanOf(north, south, originZ, spacingZ, window.row, window.rows);
    const perSquare = 1 / (runX * runX + runZ * runZ + 1e-30);
    for (let row = firstRow; row < endRow; row++) {
      const z = zAt(lattice, row) - fromZ;
      for (let column = firstColumn; column < endColumn; column++) {
        const x = xAt(lattice, column) - fromX;
        const along = clamp((x * runX + z * runZ) * perSquare, 0, 1);
        const [offX, offZ] = [x - runX * along, z - runZ * along];
        const distance = Math.sqrt(offX * offX + offZ * offZ);
        const sample = (row - window.row) * window.columns + column - window.column;
        const upBank = Math.fround((distance - halfWidth) / bank);
        if (upBank >= nearness[sample]) continue;
        if (nearness[sample] === 1) touched.push(sample);
        nearness[sample] = upBank;
        beds[sample] = reaches[start + 4] + (reaches[start + 5] - reaches[start + 4]) * along;
        flow[sample] = Math.max(flow[sample], reaches[start + 7] * (1 - smoothstep(-0.3, 0.7, upBank)));
      }
    }
  }
  for (const sample of touched) {
    const depth = (height[sample] - beds[sample]) * (1 - smoothstep(0, 1, nearness[sample]));
    if (depth > 0) lower(land, sample, depth);
    else height[sample] -= depth;
  }
}
