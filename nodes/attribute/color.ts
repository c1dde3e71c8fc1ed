import { writeColours } from '../../algorithms/attribute/colours.ts';
import { selectElements } from '../../algorithms/attribute/elements.ts';
import { COLOUR_LAYERS } from '../../graph-runtime/data/field.ts';
import { countOf } from '../../graph-runtime/data/geometry.ts';
import { clamp } from '../../graph-runtime/maths/interpolate.ts';
import { random } from '../../graph-runtime/maths/random.ts';
import type { Vector3 } from '../../graph-runtime/maths/vector.ts';
import { defineNode } from '../../graph-runtime/node/defineNode.ts';
import { param } from '../../graph-runtime/node/param.ts';
import { type Field, isField } from '../../graph-runtime/node/plan.ts';
import { port } from '../../graph-runtime/node/port.ts';
import { blockStage } from '../../graph-runtime/node/stage.ts';
import { copiesByDomain, groupParam } from '../common/elementParams.ts';

const UNPAINTED: Vector3 = [0.5, 0.5, 0.5];

const fillColour = blockStage('color.fill', (_block, _inputs: object, [red, green, blue]: Vector3) => ({
  red,
  green,
  blue,
}));

export const color = defineNode({
  type: 'color',
  summary: 'Colours geometry, or the masked part of a height field.',
  help: 'Geometry gets the attribute `Cd`, and a field the layers `red`, `green` and `blue`.',
  keywords: ['colour', 'tint', 'Cd'],
  inputs: { in: port.geometryOrHeightField(), mask: port.mask() },
  outputs: { out: port.sameAs('in') },
  copies: copiesByDomain,
  params: {
    colour: param.colour({ default: [0.8, 0.3, 0.1], help: 'The colour.' }),
    domain: param.choice({
      default: 'point',
      options: ['point', 'primitive', 'corner'],
      help: 'Colours on points blend across a face; those on primitives are flat.',
    }),
    group: groupParam('The elements to colour', { from: 'domain' }),
    variation: param.fraction({ default: 0, help: 'How much the brightness differs at random between elements.' }),
    seed: param.seed(),
  },
  stages: [fillColour],
  plan({ in: input, mask }, { colour }, plan) {
    if (!isField(input)) {
      if (mask) throw new Error('A mask works on a height field. For geometry, use the group.');
      return undefined;
    }
    const filled = (args: Vector3): Field =>
      plan.blocks(fillColour, { like: input, writes: COLOUR_LAYERS, inputs: {}, args, uniform: true });
    const missing = COLOUR_LAYERS.filter((layer) => !input.layers.includes(layer));
    const before = missing.length > 0 ? input.withLayers(filled(UNPAINTED).select(missing)) : input;
    return { out: plan.masked(before, filled(colour)) };
  },
  cook({ in: geometry }, { colour, domain, group, variation, seed }) {
    const values = new Float32Array(countOf(geometry, domain) * 3).map((_, index) => {
      const brightness = 1 + variation * (2 * random(seed, Math.floor(index / 3)) - 1);
      return clamp(colour[index % 3] * brightness, 0, 1);
    });
    return { out: writeColours(geometry, domain, values, selectElements(geometry, domain, group)) };
  },
});
