/** The commonest large job, a crowd of vertical rays, as a few tight loops. */
import { layerOf, type Samples } from '../../../graph-runtime/data/field.ts';
import { type Geometry, withAttribute } from '../../../graph-runtime/data/geometry.ts';
import {
  type Lattice,
  sampleCount,
  type Window,
  windowBounds,
  windowCovering,
} from '../../../graph-runtime/data/lattice.ts';
import { limits } from '../../../graph-runtime/limits.ts';
import type { Snapping } from './snapPoints.ts';

/** Up to this many samples per ray, reading them all is quicker than finding out which are needed. */
const DENSE = 8;

/** Whether every point casts a vertical ray, and nothing but its height is wanted. */
export function isPlainDrop({ direction, directionAttribute, normalAttribute, group, offsetAlong }: Snapping): boolean {
  const isPlain = !directionAttribute && !normalAttribute && !group && offsetAlong === 'ray';
  return isPlain && direction[0] === 0 && direction[2] === 0;
}

/** West, north, east and south. */
export function planBounds(positions: Float32Array): Float64Array {
  const bounds = Float64Array.of(Infinity, Infinity, -Infinity, -Infinity);
  for (let at = 0; at < positions.length; at += 3) {
    if (positions[at] < bounds[0]) bounds[0] = positions[at];
    if (positions[at] > bounds[2]) bounds[2] = positions[at];
    if (positions[at + 2] < bounds[1]) bounds[1] = positions[at + 2];
    if (positions[at + 2] > bounds[3]) bounds[3] = positions[at + 2];
  }
  return bounds;
}

/** The window to drop the points on, when they lie thickly and within the field. */
export function dropWindow({ positions }: Geometry, lattice: Lattice): Window | undefined {
  if (positions.length === 0) return undefined;
  const [west, north, east, south] = planBounds(positions);
  const { min, max } = windowBounds(lattice);
  if (west < min[0] || east > max[0] || north < min[2] || south > max[2]) return undefined;
  const window = windowCovering(lattice, { min: [west, 0, north], max: [east, 0, south] });
  const isDense = sampleCount(window) <= Math.min((DENSE * positions.length) / 3, limits.wholeSamples);
  return isDense && window.columns > 1 && window.rows > 1 ? window : undefined;
}

/** The height of the ground under each point. */
export function groundHeights(positions: Float32Array, ground: Samples): Float64Array {
  const { originX, originZ, spacingX, spacingZ } = ground.lattice;
  const { column: firstColumn, row: firstRow, columns, rows } = ground.window;
  const heights = layerOf(ground, 'height');
  const found = new Float64Array(positions.length / 3);
  for (let point = 0; point < found.length; point++) {
    const column = (positions[point * 3] - originX) / spacingX - firstColumn;
    const row = (positions[point * 3 + 2] - originZ) / spacingZ - firstRow;
    const west = Math.min(column | 0, columns - 2);
    const north = Math.min(row | 0, rows - 2);
    const above = north * columns + west;
    const below = above + columns;
    const upper = heights[above] + (heights[above + 1] - heights[above]) * (column - west);
    const lower = heights[below] + (heights[below + 1] - heights[below]) * (column - west);
    found[point] = upper + (lower - upper) * (row - north);
  }
  return found;
}

/** Moves each point to its height, if that is finite and within its ray's reach. Gives the number that stay. */
function land(positions: Float32Array, hits: Int32Array, heights: Float64Array, settings: Snapping): number {
  const sign = Math.sign(settings.direction[1]);
  const lift = -sign * settings.offset;
  const furthest = Math.min(settings.maxDistance ?? Infinity, Number.MAX_VALUE);
  const nearest = furthest * (settings.bothWays ? -1 : 0);
  let misses = hits.length;
  for (let point = 0; point < hits.length; point++) {
    const distance = (Math.fround(heights[point]) - positions[point * 3 + 1]) * sign;
    if (!(distance >= nearest && distance <= furthest)) continue;
    positions[point * 3 + 1] = heights[point] + lift;
    hits[point] = 1;
    misses--;
  }
  return misses;
}

export function dropPoints(geometry: Geometry, heights: Float64Array, settings: Snapping) {
  const positions = geometry.positions.slice();
  const hits = new Int32Array(heights.length);
  const misses = land(positions, hits, heights, settings);
  return { snapped: withAttribute({ ...geometry, positions }, 'point', 'hit', { type: 'int', values: hits }), misses };
}
