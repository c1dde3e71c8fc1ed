import { centredLattice, type Lattice, samplesAlong } from '../../graph-runtime/data/lattice.ts';
import type { Vector2 } from '../../graph-runtime/data/vector.ts';
import { defineNode } from '../../graph-runtime/node/defineNode.ts';
import { param } from '../../graph-runtime/node/param.ts';
import { port } from '../../graph-runtime/node/port.ts';
import { placeField, placementStages } from './placement.ts';

const sizeOf = (lattice: Lattice): Vector2 => [
  (lattice.columns - 1) * lattice.spacingX,
  (lattice.rows - 1) * lattice.spacingZ,
];

/** The same ground in `columns` by `rows` samples. */
export function withCounts(lattice: Lattice, columns: number, rows: number): Lattice {
  const [width, depth] = sizeOf(lattice);
  const centred = centredLattice(columns, rows, [width / (columns - 1), depth / (rows - 1)]);
  return { ...centred, originX: lattice.originX, originZ: lattice.originZ };
}

/** The same ground, in cells no larger than `spacing`. */
export function withSpacing(lattice: Lattice, spacing: Vector2): Lattice {
  const [width, depth] = sizeOf(lattice);
  return withCounts(lattice, samplesAlong(width, spacing[0]), samplesAlong(depth, spacing[1]));
}

export const resampleField = defineNode({
  type: 'resampleField',
  summary: 'Changes the resolution of a height field, and keeps its size.',
  help: 'Going coarser, it averages the samples that it drops, so fine detail does not turn into speckle.',
  keywords: ['resolution', 'upsample', 'downsample', 'upres', 'spacing'],
  inputs: { in: port.heightField() },
  outputs: { out: port.heightField() },
  params: {
    by: param.choice({ default: 'spacing', options: ['spacing', 'samples'], help: 'How the resolution is given.' }),
    spacing: param.spacing({
      default: 4,
      soft: [0.25, 50],
      showIf: { by: ['spacing'] },
      help: 'The distance between samples. It shrinks a little if the size is not a whole number of cells.',
    }),
    samples: param.vector2({
      default: [1025, 1025],
      min: 2,
      soft: [2, 8193],
      showIf: { by: ['samples'] },
      help: 'The number of columns and of rows, as an engine asks for them.',
    }),
    filter: param.choice({
      default: 'smooth',
      options: ['smooth', 'linear', 'nearest'],
      help: '`smooth` is cubic for heights and linear for other layers. `nearest` never mixes values, which suits ids.',
    }),
  },
  stages: placementStages,
  plan({ in: input }, { by, spacing, samples, filter }, plan) {
    const [columns, rows] = samples.map(Math.round);
    const lattice = by === 'spacing' ? withSpacing(input.lattice, spacing) : withCounts(input.lattice, columns, rows);
    return { out: placeField(plan, input, lattice, filter === 'smooth' ? {} : { interpolation: filter }) };
  },
});
