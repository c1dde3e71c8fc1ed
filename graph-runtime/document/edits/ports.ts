/** A subnet's ports are named by the `input` and `output` nodes inside it, and its wires follow those names. */

import type { Graph, GraphNode } from '../../data/graph.ts';
import { own } from '../../data/json.ts';
import type { Catalogue } from '../../node/registry.ts';
import { graphAt, updateGraphAt } from '../nesting.ts';
import { boundaryOf, splitWire } from '../wiring.ts';
import { updateNode, withFields } from './records.ts';
import type { Site } from './site.ts';
import { rewire } from './wires.ts';

type Side = 'input' | 'output';

/** The old and the new port of each node that has changed its own. */
function renamedPorts(before: Graph, after: Graph, side: Side): [string, string][] {
  const portOf = (node: GraphNode): string => [...boundaryOf({ nodes: { node } }, side).keys()][0];
  return Object.entries(before.nodes).flatMap(([name, was]): [string, string][] => {
    const is = own(after.nodes, name);
    return was.type === side && is?.type === side && portOf(was) !== portOf(is) ? [[portOf(was), portOf(is)]] : [];
  });
}

function followInputs(holder: GraphNode, before: Graph, after: Graph, catalogue: Catalogue): GraphNode {
  const renames = renamedPorts(before, after, 'input');
  if (renames.length === 0) return holder;
  const supplied = Object.keys(catalogue.find(holder.type)?.nested?.inputs ?? {});
  const ports = boundaryOf(after, 'input');
  const wires = new Map(Object.entries(holder.inputs ?? {}));
  // A name that is supplied by the loop, or that keeps a wire of its own, is another input and not a new name.
  const isFree = (port: string) =>
    !supplied.includes(port) && (!wires.has(port) || renames.some(([old]) => old === port));
  const moves = renames.filter(([old, port]) => wires.has(old) && isFree(port));
  for (const [old] of renames) {
    const feedsLoop = old === 'in' && supplied.length > 0;
    const canStay = /^in\d*$/.test(old) && !moves.some(([moved]) => moved === old);
    if (!ports.has(old) && !feedsLoop && !canStay) wires.delete(old);
  }
  for (const [old, port] of moves) wires.set(port, own(holder.inputs, old) as string);
  return withFields(holder, { inputs: Object.fromEntries(wires) });
}

/** The node `name` of `graph` held `before` until now. */
export function followPorts(graph: Graph, name: string, before: Graph, catalogue: Catalogue): Graph {
  const after = graph.nodes[name].graph as Graph;
  const fed = updateNode(graph, name, (holder) => followInputs(holder, before, after, catalogue));
  const renames = new Map(renamedPorts(before, after, 'output'));
  const firstOf = (inner: Graph): string => {
    const ports = [...boundaryOf(inner, 'output').keys()];
    return ports.length === 0 || ports.includes('out') ? 'out' : ports[0];
  };
  return rewire(fed, ({ wire }) => {
    const { node, output = node === name ? firstOf(before) : undefined } = splitWire(wire);
    if (node !== name || output === undefined) return wire;
    const port = renames.get(output) ?? output;
    const isAsWritten = port === output && (wire !== name || port === firstOf(after));
    if (isAsWritten) return wire;
    return port === 'out' ? name : `${name}.${port}`;
  });
}

/** Changes the graph at a site. The wires outside it follow the ports that are renamed. */
export function changeKeepingPorts({ root, path, catalogue }: Site, change: (graph: Graph) => Graph): Graph {
  const changed = updateGraphAt(root, path, change);
  if (changed === root || path.length === 0) return changed;
  const before = graphAt(root, path) as Graph;
  return updateGraphAt(changed, path.slice(0, -1), (outer) =>
    followPorts(outer, path[path.length - 1], before, catalogue),
  );
}
