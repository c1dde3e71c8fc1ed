import type { Graph, GraphNode } from '../../data/graph.ts';
import { own } from '../../data/json.ts';
import type { PortSpecs } from '../../node/port.ts';
import type { Catalogue } from '../../node/registry.ts';
import { isSubnet } from '../structure.ts';
import type { Scope } from '../wiring.ts';
import { boundaryOf, describeLoop, findLoop, type Link, portProblem, portsOf, splitWire, wiresOf } from '../wiring.ts';
import { mapEntries, nodeOf, updateNode, withEntry, withFields, withNodes, withoutEntries } from './records.ts';

export function linksOf({ nodes }: Graph): Link[] {
  return Object.entries(nodes).flatMap(([target, node]) =>
    Object.keys(node.inputs ?? {}).flatMap((port) => wiresOf(node, port).map((wire) => ({ wire, target, port }))),
  );
}

/** Every subnet takes `in`, but where nothing inside reads it, a wire there would do nothing. */
const hasIdleInput = (node: GraphNode): boolean =>
  isSubnet(node) && node.graph !== undefined && !node.inputs?.in && !boundaryOf(node.graph, 'input').has('in');

/** The ports of a node that are worth wiring; none if its type is unknown. */
export function portsIn(node: GraphNode, catalogue: Catalogue): { inputs: PortSpecs; outputs: PortSpecs } {
  const type = catalogue.find(node.type);
  if (!type) return { inputs: {}, outputs: {} };
  const { inputs, outputs } = portsOf(node, type);
  return { inputs: hasIdleInput(node) ? withoutEntries(inputs, ['in']) : inputs, outputs };
}

/** Leaves out the name of a first output, except on a subnet, whose outputs may change. */
export function wireFrom({ graph, catalogue }: Scope, name: string, output: string): string {
  const node = nodeOf(graph, name);
  const first = Object.keys(portsIn(node, catalogue).outputs)[0] ?? 'out';
  return output === first && (!node.graph || output === 'out') ? name : `${name}.${output}`;
}

function withWires(node: GraphNode, port: string, wires: readonly string[]): GraphNode {
  if (wires.length === wiresOf(node, port).length && wires.every((wire, at) => wire === wiresOf(node, port)[at])) {
    return node;
  }
  return withFields(node, { inputs: withEntry(node.inputs, port, wires.length > 1 ? wires : wires[0]) });
}

/** Sets all the wires of one input, unchecked: for putting them in another order. */
export function setWires(graph: Graph, target: string, port: string, wires: readonly string[]): Graph {
  return updateNode(graph, target, (node) => withWires(node, port, wires));
}

/** Gives every wire another source, or removes it where `change` gives undefined. */
export function rewire(graph: Graph, change: (link: Link) => string | undefined): Graph {
  const rewireNode = (node: GraphNode, target: string): GraphNode =>
    Object.keys(node.inputs ?? {}).reduce((changed, port) => {
      const wires = wiresOf(node, port).flatMap((wire) => change({ wire, target, port }) ?? []);
      return withWires(changed, port, wires);
    }, node);
  return withNodes(graph, mapEntries(graph.nodes, rewireNode));
}

const sameLink = (a: Link, b: Link): boolean => a.wire === b.wire && a.target === b.target && a.port === b.port;

/** Why a new wire must be refused; undefined if it may be made. */
export function linkProblem(scope: Scope, link: Link): string | undefined {
  const loop = findLoop(setWires(scope.graph, link.target, link.port, [link.wire]));
  return loop ? describeLoop(loop) : portProblem(scope, link);
}

/** Replaces the input's wire, or adds one if it takes many. Refuses a loop or a mismatch. */
export function connect(scope: Scope, link: Link): Graph {
  const node = nodeOf(scope.graph, link.target);
  const problem = linkProblem(scope, link);
  if (problem) throw new Error(problem);
  const takesMany = own(portsIn(node, scope.catalogue).inputs, link.port)?.many;
  const kept = takesMany ? wiresOf(node, link.port) : [];
  return kept.includes(link.wire) ? scope.graph : setWires(scope.graph, link.target, link.port, [...kept, link.wire]);
}

export function disconnect(graph: Graph, links: readonly Link[]): Graph {
  return rewire(graph, (link) => (links.some((cut) => sameLink(cut, link)) ? undefined : link.wire));
}

/** Connects `wire` to the first input of `target` that can take it, a free one if possible. */
export function connectToNode(scope: Scope, wire: string, target: string, chosenPort?: string): Graph {
  const node = nodeOf(scope.graph, target);
  const inputs = Object.entries(portsIn(node, scope.catalogue).inputs);
  if (inputs.length === 0) throw new Error(`"${target}" has no inputs.`);
  const fitting = inputs.filter(([port]) => !linkProblem(scope, { wire, target, port }));
  const free = fitting.find(([port, { many }]) => many || wiresOf(node, port).length === 0);
  return connect(scope, { wire, target, port: chosenPort ?? (free ?? fitting[0] ?? inputs[0])[0] });
}

/** The first output of `source` that an input can take. Refuses if there is none. */
export function fittingWire(scope: Scope, source: string, { target, port }: Omit<Link, 'wire'>): string {
  const outputs = Object.keys(portsIn(nodeOf(scope.graph, source), scope.catalogue).outputs);
  const wires = outputs.map((output) => wireFrom(scope, source, output));
  const fitting = wires.find((wire) => !linkProblem(scope, { wire, target, port }));
  if (fitting !== undefined) return fitting;
  throw new Error(
    wires.length > 0 ? linkProblem(scope, { wire: wires[0], target, port }) : `"${source}" has no outputs.`,
  );
}

/** Leads a wire through a node. It keeps its place among the wires of an input that takes many. */
export function insertOnLink(scope: Scope, link: Link, name: string, chosenPort?: string): Graph {
  const graph = connectToNode(scope, link.wire, name, chosenPort);
  const wire = fittingWire({ ...scope, graph }, name, link);
  return rewire(graph, (other) => (sameLink(other, link) ? wire : other.wire));
}

/** Puts a node with no wires after `source`: all that read its first output, by name or not, then read the node. */
export function insertAfter(scope: Scope, source: string, name: string, extra: readonly string[] = []): Graph {
  const { graph, catalogue } = scope;
  const [output = 'out'] = Object.keys(portsIn(nodeOf(graph, source), catalogue).outputs);
  const [input] = Object.keys(portsIn(nodeOf(graph, name), catalogue).inputs);
  const rewired = rewire(graph, ({ wire }) => (wire === source || wire === `${source}.${output}` ? name : wire));
  return setWires(rewired, name, input, [wireFrom(scope, source, output), ...extra]);
}

export function renameWire(wire: string, names: ReadonlyMap<string, string>): string {
  const { node } = splitWire(wire);
  return (names.get(node) ?? node) + wire.slice(node.length);
}
