/**
 * Fills hollows by way of their basins (Cordonnier, Bovy and Braun, "A versatile, linear complexity algorithm for flow
 * routing in topographies with depressions", 2019). Every sample has a way down to a pit or an outlet, so it fills to
 * the level at which that pit's basin spills. Only basins, which are few, pass through a priority queue.
 */
import { MinHeap } from '../../../graph-runtime/maths/minHeap.ts';
import { type Grid, neighboursOf } from '../../erosion/grid.ts';
import { labelUpstream, OUTLET, STUCK, steepestDescent } from './descent.ts';
import { type Passes, passesBetween } from './passes.ts';

/** The basin of all the outlets together. */
const OUTSIDE = 1;
/** The directions from here on lead to samples with a lower index. */
const FIRST_BACKWARDS = 4;

function findBasins(heights: Float32Array, grid: Grid, outlets?: Uint8Array): { basins: Int32Array; count: number } {
  const { offsets } = neighboursOf(grid);
  const directions = steepestDescent(heights, grid, outlets);
  const basins = new Int32Array(heights.length);
  let count = OUTSIDE + 1;
  for (let sample = 0; sample < directions.length; sample++) {
    if (directions[sample] < STUCK) continue;
    if (directions[sample] === OUTLET) {
      basins[sample] = OUTSIDE;
      continue;
    }
    // A flat sample joins an earlier one as high, or a plain would have as many basins as samples.
    let direction = FIRST_BACKWARDS;
    while (direction < 8 && heights[sample + offsets[direction]] !== heights[sample]) direction++;
    if (direction < 8) directions[sample] = direction;
    else basins[sample] = count++;
  }
  labelUpstream(basins, directions, offsets);
  return { basins, count };
}

/** For each basin, the highest pass on the lowest way out. */
function spillLevels({ count, basins, heights }: Passes, basinCount: number): Float32Array {
  const firsts = new Int32Array(basinCount).fill(-1);
  const nexts = new Int32Array(2 * count);
  for (let side = 0; side < nexts.length; side++) {
    nexts[side] = firsts[basins[side]];
    firsts[basins[side]] = side;
  }
  const levels = new Float32Array(basinCount).fill(Infinity);
  const heap = new MinHeap();
  levels[OUTSIDE] = -Infinity;
  heap.push(-Infinity, OUTSIDE);
  while (heap.size > 0) {
    const level = heap.leastKey;
    const basin = heap.pop();
    if (level > levels[basin]) continue;
    for (let side = firsts[basin]; side >= 0; side = nexts[side]) {
      const other = basins[side ^ 1];
      const spill = Math.max(level, heights[side >> 1]);
      if (spill >= levels[other]) continue;
      levels[other] = spill;
      heap.push(spill, other);
    }
  }
  return levels;
}

/** The lowest surface, nowhere below `heights`, from which every sample drains to the edge or to one of `outlets`. */
export function fillHollows(heights: Float32Array, grid: Grid, outlets?: Uint8Array): Float32Array {
  const { basins, count } = findBasins(heights, grid, outlets);
  const levels = spillLevels(passesBetween(basins, heights, grid), count);
  // Each label is read once, so the result can take its place.
  const filled = new Float32Array(basins.buffer);
  for (let sample = 0; sample < filled.length; sample++) {
    filled[sample] = Math.max(levels[basins[sample]], heights[sample]);
  }
  return filled;
}
