/** Drainage and roads need all of the ground at once. They see it at a working level, and act on it block by block. */
import { layerOf } from '../../graph-runtime/data/field.ts';
import {
  type Lattice,
  latticeAtLevel,
  sampleCount,
  wholeWindow,
  windowBounds,
  xAt,
  zAt,
} from '../../graph-runtime/data/lattice.ts';
import type { Vector2 } from '../../graph-runtime/data/vector.ts';
import { param } from '../../graph-runtime/node/param.ts';
import type { Field, Planner } from '../../graph-runtime/node/plan.ts';
import type { FieldReader } from '../../graph-runtime/node/stage.ts';

/** What a whole stage holds for each sample, its input included, and the most samples that are worth waiting for. */
const BYTES_PER_SAMPLE = 30;
const MOST_SAMPLES = 8193 ** 2;
/** Kernels address 4 GiB, and keep some of it for their queues. */
const MOST_BYTES = 3 * 2 ** 30;

export const workingSpacing = param.optional(
  param.length({
    default: 8,
    above: 0,
    soft: [1, 64],
    section: 'Large worlds',
    help: 'The spacing at which the whole field is studied: its own, doubled as often as fits in this. Unset, it is its own.',
  }),
);

const spacingAt = (lattice: Lattice, level: number): number =>
  Math.max(lattice.spacingX, lattice.spacingZ) * 2 ** level;

/** The level that `spacing` asks for. One with too many samples is refused, with the spacing that would fit. */
export function workingLevel(plan: Planner, { lattice }: Field, spacing: number | null, bytes = BYTES_PER_SAMPLE) {
  const longest = Math.max(lattice.columns, lattice.rows) - 1;
  let level = 0;
  while (spacingAt(lattice, level + 1) <= (spacing ?? 0) * (1 + 1e-9) && 2 ** (level + 1) <= longest) level++;
  const ceiling = Math.min(MOST_SAMPLES, MOST_BYTES / bytes);
  const most = Math.min(ceiling, plan.memory / bytes);
  let fitting = level;
  while (sampleCount(latticeAtLevel(lattice, fitting)) > most && 2 ** fitting < longest) fitting++;
  if (fitting > level) {
    const { columns, rows } = latticeAtLevel(lattice, level);
    const needed = Math.ceil((columns * rows * bytes) / 2 ** 20);
    const otherwise = columns * rows <= ceiling ? `, or raise the memory budget to ${needed} MiB` : '';
    throw new Error(
      `This needs the whole field at once, and ${columns} x ${rows} samples are too many. ` +
        `Set workingSpacing to ${Math.ceil(spacingAt(lattice, fitting) * 1000) / 1000} or more${otherwise}.`,
    );
  }
  if (level > 0) plan.inform('working spacing', spacingAt(lattice, level));
  return level;
}

/** The ground, and any water that is already on it. */
export const withWater = (field: Field): Field =>
  field.select(['height', 'water'].filter((layer) => field.layers.includes(layer)));

export interface Surface {
  /** Of the water where there is some, and otherwise of the ground. */
  readonly heights: Float32Array;
  readonly wet?: Uint8Array;
}

/** Arrays of the right length are taken from `spares` and written over. */
export async function readSurface(field: FieldReader, spares?: Float32Array[]): Promise<Surface> {
  const samples = await field.read(wholeWindow(field.lattice), undefined, undefined, spares);
  const [heights, depths] = [layerOf(samples, 'height'), samples.layers.get('water')];
  if (!depths) return { heights };
  const wet = new Uint8Array(heights.length);
  for (let sample = 0; sample < heights.length; sample++) {
    if (depths[sample] <= 0) continue;
    wet[sample] = 1;
    heights[sample] += depths[sample];
  }
  return { heights, wet };
}

export const figure = (value: number): number => Number(value.toFixed(2));

export const placeName = ([x, z]: Vector2): string => `x = ${figure(x)}, z = ${figure(z)}`;

/** The sample nearest to a place. `what` names the place in the error for one that is off the field. */
export function sampleNearest(lattice: Lattice, place: Vector2, what: string): number {
  const column = Math.round((place[0] - lattice.originX) / lattice.spacingX);
  const row = Math.round((place[1] - lattice.originZ) / lattice.spacingZ);
  if (column >= 0 && column < lattice.columns && row >= 0 && row < lattice.rows) return row * lattice.columns + column;
  const { min, max } = windowBounds(lattice);
  throw new Error(
    `${what} is at ${placeName(place)}, off the field. Move it to within x = ${figure(min[0])} to ${figure(max[0])} ` +
      `and z = ${figure(min[2])} to ${figure(max[2])}.`,
  );
}

export function placeOf(lattice: Lattice, sample: number): Vector2 {
  return [xAt(lattice, sample % lattice.columns), zAt(lattice, Math.floor(sample / lattice.columns))];
}
