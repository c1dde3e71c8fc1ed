import type { Graph, GraphNode } from '../../data/graph.ts';
import { type Json, own } from '../../data/json.ts';
import type { Vector2 } from '../../maths/vector.ts';
import type { NodeType } from '../../node/defineNode.ts';
import { updateGraphAt } from '../nesting.ts';
import { withOwnSeed } from '../ownSeeds.ts';
import { nameProblem } from '../schema.ts';
import { isSubnet } from '../structure.ts';
import type { Scope } from '../wiring.ts';
import { boundaryOf, type Link, portProblem, splitWire, wiresOf } from '../wiring.ts';
import { moveNodes, NODE_PITCH, withLayout } from './layout.ts';
import { changeKeepingPorts } from './ports.ts';
import { freeName, nodeOf, renameEntries, updateNode, withEntry, withFields, withoutEntries } from './records.ts';
import { keepingReferences } from './references.ts';
import { type Site, scopeOf, startsWith } from './site.ts';
import { portsIn, renameWire, rewire } from './wires.ts';

/** What a new subnet or loop holds: the input that it works on, wired to its output. */
function startingGraph(supplied: readonly string[]): Graph {
  const source = supplied[0] ?? 'input';
  const nodes = {
    [source]: withFields<GraphNode>({ type: 'input' }, { params: supplied.length > 0 ? { name: source } : {} }),
    output: { type: 'output', inputs: { in: source } },
  };
  return moveNodes({ nodes }, [
    [source, [0, 0]],
    ['output', [3 * NODE_PITCH[0], 0]],
  ]);
}

/** A node of a type, ready to add to `graph`, which lies in `root`. An `input` or `output` stands for the next free port. */
export function createNode(nodeType: NodeType, graph: Graph, root = graph): GraphNode {
  const { type, nested, graph: builtIn } = nodeType;
  if (nested) return { type, graph: builtIn ?? startingGraph(Object.keys(nested.inputs)) };
  if (type !== 'input' && type !== 'output') return withOwnSeed({ type }, nodeType, Object.values(root.nodes));
  const [ports, first] = [boundaryOf(graph, type), type === 'input' ? 'in' : 'out'];
  return ports.has(first) ? { type, params: { name: freeName(first, (port) => ports.has(port)) } } : { type };
}

export function addNode(graph: Graph, node: GraphNode, position?: Vector2, wanted = node.type) {
  const name = freeName(wanted.replace(/[./]/g, '_').trim() || node.type, (taken) => Object.hasOwn(graph.nodes, taken));
  const added: Graph = { ...graph, nodes: withEntry(graph.nodes, name, node) };
  return { name, graph: position ? moveNodes(added, [[name, position]]) : added };
}

/** Takes nodes out with their layout, and leaves the wires that named them as they are. */
export function dropNodes(graph: Graph, names: readonly string[]): Graph {
  const { display, nodes } = graph.layout ?? {};
  return withLayout(
    { ...graph, nodes: withoutEntries(graph.nodes, names) },
    { display: names.includes(display ?? '') ? undefined : display, nodes: withoutEntries(nodes, names) },
  );
}

/** Deletes nodes. What one fed is given what fed its first input, where that fits; so is the display flag. */
export function deleteNodes(scope: Scope, names: readonly string[], heal = true): Graph {
  const { graph, catalogue } = scope;
  const deleted = new Set(names);
  const survivorAbove = (start: string): string | undefined => {
    let wire: string | undefined = start;
    for (let step = 0; heal && wire !== undefined && step <= deleted.size; step++) {
      const source: string = splitWire(wire).node;
      if (!deleted.has(source)) return wire;
      const node = nodeOf(graph, source);
      wire = wiresOf(node, Object.keys({ ...portsIn(node, catalogue).inputs, ...node.inputs })[0])[0];
    }
    return undefined;
  };
  const healed = ({ wire, target, port }: Link): string | undefined => {
    if (!deleted.has(splitWire(wire).node)) return wire;
    const source = survivorAbove(wire);
    if (source === undefined || wiresOf(graph.nodes[target], port).includes(source)) return undefined;
    return portProblem(scope, { wire: source, target, port }) ? undefined : source;
  };
  const remaining = dropNodes(rewire(graph, healed), names);
  const shown = graph.layout?.display;
  const heir = shown !== undefined && deleted.has(shown) ? survivorAbove(shown) : undefined;
  return heir === undefined ? remaining : withLayout(remaining, { display: splitWire(heir).node });
}

/** Renames nodes in one graph's keys, wires and layout, but not in expressions. */
export function renameKeys(graph: Graph, names: ReadonlyMap<string, string>): Graph {
  const { display, nodes } = graph.layout ?? {};
  const wired = rewire(graph, ({ wire }) => renameWire(wire, names));
  return withLayout(
    { ...wired, nodes: renameEntries(wired.nodes, names) },
    { display: display && (names.get(display) ?? display), nodes: renameEntries(nodes, names) },
  );
}

/** Whether an `input` or `output` of a subnet should give its new name to its port: not if that was named apart. */
function namesItsPort({ graph, outer }: Scope, from: string, to: string): boolean {
  const { type, params } = nodeOf(graph, from);
  if ((type !== 'input' && type !== 'output') || !isSubnet(outer?.place.graph.nodes[outer.name])) return false;
  const port = own(params, 'name');
  // The main ports keep their names, by which a subnet is bypassed and put on a wire.
  if (typeof port !== 'string' || [port, to].some((name) => name === 'in' || name === 'out')) return false;
  const isUnnamed = /^(in|out)\d+$/.test(port) || /^(input|output)\d*$/.test(from);
  return (isUnnamed || port === from) && !boundaryOf(graph, type).has(to);
}

/** Wires, layout and every `ch("node/param")` in the document follow. */
export function renameNode(site: Site, from: string, to: string): Graph {
  const scope = scopeOf(site);
  const { graph } = scope;
  nodeOf(graph, from);
  if (from === to) return site.root;
  const problem = own(graph.nodes, to) ? `There is already a node called "${to}".` : nameProblem(to);
  if (problem) throw new Error(problem);
  const depth = site.path.length;
  const node = (path: readonly string[]) => (startsWith(path, [...site.path, from]) ? path.with(depth, to) : path);
  const root = keepingReferences(site, { node }, (before) =>
    updateGraphAt(before, site.path, (within) => renameKeys(within, new Map([[from, to]]))),
  );
  if (!namesItsPort(scope, from, to)) return root;
  return changeKeepingPorts({ ...site, root }, (within) => setParam(within, to, 'name', to));
}

export function setBypass(graph: Graph, names: readonly string[], bypass: boolean): Graph {
  return names.reduce((changed, name) => updateNode(changed, name, (node) => withFields(node, { bypass })), graph);
}

/** `undefined` resets it to its default. */
export function setParam(graph: Graph, name: string, param: string, value: Json | undefined): Graph {
  return updateNode(graph, name, (node) => withFields(node, { params: withEntry(node.params, param, value) }));
}
