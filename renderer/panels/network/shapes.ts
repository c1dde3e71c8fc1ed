/** What the network shows of a graph's wiring: each node's ports, and the kinds of data on them. */
import type { DataKind } from '../../../graph-runtime/data/field.ts';
import type { Graph, GraphNode } from '../../../graph-runtime/data/graph.ts';
import { own } from '../../../graph-runtime/data/json.ts';
import { linksOf, portsIn, wireFrom } from '../../../graph-runtime/document/edits/wires.ts';
import { sameJson } from '../../../graph-runtime/document/nesting.ts';
import type { Scope } from '../../../graph-runtime/document/wiring.ts';
import { type Link, outputKinds, splitWire, wiresOf } from '../../../graph-runtime/document/wiring.ts';
import { ALL_KINDS, type PortSpec } from '../../../graph-runtime/node/port.ts';
import { nodeHeight } from './metrics.ts';

export interface Port {
  readonly name: string;
  readonly spec: PortSpec;
  /** What flows there, or else what could. */
  readonly kinds: readonly DataKind[];
  /** The wires that end at an input, or the name of an output as a wire. */
  readonly wires: readonly string[];
}

export interface Shape {
  readonly inputs: readonly Port[];
  readonly outputs: readonly Port[];
  readonly height: number;
}

/** A link with the ports that it joins. */
export interface Run extends Link {
  readonly id: string;
  readonly source: string;
  readonly output: Port;
  readonly outputRow: number;
  readonly inputRow: number;
}

export interface Wiring {
  readonly shapes: ReadonlyMap<string, Shape>;
  readonly runs: readonly Run[];
}

export const wireId = ({ wire, target, port }: Link): string => [wire, target, port].map(encodeURIComponent).join('/');

const UNDECLARED: PortSpec = { kinds: ALL_KINDS, help: 'This node does not have this port.' };

/** Ports that only a wire names are shown too, so that a node of an unknown type keeps its wires in view. */
function shapeOf(scope: Scope, name: string, usedOutputs: readonly (string | undefined)[]): Shape {
  const node = scope.graph.nodes[name];
  const declared = portsIn(node, scope.catalogue);
  const first = Object.keys(declared.outputs)[0] ?? 'out';
  const kindsOn = (wire: string) => outputKinds(scope, wire);
  const inputs = Object.keys({ ...declared.inputs, ...node.inputs }).map((port): Port => {
    const [spec, wires] = [own(declared.inputs, port) ?? UNDECLARED, wiresOf(node, port)];
    const arriving = wires.length === 1 ? kindsOn(wires[0]).filter((kind) => spec.kinds.includes(kind)) : [];
    return { name: port, spec, wires, kinds: arriving.length > 0 ? arriving : spec.kinds };
  });
  const names = new Set([...Object.keys(declared.outputs), ...usedOutputs.map((output) => output ?? first)]);
  const outputs = [...names].map((port): Port => {
    const wire = wireFrom(scope, name, port);
    return { name: port, spec: own(declared.outputs, port) ?? UNDECLARED, wires: [wire], kinds: kindsOn(wire) };
  });
  return { inputs, outputs, height: nodeHeight(Math.max(inputs.length, outputs.length)) };
}

function traceWiring(scope: Scope, before?: Wiring): Wiring {
  const links = linksOf(scope.graph);
  const used = new Map(Object.keys(scope.graph.nodes).map((name) => [name, [] as (string | undefined)[]]));
  for (const { wire } of links) used.get(splitWire(wire).node)?.push(splitWire(wire).output);
  const shapes = new Map<string, Shape>();
  for (const [name, outputs] of used) {
    const [shape, old] = [shapeOf(scope, name, outputs), before?.shapes.get(name)];
    shapes.set(name, old && sameJson(old, shape) ? old : shape);
  }
  const runs = new Map<string, Run>();
  for (const link of links) {
    const { node: source, output } = splitWire(link.wire);
    const outputs = shapes.get(source)?.outputs;
    if (!outputs) continue;
    const outputRow = output === undefined ? 0 : outputs.findIndex(({ name }) => name === output);
    const inputRow = shapes.get(link.target)?.inputs.findIndex(({ name }) => name === link.port) ?? 0;
    const id = wireId(link);
    runs.set(id, { ...link, id, source, output: outputs[outputRow], outputRow, inputRow });
  }
  return { shapes, runs: [...runs.values()] };
}

const wiredAlike = (a: GraphNode, b: GraphNode | undefined): boolean =>
  a === b ||
  (a.type === b?.type &&
    a.inputs === b.inputs &&
    a.preset === b.preset &&
    a.bypass === b.bypass &&
    a.graph === b.graph &&
    a.params?.name === b.params?.name);

let last: { nodes: Graph['nodes']; holder?: string; wiring: Wiring } | undefined;

/** The same object for as long as only positions and parameters change. */
export function wiringOf(scope: Scope): Wiring {
  const { nodes } = scope.graph;
  const holder = scope.outer?.name;
  if (last?.nodes === nodes && last.holder === holder) return last.wiring;
  const before = last && last.holder === holder ? last.nodes : undefined;
  const names = Object.keys(nodes);
  const isSame =
    before &&
    names.length === Object.keys(before).length &&
    names.every((name) => wiredAlike(nodes[name], own(before, name)));
  last = { nodes, holder, wiring: last && isSame ? last.wiring : traceWiring(scope, last?.wiring) };
  return last.wiring;
}

/** A wire whose kind is not settled is grey. */
export const colourOfKinds = (kinds: readonly DataKind[]): string =>
  kinds.length === 1 ? `var(--kind-${kinds[0]})` : 'var(--text-faint)';
