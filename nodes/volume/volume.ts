import { DENSITY } from '../../graph-runtime/data/field.ts';
import { type Lattice, sampleCount, samplesAlong } from '../../graph-runtime/data/lattice.ts';
import { checkLimit, limits } from '../../graph-runtime/limits.ts';
import type { Bounds, Vector3 } from '../../graph-runtime/maths/vector.ts';
import { defineNode } from '../../graph-runtime/node/defineNode.ts';
import { param } from '../../graph-runtime/node/param.ts';
import type { Field, Planner } from '../../graph-runtime/node/plan.ts';
import { port } from '../../graph-runtime/node/port.ts';
import { blockStage } from '../../graph-runtime/node/stage.ts';

/** Further than any band that a later node would keep. */
const FAR_FROM_ROCK = 1e6;

export const air = blockStage('volume.air', (_block, _inputs: object, _args: null) => ({ [DENSITY]: FAR_FROM_ROCK }));

export function volumeLattice(size: Vector3, spacing: number, centre: Vector3): Lattice {
  const counts = size.map((side) => samplesAlong(side, spacing));
  const [originX, originY, originZ] = counts.map((count, axis) => centre[axis] - ((count - 1) * spacing) / 2);
  const extent = { columns: counts[0], slices: counts[1], rows: counts[2] };
  checkLimit(sampleCount(extent), limits.fieldSamples, 'samples', 'Raise the spacing or reduce the size.');
  return { originX, originY, originZ, spacingX: spacing, spacingY: spacing, spacingZ: spacing, ...extent };
}

/** Covers `bounds` with samples at whole multiples of the spacing, so that they stay put when the bounds change. */
export function latticeAround({ min, max }: Bounds, spacing: number): Lattice {
  const first = min.map((low) => Math.floor(low / spacing));
  const [columns, slices, rows] = max.map((high, axis) => Math.max(Math.ceil(high / spacing) - first[axis], 1) + 1);
  checkLimit(columns * rows * slices, limits.fieldSamples, 'samples', 'Raise the spacing or reduce the size.');
  const [originX, originY, originZ] = first.map((index) => index * spacing);
  return { originX, originY, originZ, spacingX: spacing, spacingY: spacing, spacingZ: spacing, columns, rows, slices };
}

export function emptyVolume(plan: Planner, lattice: Lattice): Field {
  return plan.blocks(air, {
    like: { kind: 'volume', lattice },
    writes: [DENSITY],
    inputs: {},
    args: null,
    uniform: true,
  });
}

export const volume = defineNode({
  type: 'volume',
  summary: 'Makes a box of air, for shapes to fill with rock.',
  help: 'Its layer `density` is negative in rock and positive in air.',
  keywords: ['voxel', 'sdf', 'vdb', 'cave', 'planet', '3d'],
  inputs: {},
  outputs: { out: port.volume() },
  params: {
    size: param.vector3({
      default: [128, 128, 128],
      above: 0,
      soft: [10, 1000],
      unit: 'metres',
      help: 'Along X, Y and Z. It rounds up to whole cells.',
    }),
    spacing: param.length({ default: 1, above: 0, soft: [0.25, 8], help: 'The distance between samples.' }),
    centre: param.vector3({ default: [0, 0, 0], soft: [-1000, 1000], unit: 'metres', help: 'Where its middle lies.' }),
  },
  handles: [{ kind: 'position', position: 'centre' }],
  stages: [air],
  plan: (_inputs, { size, spacing, centre }, plan) => ({
    out: emptyVolume(plan, volumeLattice(size, spacing, centre)),
  }),
});
