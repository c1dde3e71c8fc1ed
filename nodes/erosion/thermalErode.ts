import { layerOf, type Samples } from '../../graph-runtime/data/field.ts';
import { type Lattice, levelThatFits } from '../../graph-runtime/data/lattice.ts';
import type { Bounds } from '../../graph-runtime/data/vector.ts';
import { radians, tan } from '../../graph-runtime/maths/elementary.ts';
import { defineNode } from '../../graph-runtime/node/defineNode.ts';
import { param } from '../../graph-runtime/node/param.ts';
import type { Field } from '../../graph-runtime/node/plan.ts';
import { port } from '../../graph-runtime/node/port.ts';
import { blockStage } from '../../graph-runtime/node/stage.ts';
import { conditionLayer, hardnessPort, planConditions, readConditions } from './conditions.ts';
import { finerFlux, REPOSE_REACH, settle } from './repose.ts';

/** How many samples one level's steps can settle a slope over. */
const SETTLED_SAMPLES = 12;
/** Keeps the hardest rock's limit finite. */
const LEAST_SOFTNESS = 1e-6;

const settleLevel = blockStage<{ in: Samples; conditions: Samples; coarse: Samples | undefined }, { slope: number }>(
  'thermalErode.settle',
  (_block, { in: ground, conditions, coarse }, { slope }) => {
    const { lattice, window } = ground;
    const softness = layerOf(conditions, 'softness');
    const limits = new Float32Array(softness.length);
    for (let sample = 0; sample < limits.length; sample++) limits[sample] = slope / (softness[sample] + LEAST_SOFTNESS);
    const flux = coarse && { east: layerOf(coarse, 'east'), south: layerOf(coarse, 'south') };
    const guess = flux && finerFlux(flux, coarse.window, window);
    return { ...settle({ lattice, window, height: layerOf(ground, 'height'), limits }, guess) };
  },
);

const layDebris = blockStage<{ in: Samples; settled: Samples }, { amount: number }>(
  'thermalErode.debris',
  (_block, inputs, { amount }) => {
    const before = layerOf(inputs.in, 'height');
    const settled = layerOf(inputs.settled, 'height');
    const height = new Float32Array(before.length);
    const debris = inputs.in.layers.get('debris')?.slice() ?? new Float32Array(before.length);
    for (let sample = 0; sample < height.length; sample++) {
      const change = (settled[sample] - before[sample]) * amount;
      height[sample] = before[sample] + change;
      debris[sample] = Math.max(0, debris[sample] + change);
    }
    return { height, debris };
  },
);

function coarsestLevel(lattice: Lattice, runout: number): number {
  const last = levelThatFits(lattice, SETTLED_SAMPLES + 1);
  let level = 0;
  while (level < last && Math.min(lattice.spacingX, lattice.spacingZ) * 2 ** level * SETTLED_SAMPLES < runout) level++;
  return level;
}

export const thermalErode = defineNode({
  type: 'thermalErode',
  summary: 'Lets steep slopes slump to an angle of repose, and heaps what falls at their feet.',
  help: 'No material is made or lost, and none leaves the field. The depth of what has fallen is added to `debris`.',
  keywords: ['talus', 'scree', 'slump', 'repose', 'erosion', 'weathering'],
  inputs: { in: port.heightField(), mask: port.mask(), hardness: hardnessPort },
  outputs: { out: port.heightField() },
  params: {
    angle: param.angle({ default: 35, min: 0, max: 89, soft: [15, 60], help: 'The steepest slope that is left.' }),
    amount: param.fraction({
      default: 1,
      help: 'How far the ground goes towards rest. Below 1, some of each cliff still stands.',
    }),
    runout: param.length({
      default: 1000,
      above: 0,
      soft: [20, 4000],
      help: 'The longest slope that settles fully. A shorter one also keeps the effect of an edit upstream nearer to it.',
    }),
    hardnessLayer: conditionLayer('hardness'),
  },
  stages: [readConditions, settleLevel, layDebris],
  plan({ in: input, hardness }, { angle, amount, runout, hardnessLayer }, plan) {
    const conditions = planConditions(plan, input, { field: hardness, layer: hardnessLayer });
    const coarsest = coarsestLevel(input.lattice, runout);
    const around = { margin: REPOSE_REACH, outside: 'clamp' } as const;
    const beneath = { layers: ['east', 'south'], from: (block: Bounds) => block, margin: REPOSE_REACH / 2 + 2 };

    function planLevel(level: number): Field {
      const ground = input.atLevel(level);
      const inputs = {
        in: { ...around, field: ground, layers: ['height'] },
        conditions: { ...around, field: conditions.atLevel(level), layers: ['softness'] },
        coarse: level < coarsest ? { ...beneath, field: planLevel(level + 1), outside: around.outside } : undefined,
      };
      const args = { slope: tan(radians(angle)) };
      return plan.blocks(settleLevel, {
        like: ground,
        writes: ['height', 'east', 'south'],
        inputs,
        args,
        costly: true,
      });
    }
    const { kind, lattice, georeference } = input;
    const settled = plan.perLevel({ kind, lattice, georeference, layers: ['height'] }, (level) =>
      planLevel(level).select(['height']),
    );
    const writes = ['height', 'debris'];
    const inputs = {
      in: { field: input, layers: writes.filter((name) => input.layers.includes(name)) },
      settled: { field: settled },
    };
    return { out: plan.masked(input, plan.blocks(layDebris, { like: input, writes, inputs, args: { amount } })) };
  },
});
