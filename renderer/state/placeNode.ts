import { type Graph, type GraphNode, own } from '../../graph-runtime/document/types.ts';
import { currentGraph, edit, pathOf, revealNode } from './document.ts';

/** "Alpine ridges" becomes `alpineRidges`, or `alpineRidges2` when that is taken. */
export function nodeNameFor(title: string, graph: Graph): string {
  const [first = 'node', ...rest] = title.match(/[\p{L}\p{N}_]+/gu) ?? [];
  const stem =
    first[0].toLowerCase() + first.slice(1) + rest.map((word) => word[0].toUpperCase() + word.slice(1)).join('');
  let name = stem;
  for (let count = 2; own(graph.nodes, name); count++) name = `${stem}${count}`;
  return name;
}

/** Adds a node from outside the network panel, which then finds a place for it and shows it. */
export function placeNode(label: string, title: string, node: GraphNode, { display = false } = {}): void {
  const name = nodeNameFor(title, currentGraph());
  edit(label, (graph) => ({
    ...graph,
    nodes: { ...graph.nodes, [name]: node },
    ...(display && { layout: { ...graph.layout, display: name } }),
  }));
  revealNode(pathOf(name));
}
