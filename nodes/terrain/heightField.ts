import { centredLattice, samplesAlong } from '../../graph-runtime/data/lattice.ts';
import { defineNode } from '../../graph-runtime/node/defineNode.ts';
import { param } from '../../graph-runtime/node/param.ts';
import { port } from '../../graph-runtime/node/port.ts';
import { blockStage } from '../../graph-runtime/node/stage.ts';

const flat = blockStage<object, null>('heightField', () => ({ height: 0 }));

export const heightField = defineNode({
  type: 'heightField',
  summary: 'Makes flat ground at height 0, where a terrain starts.',
  help: 'Other nodes work in metres, so the spacing can be changed at any time: the same terrain gains or loses detail.',
  keywords: ['terrain', 'ground', 'landscape', 'heightmap'],
  inputs: {},
  outputs: { out: port.heightField() },
  params: {
    size: param.vector2({
      default: [4096, 4096],
      above: 0,
      soft: [100, 20000],
      unit: 'metres',
      help: 'West to east, and north to south. It rounds up to whole cells.',
    }),
    spacing: param.spacing({ default: 4, soft: [0.5, 32], help: 'The distance between samples.' }),
    centre: param.vector2({
      default: [0, 0],
      soft: [-10000, 10000],
      unit: 'metres',
      help: 'Where the middle of the field lies.',
    }),
  },
  handles: [{ kind: 'position', position: 'centre' }],
  stages: [flat],
  plan(_inputs, { size, spacing, centre }, plan) {
    const [columns, rows] = size.map((side, axis) => samplesAlong(side, spacing[axis]));
    const lattice = centredLattice(columns, rows, spacing, centre);
    return {
      out: plan.blocks(flat, {
        like: { kind: 'heightField', lattice },
        writes: ['height'],
        inputs: {},
        args: null,
        uniform: true,
      }),
    };
  },
});
