/** Single-direction flow (O'Callaghan and Mark, 1984): all of a sample's water takes its steepest way down. */
import { hypot } from '../../../graph-runtime/maths/elementary.ts';
import type { Grid } from '../../erosion/grid.ts';
import { loadKernel } from '../../kernels/loadKernel.ts';

/** Directions 0 to 7 are those of `STEP_COLUMN`. A sample with no lower neighbour is stuck. */
export const STUCK = 8;
/** Water leaves the field here. */
export const OUTLET = 9;

const STRIP_SAMPLES = 2 ** 16;
const kernel = loadKernel<{ descend(...args: number[]): void }>('descent');

/** Every sample on the edge is an outlet, and so is each that `outlets` marks. */
export function steepestDescent(heights: Float32Array, grid: Grid, outlets?: Uint8Array): Uint8Array {
  const { columns, rows, spacingX, spacingZ } = grid;
  const directions = new Uint8Array(heights.length).fill(OUTLET);
  if (columns < 3) return directions;
  const diagonal = hypot(spacingX, spacingZ);
  const stripRows = Math.ceil(STRIP_SAMPLES / columns);
  const { exports, scratch } = kernel();
  const [strip, found] = scratch((stripRows + 2) * columns, Math.ceil((stripRows * columns) / 4));
  for (let row = 1; row < rows - 1; row += stripRows) {
    const end = Math.min(row + stripRows, rows - 1);
    const count = (end - row) * columns - 2;
    strip.set(heights.subarray((row - 1) * columns, (end + 1) * columns));
    const first = strip.byteOffset + 4 * (columns + 1);
    exports.descend(first, found.byteOffset, count, columns, diagonal / spacingX, diagonal / spacingZ);
    directions.set(new Uint8Array(found.buffer, found.byteOffset, count), row * columns + 1);
  }
  for (let row = 1; row < rows; row++) directions.fill(OUTLET, row * columns - 1, row * columns + 1);
  for (let sample = 0; outlets && sample < outlets.length; sample++) if (outlets[sample]) directions[sample] = OUTLET;
  return directions;
}

/** Gives each sample with no label (0) that of the first labelled sample downstream. Every way must end on one. */
export function labelUpstream(labels: Int32Array, directions: Uint8Array, offsets: Int32Array): void {
  for (let start = 0; start < labels.length; start++) {
    let end = start;
    while (labels[end] === 0) end += offsets[directions[end]];
    const label = labels[end];
    for (let sample = start; sample !== end; sample += offsets[directions[sample]]) labels[sample] = label;
  }
}
