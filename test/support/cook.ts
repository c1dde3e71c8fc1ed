import { spawn, spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { createEngine } from '../../engine/createEngine.ts';
import { createRuntime } from '../../graph-runtime/cook/createRuntime.ts';
import { layerOf } from '../../graph-runtime/data/field.ts';
import { centredLattice, sampleCount, wholeWindow, xAt, yAt, zAt } from '../../graph-runtime/data/lattice.ts';
import { defineNode } from '../../graph-runtime/node/defineNode.ts';
import { port } from '../../graph-runtime/node/port.ts';
import { createRegistry } from '../../graph-runtime/node/registry.ts';
import { stage } from '../../graph-runtime/node/stage.ts';
import { packageRoot } from '../../graph-runtime/packageRoot.ts';
import { inlineThread } from '../../graph-runtime/workers/threads.ts';
import { families } from '../../nodes/index.ts';
import { scratchFolder } from './scratch.ts';

/**
 * A runtime that closes with the test. It cooks from source on this thread, with `nodes` as extra node types; given
 * `threads`, it uses real workers and the built engine instead. `lanes` interleaves jobs as that many threads would.
 * `cache`, `memory` and `blockSize` pass through.
 */
export function testRuntime({ threads, lanes = 1, nodes = [], ...options } = {}) {
  const registry = createRegistry({ ...families, test: nodes });
  const runtime = threads
    ? createEngine({ threads, cache: false, ...options })
    : createRuntime({ registry, startThread: inlineThread(registry), threads: lanes, build: 'test', ...options });
  onTestFinished(() => runtime.close());
  return runtime;
}

const asGraph = (graph) => (graph.nodes && typeof graph.nodes.type !== 'string' ? graph : { nodes: graph });

/**
 * Cooks a graph, or a bare record of nodes, and gives `{ value, report }`: geometry, or the `Samples` of a whole field.
 * The target defaults to the last node. Options: `runtime` (or those of `testRuntime`), `folder`, `steps`, `level`.
 */
export async function cookWithReport(graph, target, { runtime, folder, steps, level, ...options } = {}) {
  const cook = (runtime ?? testRuntime(options)).open(asGraph(graph), { folder, steps });
  try {
    const result = await cook.result(target ?? Object.keys(asGraph(graph).nodes).at(-1));
    const value = await (result.kind === 'geometry' ? result.read() : result.read({ level }));
    return { value, result, report: cook.report() };
  } finally {
    cook.close();
  }
}

export async function cookGraph(graph, target, options) {
  return (await cookWithReport(graph, target, options)).value;
}

/** Runs every node that writes files, and gives the report. */
export function writeGraph(graph, { runtime, folder, out, ...options } = {}) {
  return (runtime ?? testRuntime(options)).open(asGraph(graph), { folder, out }).run();
}

/** Samples to feed a node with. `layers` is a function of (x, z) for the height, or a record of such functions. */
export function fieldOf(columns, rows, spacing, layers) {
  const lattice = centredLattice(columns, rows, Array.isArray(spacing) ? spacing : [spacing, spacing]);
  return samplesOn(lattice, typeof layers === 'function' ? { height: layers } : layers);
}

/** Each layer is a function of (x, z, y). */
export function samplesOn(lattice, layers) {
  const { columns, rows } = lattice;
  const fill = (valueAt) =>
    Float32Array.from({ length: sampleCount(lattice) }, (_, index) => {
      const row = Math.floor(index / columns);
      return valueAt(xAt(lattice, index % columns), zAt(lattice, row % rows), yAt(lattice, Math.floor(row / rows)));
    });
  const filled = Object.entries(layers).map(([name, valueAt]) => [name, fill(valueAt)]);
  return { lattice, window: wholeWindow(lattice), layers: new Map(filled) };
}

export const heightsOf = (samples) => layerOf(samples, 'height');

let sourcesMade = 0;

/** A node type that gives a fixed geometry, or fixed samples as a field. */
export function sourceNode(value) {
  const type = `given${sourcesMade++}`;
  const give = stage(type, () => ({ out: value }));
  return defineNode({
    type,
    summary: 'Gives a fixed value.',
    inputs: {},
    outputs: { out: port.any() },
    params: {},
    stages: [give],
    plan(_inputs, _params, plan) {
      const out = plan.once(give, {}, null).get('out');
      if (value.kind === 'geometry') return { out };
      const { lattice, layers, georeference } = value;
      const kind = lattice.slices > 1 ? 'volume' : 'heightField';
      return { out: plan.fromWhole({ kind, lattice, layers: [...layers.keys()], georeference }, out) };
    },
  });
}

/** A graph of one node called `node`, fed with values (or lists of them), and the node types that this needs. */
export function graphAround(type, params = {}, inputs = {}, graph = undefined) {
  const nodes = [];
  const wire = (value) => (Array.isArray(value) ? value.map(wire) : nodes[nodes.push(sourceNode(value)) - 1].type);
  const wires = Object.fromEntries(Object.entries(inputs).map(([name, value]) => [name, wire(value)]));
  const sources = Object.fromEntries(nodes.map((source) => [source.type, { type: source.type }]));
  return { graph: { nodes: { ...sources, node: { type, params, inputs: wires, ...(graph && { graph }) } } }, nodes };
}

/** Cooks one node on given values. Gives `{ value, warnings, info, report }`; `output` picks another output. */
export async function cookNodeWithReport(type, params, inputs, { output, graph: inner, ...options } = {}) {
  const { graph, nodes } = graphAround(type, params, inputs, inner);
  const cooked = await cookWithReport(graph, output ? `node.${output}` : 'node', { ...options, nodes });
  return { ...cooked, warnings: cooked.report.nodes.node.warnings, info: cooked.report.nodes.node.info };
}

export async function cookNode(type, params, inputs, options) {
  return (await cookNodeWithReport(type, params, inputs, options)).value;
}

/** Runs one node that writes files into `out`, and gives the report. It throws if the node fails. */
export async function writeNode(type, params, inputs, options) {
  const { graph, nodes } = graphAround(type, params, inputs);
  const report = await writeGraph(graph, { ...options, nodes });
  const failure = Object.values(report.nodes).find((node) => node.error);
  if (failure) throw new Error(failure.error);
  return report;
}

export function saveGraph(folder, graph, name = 'graph.talus') {
  writeFileSync(join(folder, name), JSON.stringify({ talus: 1, ...asGraph(graph) }));
  return join(folder, name);
}

export const talusScript = join(packageRoot, 'bin', 'talus.js');

/** Runs the built `talus` command with a home of its own. With `--json`, `report` is what it printed. */
export function runTalus(args, { cwd, env } = {}) {
  const environment = { ...process.env, TALUS_HOME: scratchFolder(), ...env };
  const run = spawnSync(process.execPath, [talusScript, ...args], {
    cwd,
    env: environment,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  return { ...run, report: args.includes('--json') && run.stdout ? JSON.parse(run.stdout) : undefined };
}

/** The names of the nodes whose own code ran. */
export function cookedNodes(report) {
  return Object.keys(report.nodes).filter((name) => report.nodes[name].status === 'cooked');
}

/** Starts the built `talus` command, and kills it when the test ends. `said()` is its standard error so far. */
export function startTalus(args, { env } = {}) {
  const child = spawn(process.execPath, [talusScript, ...args], {
    env: { ...process.env, TALUS_HOME: scratchFolder(), ...env },
  });
  const heard = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr']) {
    child[stream].on('data', (text) => {
      heard[stream] += text;
    });
  }
  const ended = new Promise((resolve) => child.on('close', (status) => resolve({ status, ...heard })));
  onTestFinished(() => {
    child.kill('SIGKILL');
    return ended;
  });
  return { child, ended, said: () => heard.stderr };
}
