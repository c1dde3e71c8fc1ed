import { withAttribute } from '../../../graph-runtime/data/geometry.ts';
import { waypoints } from './roads.ts';

const places = waypoints([
  [-150, -100],
  [-40, 20],
  [160, 110],
]);
const marked = withAttribute(places, 'point', 'bridge', { type: 'int', values: Int32Array.of(1, 1, 0) });

export default {
  findRoad: { params: { maxGrade: 25 }, inputs: { through: places } },
  roadNetwork: { params: { maxGrade: 25 }, inputs: { places } },
  bridges: { inputs: { in: marked } },
};
