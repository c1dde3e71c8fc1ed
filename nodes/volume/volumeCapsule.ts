import { defineNode } from '../../graph-runtime/node/defineNode.ts';
import { param } from '../../graph-runtime/node/param.ts';
import { port } from '../../graph-runtime/node/port.ts';
import { booleanParams, combiningOf } from './booleans.ts';
import { solidStages, withSolid } from './solids.ts';

export const volumeCapsule = defineNode({
  type: 'volumeCapsule',
  summary: 'Adds a rod of rock with round ends to a volume, or cuts one out.',
  keywords: ['cylinder', 'pillar', 'shaft', 'cone', 'sdf'],
  inputs: { in: port.volume() },
  outputs: { out: port.volume() },
  params: {
    from: param.vector3({ default: [0, -30, 0], soft: [-200, 200], unit: 'metres', help: 'The middle of one end.' }),
    to: param.vector3({ default: [0, 30, 0], soft: [-200, 200], unit: 'metres', help: 'The middle of the other.' }),
    radius: param.length({ default: 12, above: 0, soft: [1, 100], help: 'Half its thickness.' }),
    endRadius: param.optional(
      param.length({ default: 6, min: 0, soft: [0, 100], help: 'The radius at `to`, for one that tapers.' }),
    ),
    ...booleanParams('union'),
  },
  handles: [
    { kind: 'position', position: 'from' },
    { kind: 'position', position: 'to' },
  ],
  stages: solidStages,
  plan({ in: input }, params, plan) {
    const { from, to, radius, endRadius } = params;
    const solid = { from, to, radius, endRadius: endRadius ?? radius };
    return { out: withSolid(plan, input, solid, combiningOf(params, input.lattice)) };
  },
});
