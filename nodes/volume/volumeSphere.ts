import { defineNode } from '../../graph-runtime/node/defineNode.ts';
import { param } from '../../graph-runtime/node/param.ts';
import { port } from '../../graph-runtime/node/port.ts';
import { booleanParams, combiningOf } from './booleans.ts';
import { solidStages, withSolid } from './solids.ts';

export const volumeSphere = defineNode({
  type: 'volumeSphere',
  summary: 'Adds a ball of rock to a volume, or cuts one out.',
  keywords: ['ball', 'planet', 'chamber', 'sdf'],
  inputs: { in: port.volume() },
  outputs: { out: port.volume() },
  params: {
    centre: param.vector3({ default: [0, 0, 0], soft: [-200, 200], unit: 'metres', help: 'Where its middle lies.' }),
    radius: param.length({ default: 40, above: 0, soft: [1, 200], help: 'From the middle to the surface.' }),
    ...booleanParams('union'),
  },
  handles: [{ kind: 'position', position: 'centre' }],
  stages: solidStages,
  plan({ in: input }, params, plan) {
    const { centre, radius } = params;
    const solid = { from: centre, to: centre, radius, endRadius: radius };
    return { out: withSolid(plan, input, solid, combiningOf(params, input.lattice)) };
  },
});
