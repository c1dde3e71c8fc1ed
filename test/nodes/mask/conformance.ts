import { CLOSED_CURVE, fromPrimitives } from '../../../graph-runtime/data/geometry.ts';
import { fieldOf } from '../../support/cook.ts';

const drained = fieldOf(53, 45, 8, { height: (x) => x / 9, flow: (x, z) => (x * z) ** 2 / 1000 });
const outline = fromPrimitives([-300, 0, -90, 20, 0, -150, -10, 0, 3, 150, 0, 120], [[0, 1, 2, 3]], CLOSED_CURVE);
const strokes = [
  {
    points: [
      [-150, -90],
      [0, 10],
      [120, -40],
    ],
    radius: 50,
    strength: 0.6,
  },
  { points: [[0, 0]], radius: 30, erase: true },
];

export default {
  maskByHeight: { params: { min: 10, falloff: 20 } },
  maskByAspect: { params: { smoothing: 150 } },
  maskByFlow: { inputs: { in: drained } },
  maskInside: { inputs: { curves: outline } },
  growMask: { params: { distance: -50 } },
  combineMasks: { params: { otherLayer: 'height', combine: 'multiply' } },
  paint: { params: { strokes } },
};
