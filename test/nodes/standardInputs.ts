/** Inputs and parameters on which any node can be cooked. A family's `conformance.ts` gives others where needed. */
import { FACE, fromPrimitives, OPEN_CURVE } from '../../graph-runtime/data/geometry.ts';
import { centredLattice } from '../../graph-runtime/data/lattice.ts';
import { fieldOf, graphAround, samplesOn } from '../support/cook.ts';

const fixtures = Object.assign(
  {},
  ...Object.values(import.meta.glob('./*/conformance.ts', { eager: true, import: 'default' })),
);

export const ground = (x, z) => 40 * Math.sin(x / 70) * Math.cos(z / 90) + 0.1 * x + 6 * Math.sin((x + 2 * z) / 23);
export const standard = {
  geometry: fromPrimitives(
    [-150, 0, -100, -40, 5, 20, 60, 12, -30, 160, 8, 110, -200, -9, -200, -200, -9, 200, 200, -3, 200, 200, -3, -200],
    [
      [0, 1, 2, 3],
      [4, 5, 6, 7],
    ],
    [OPEN_CURVE, FACE],
  ),
  heightField: fieldOf(53, 45, 8, { height: ground, mask: (x) => Math.min(Math.max(0.5 + x / 200, 0), 1) }),
  volume: samplesOn(
    { ...centredLattice(15, 13, [8, 8]), slices: 11, spacingY: 8, originY: -40 },
    { density: (x, z, y) => Math.hypot(x, y, z) - 30 },
  ),
};

/** One set of inputs for each kind of data that the first port takes. */
export function inputSets({ inputs }, given = {}, values = standard) {
  const ports = Object.entries(inputs);
  const firstKinds = ports.length === 0 || given[ports[0][0]] ? [undefined] : ports[0][1].kinds;
  return firstKinds.map((firstKind) => {
    const wired = ports
      .filter(([, port], index) => index === 0 || !port.optional)
      .map(([name, { kinds, many }]) => {
        const value = values[kinds.includes(firstKind) ? firstKind : kinds[0]];
        return [name, many ? [value] : value];
      });
    return { ...Object.fromEntries(wired), ...given };
  });
}

const passThrough = { nodes: { in: { type: 'input' }, out: { type: 'output', inputs: { in: 'in' } } } };

export const fixtureOf = ({ type }) => fixtures[type] ?? {};

export function graphFor(type, inputs, params = {}) {
  const fixture = fixtureOf(type);
  const inner = fixture.graph ?? (type.nested && !type.graph ? passThrough : undefined);
  return graphAround(type.type, { ...fixture.params, ...params }, inputs, inner);
}
