// What every node must do. A family's `conformance.ts` gives other inputs or parameters to the nodes that need them.
import { describe, expect, test } from 'vitest';
import { registry } from '../../engine/registry.ts';
import { hashValue } from '../../graph-runtime/cache/hash.ts';
import { createGeometry, FACE, fromPrimitives, OPEN_CURVE } from '../../graph-runtime/data/geometry.ts';
import { centredLattice } from '../../graph-runtime/data/lattice.ts';
import { readNamedParam } from '../../graph-runtime/node/readParam.ts';
import { cookGraph, fieldOf, graphAround, samplesOn, testRuntime } from '../support/cook.ts';

const fixtures = Object.assign(
  {},
  ...Object.values(import.meta.glob('./*/conformance.ts', { eager: true, import: 'default' })),
);

const ground = (x, z) => 40 * Math.sin(x / 70) * Math.cos(z / 90) + 0.1 * x + 6 * Math.sin((x + 2 * z) / 23);
const standard = {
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
function inputSets({ inputs }, given = {}) {
  const ports = Object.entries(inputs);
  const firstKinds = ports.length === 0 || given[ports[0][0]] ? [undefined] : ports[0][1].kinds;
  return firstKinds.map((firstKind) => {
    const wired = ports
      .filter(([, port], index) => index === 0 || !port.optional)
      .map(([name, { kinds, many }]) => {
        const value = standard[kinds.includes(firstKind) ? firstKind : kinds[0]];
        return [name, many ? [value] : value];
      });
    return { ...Object.fromEntries(wired), ...given };
  });
}

function emptied(value) {
  if (Array.isArray(value)) return value.map(emptied);
  if (value.kind === 'geometry') return createGeometry();
  return samplesOn(value.lattice, Object.fromEntries([...value.layers.keys()].map((name) => [name, () => 0])));
}

const passThrough = { nodes: { in: { type: 'input' }, out: { type: 'output', inputs: { in: 'in' } } } };
const PROGRAMMING_FAULT =
  /undefined|NaN|Infinity|is not a function|is not iterable|out of bounds|Invalid (typed )?array/;

describe.each(registry.types.map((type) => [type.type, type]))('%s', (name, type) => {
  const fixture = fixtures[name] ?? {};
  const around = (inputs) =>
    graphAround(name, fixture.params, inputs, fixture.graph ?? (type.nested && !type.graph ? passThrough : undefined));

  test('explains itself, and its defaults are valid', () => {
    expect(type.summary).toMatch(/^\p{Lu}.*\.$/u);
    for (const [param, spec] of Object.entries(type.params)) {
      expect(spec.help, param).toMatch(/\S.*[.)]$/s);
      expect(() => readNamedParam(param, spec, undefined)).not.toThrow();
      for (const other of Object.keys(spec.showIf ?? {})) expect(type.params).toHaveProperty([other]);
    }
  });

  // An `input` node means something only inside another node, and is cooked in each of those.
  if (name === 'input') return;

  test('gives the same bytes twice, for any block size and thread count, and leaves its inputs alone', async () => {
    for (const inputs of inputSets(type, fixture.inputs)) {
      const { graph, nodes } = around(inputs);
      for (const output of Object.keys(type.outputs)) {
        const runtime = testRuntime({ nodes, blockSize: 1024 });
        const cookSources = () => Promise.all(nodes.map((source) => cookGraph(graph, source.type, { runtime })));
        const before = hashValue(await cookSources());
        // The runtime itself refuses a result that is not finite.
        const whole = await cookGraph(graph, `node.${output}`, { runtime });
        expect(hashValue(await cookSources()), 'inputs').toBe(before);
        const wide = whole.lattice?.columns > 200;
        for (const [blockSize, lanes] of [
          [wide ? 100 : 16, 1],
          [wide ? 256 : 28, 3],
        ]) {
          const blocked = await cookGraph(graph, `node.${output}`, { nodes, blockSize, lanes });
          expect(hashValue(blocked), `${output} in blocks of ${blockSize}`).toBe(hashValue(whole));
        }
        if (whole.lattice) await cookGraph(graph, `node.${output}`, { runtime, level: 2 });
      }
    }
  });

  test('takes empty input, or refuses it in words', async () => {
    for (const inputs of inputSets(type, fixture.inputs)) {
      const { graph, nodes } = around(
        Object.fromEntries(Object.entries(inputs).map(([port, value]) => [port, emptied(value)])),
      );
      const message = await cookGraph(graph, 'node', { nodes }).then(
        () => '',
        (error) => error.message,
      );
      expect(message).not.toMatch(PROGRAMMING_FAULT);
    }
  });
});
