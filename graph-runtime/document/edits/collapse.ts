import type { Graph, GraphNode } from '../../data/graph.ts';
import { own } from '../../data/json.ts';
import { updateGraphAt } from '../nesting.ts';
import { describeLoop, findLoop, splitWire } from '../wiring.ts';
import { partOf } from './clipboard.ts';
import { extentOf, moveNodes, NODE_PITCH, setDisplay } from './layout.ts';
import { addNode, dropNodes } from './nodes.ts';
import { freeName, nodeOf, spliceEntries, withFields } from './records.ts';
import { keepingReferences } from './references.ts';
import { type Site, scopeOf, startsWith } from './site.ts';
import { linksOf, portsIn, rewire } from './wires.ts';

/** The port of each wire that crosses the border. After the first, they are named for what they carry. */
type Ports = ReadonlyMap<string, string>;

function portsFor(wires: readonly string[], first: 'in' | 'out'): Ports {
  const ports = new Map<string, string>();
  for (const wire of wires) {
    const taken = [...ports.values()];
    ports.set(wire, ports.size === 0 ? first : freeName(nameOfWire(wire), (port) => taken.includes(port)));
  }
  return ports;
}

function nameOfWire(wire: string): string {
  const { node, output = 'out' } = splitWire(wire);
  return output === 'out' ? node : output;
}

/** Gives a part an `input` node for each wire that enters it, and an `output` node for each that leaves. */
function enclose(part: Graph, entering: Ports, leaving: Ports): Graph {
  const [[left, top], [right]] = extentOf(part);
  let inner = part;
  const addBoundary = (node: GraphNode, port: string, index: number, wanted?: string): string => {
    const x = node.type === 'input' ? left - NODE_PITCH[0] : right + NODE_PITCH[0];
    const named = index === 0 ? node : { ...node, params: { name: port } };
    const added = addNode(inner, named, part.layout?.nodes && [x, top + index * NODE_PITCH[1]], wanted);
    inner = added.graph;
    return added.name;
  };
  const inputs = new Map(
    [...entering].map(([wire, port], index) => [
      wire,
      addBoundary({ type: 'input' }, port, index, index === 0 ? undefined : port),
    ]),
  );
  inner = rewire(inner, ({ wire }) => inputs.get(wire) ?? wire);
  for (const [index, [wire, port]] of [...leaving].entries()) {
    addBoundary({ type: 'output', inputs: { in: wire } }, port, index);
  }
  return inner;
}

function collapseIn(graph: Graph, names: readonly string[], name: string, { catalogue }: Site): Graph {
  const inside = new Set(names);
  const comesFromInside = (wire: string) => inside.has(splitWire(wire).node);
  const links = linksOf(graph);
  const crossing = (outwards: boolean): string[] => {
    const found = links.filter(
      ({ wire, target }) => comesFromInside(wire) === outwards && inside.has(target) !== outwards,
    );
    return [...new Set(found.map(({ wire }) => wire))];
  };
  const part = partOf(graph, { nodes: names });
  const ordered = Object.keys(part.nodes);
  const shown = ordered.find((node) => node === graph.layout?.display);
  const used = new Set(links.map(({ wire }) => splitWire(wire).node));
  const givesOut = (node: string) => Object.keys(portsIn(graph.nodes[node], catalogue).outputs).length > 0;
  const last = [...ordered.filter((node) => !used.has(node)), shown ?? []].flat().filter(givesOut).slice(-1);
  const entering = portsFor(crossing(false), 'in');
  const leaving = portsFor(crossing(true).length > 0 ? crossing(true) : last, 'out');

  const inputs = Object.fromEntries([...entering].map(([wire, port]) => [port, wire]));
  const inner = setDisplay(enclose(part, entering, leaving), shown);
  const subnet = withFields<GraphNode>({ type: 'subnet' }, { inputs, graph: inner });
  const outer = rewire(graph, ({ wire }) => {
    const port = leaving.get(wire);
    if (port === undefined) return wire;
    return port === 'out' ? name : `${name}.${port}`;
  });
  const nodes = spliceEntries(outer.nodes, ordered[0], { [name]: subnet });
  const collapsed = setDisplay(dropNodes({ ...outer, nodes }, names), shown ? name : graph.layout?.display);
  const loop = findLoop(collapsed);
  if (loop)
    throw new Error(`These nodes cannot become one subnet. ${describeLoop(loop)} Select those between them too.`);
  const [[left, top], [right, bottom]] = extentOf(part);
  return part.layout?.nodes ? moveNodes(collapsed, [[name, [(left + right) / 2, (top + bottom) / 2]]]) : collapsed;
}

/** Puts nodes into a new subnet that gives the same results. */
export function collapseNodes(site: Site, names: readonly string[]): { root: Graph; name: string } {
  const { graph } = scopeOf(site);
  if (names.length === 0) throw new Error('Select the nodes that the subnet should hold.');
  const boundary = names.find((node) => ['input', 'output'].includes(nodeOf(graph, node).type));
  if (boundary) throw new Error(`"${boundary}" is a port of this graph, so it cannot move into a subnet.`);
  const name = freeName('subnet', (candidate) => own(graph.nodes, candidate) !== undefined);
  const depth = site.path.length;
  const node = (path: readonly string[]) =>
    startsWith(path, site.path) && names.includes(path[depth]) ? path.toSpliced(depth, 0, name) : path;
  const root = keepingReferences(site, { node }, (before) =>
    updateGraphAt(before, site.path, (within) => collapseIn(within, names, name, site)),
  );
  return { root, name };
}
