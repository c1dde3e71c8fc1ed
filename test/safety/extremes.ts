/** The far ends of what each parameter of a node accepts. */

import { fixtureOf, graphFor, ground, inputSets, standard } from '../nodes/standardInputs.ts';
import { fieldOf } from '../support/cook.ts';

const small = { ...standard, heightField: fieldOf(14, 12, 32, { height: ground, mask: (x) => Number(x > 0) }) };

/** For a longer search: values that are huge yet may be within the limits, and every value on every kind of input. */
export const THOROUGH = process.env.TALUS_FUZZ_RUNS !== undefined;
const FLOATS = [-1e30, 0, 1e-30, 1e30, ...(THOROUGH ? [1e-4, 1e9] : [])];

function numbersFor({ kind, min = -Infinity, above = -Infinity, max = Infinity }) {
  const wanted = kind === 'int' ? [-1e15, 0, 1e15] : FLOATS;
  return [...new Set(wanted.map((value) => Math.min(Math.max(value, min), max)))].filter((value) => value > above);
}

function extremesOf(spec, usual) {
  const filled = (count) => numbersFor(spec).map((value) => Array(count).fill(value));
  switch (spec.kind) {
    case 'float':
    case 'int':
    case 'spacing':
      return numbersFor(spec);
    case 'vector':
      return filled(spec.components.length);
    case 'outputFile':
      return spec.extensions.map((extension) => `a${extension}`);
    case 'toggle':
      return [!usual];
    case 'choice':
      return spec.options.filter((option) => option !== usual);
    case 'text':
    case 'name':
    case 'code':
      return ['', '__proto__'];
    case 'ramp':
      return [[Array(spec.colours ? 4 : 2).fill(0)], [0, 0].map(() => Array(spec.colours ? 4 : 2).fill(1e9))];
    case 'rows': {
      const row = (value) => spec.components.map(() => value);
      return [[], [row(0)], [row(0), row(0), row(0)], [row(-1e9), row(1e9)]];
    }
    case 'list': {
      const record = usual?.[0] ?? {};
      const changed = Object.entries(spec.item).flatMap(([name, field]) =>
        extremesOf(field, record[name] ?? field.default).map((value) => [{ ...record, [name]: value }]),
      );
      return [[], ...changed];
    }
    default:
      return [];
  }
}

/** One parameter at a time, with the choices that bring it into use, on each kind of input in turn. */
export function extremeCases(type) {
  const fixture = fixtureOf(type);
  const settings = Object.entries(type.params).flatMap(([name, spec]) => {
    const shown = Object.entries(spec.showIf ?? {}).map(([other, values]) => [other, values[0]]);
    const values = extremesOf(spec, fixture.params?.[name] ?? spec.default);
    return values.map((value) => ({ ...Object.fromEntries(shown), [name]: value }));
  });
  return inputSets(type, fixture.inputs, small).flatMap((inputs, kind, kinds) => {
    const { graph, nodes } = graphFor(type, inputs);
    const { node } = graph.nodes;
    const share = settings.filter((_, index) => THOROUGH || index % kinds.length === kind);
    return share.map((params) => ({
      label: JSON.stringify(params),
      nodes,
      graph: { nodes: { ...graph.nodes, node: { ...node, params: { ...node.params, ...params } } } },
    }));
  });
}

/** Cooks every output, of a field one corner, and writes any files. Gives the error's message, or nothing. */
export async function refusalOf(runtime, type, graph, folder) {
  const cook = runtime.open(graph, { folder });
  try {
    for (const output of Object.keys(type.outputs)) {
      const result = await cook.result(`node.${output}`);
      const [columns, rows, slices] = ['columns', 'rows', 'slices'].map((axis) => Math.min(result.lattice?.[axis], 16));
      await (result.kind === 'geometry'
        ? result.read()
        : result.read({ window: { column: 0, row: 0, slice: 0, columns, rows, slices } }));
    }
    return (type.writesFiles && (await cook.run(['node'])).nodes.node.error) || '';
  } catch (error) {
    return error.message;
  } finally {
    cook.close();
  }
}
