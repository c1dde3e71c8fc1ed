/**
 * How much of the sky the ground hides, from the height of the horizon in each direction. The far horizon changes
 * slowly from sample to sample, so it is found on coarser copies and handed down: a longer reach costs almost nothing.
 */
import { layerOf, type Samples } from '../../graph-runtime/data/field.ts';
import { type Lattice, sampleCount, type Window } from '../../graph-runtime/data/lattice.ts';
import { indexIn } from '../../graph-runtime/data/sampling.ts';
import { cos, sin } from '../../graph-runtime/maths/elementary.ts';
import type { Field, Planner } from '../../graph-runtime/node/plan.ts';
import { blockStage } from '../../graph-runtime/node/stage.ts';
import { diagonalOf } from '../terrain/gaussian.ts';
import { infoOf, layerAs, VALUE } from '../terrain/layers.ts';
import { doublingsWithin, gather, halve, halveLayer } from '../terrain/pyramid.ts';

const DIRECTIONS = 16;
/** Where each copy looks, in its own cells. A coarse one begins beyond the end of the one before. */
const NEAR_STEPS = [1, 2, 3, 4, 6];
const FAR_STEPS = [4, 6];
const MARGIN = 8;

const cellOf = ({ spacingX, spacingZ }: Lattice): number => Math.min(spacingX, spacingZ);

/** The samples of the next coarser copy that `window` lies among. */
function coarserWindow(window: Window): Window {
  const [column, row] = [window.column >> 1, window.row >> 1];
  const columns = ((window.column + window.columns) >> 1) - column + 1;
  return { ...window, column, row, columns, rows: ((window.row + window.rows) >> 1) - row + 1 };
}

function handDown(coarse: Float32Array, from: Window, fine: Float32Array, to: Window): void {
  for (let row = to.row, index = 0; row < to.row + to.rows; row++) {
    const north = indexIn(from, 0, row >> 1);
    const south = indexIn(from, 0, (row + 1) >> 1);
    for (let column = to.column; column < to.column + to.columns; column++) {
      const west = column >> 1;
      const east = (column + 1) >> 1;
      fine[index++] = (coarse[north + west] + coarse[north + east] + coarse[south + west] + coarse[south + east]) / 4;
    }
  }
}

/** Raises each tangent in `horizon` to that of the ground `distance` metres away at `angle`. */
function lookOut(ground: Samples, window: Window, horizon: Float32Array, angle: number, distance: number): void {
  const heights = layerOf(ground, 'value');
  const stride = ground.window.columns;
  const across = (cos(angle) * distance) / ground.lattice.spacingX;
  const down = (sin(angle) * distance) / ground.lattice.spacingZ;
  const shift = Math.floor(down) * stride + Math.floor(across);
  const [u, v] = [across - Math.floor(across), down - Math.floor(down)];
  const perMetre = 1 / distance;
  for (let row = 0, index = 0; row < window.rows; row++) {
    const start = indexIn(ground.window, window.column, window.row + row);
    for (let here = start; here < start + window.columns; here++, index++) {
      const at = here + shift;
      const north = heights[at] + (heights[at + 1] - heights[at]) * u;
      const south = heights[at + stride] + (heights[at + stride + 1] - heights[at + stride]) * u;
      horizon[index] = Math.max(horizon[index], (north + (south - north) * v - heights[here]) * perMetre);
    }
  }
}

/** `copies` run from fine to coarse. The mean sine of the horizon is the share of a hemisphere that is hidden. */
function occlusionIn(window: Window, copies: readonly Samples[], radius: number): Float32Array {
  const windows = [window];
  while (windows.length < copies.length) windows.push(coarserWindow(windows[windows.length - 1]));
  const horizons = windows.map((each) => new Float32Array(sampleCount(each)));
  const hidden = new Float32Array(sampleCount(window));
  for (let direction = 0; direction < DIRECTIONS; direction++) {
    const angle = (2 * Math.PI * (direction + 0.5)) / DIRECTIONS;
    for (let copy = copies.length - 1; copy >= 0; copy--) {
      if (copy === copies.length - 1) horizons[copy].fill(-Infinity);
      else handDown(horizons[copy + 1], windows[copy + 1], horizons[copy], windows[copy]);
      for (const step of copy === 0 ? NEAR_STEPS : FAR_STEPS) {
        const distance = step * cellOf(copies[copy].lattice);
        if (step === 1 || distance <= radius * (1 + 1e-6))
          lookOut(copies[copy], windows[copy], horizons[copy], angle, distance);
      }
    }
    const [tangents] = horizons;
    for (let index = 0; index < hidden.length; index++)
      hidden[index] += tangents[index] / Math.sqrt(1 + tangents[index] ** 2);
  }
  return hidden.map((sum) => Math.max(sum / DIRECTIONS, 0));
}

const occlude = blockStage(
  'occlusion.measure',
  ({ window }, inputs: { copies: readonly Samples[] }, radius: number) => ({
    value: occlusionIn(window, inputs.copies, radius),
  }),
);

export const occlusionStages = [occlude, halveLayer];

/**
 * The share of the sky that ground within `radius` metres hides, as `value`: 0 on a plane of any slope and on a ridge,
 * and 0.5 at the bottom of a pit with 30° walls. An ambient-occlusion map is 1 minus this. List `occlusionStages`.
 */
export function occlusionLayer(plan: Planner, input: Field, radius: number): Field {
  const source = layerAs(input, 'height');
  const reach = Math.min(radius, diagonalOf(input.lattice));
  return plan.perLevel(infoOf(source), (level) => {
    const fields = [source.atLevel(level)];
    const coarser = doublingsWithin(cellOf(fields[0].lattice) * FAR_STEPS[0], reach);
    while (fields.length <= coarser) fields.push(halve(plan, fields[fields.length - 1], 1, 'crisp', 'extend'));
    const copies = fields.map((field) => gather(field, MARGIN, 'extend'));
    return plan.blocks(occlude, { like: fields[0], writes: VALUE, inputs: { copies }, args: reach });
  });
}
