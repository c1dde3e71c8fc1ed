import type { Graph } from '../../graph-runtime/document/types.ts';
import { own } from '../../graph-runtime/document/types.ts';
import { sourcesOf } from '../../graph-runtime/document/wiring.ts';
import { currentGraph, pathOf, useDocument } from '../state/document.ts';
import { graphAt } from '../state/nesting.ts';
import { displayedIn } from '../viewport/subjects.ts';

/** The path of the node to inspect: the last one selected, or else the one on display. */
export function useInspected(): string | undefined {
  return useDocument((state) => {
    const name = state.selection.at(-1) ?? displayedIn(currentGraph(state));
    return name === undefined ? undefined : pathOf(name, state);
  });
}

export function nodeAt(document: Graph, nodePath: string) {
  const path = nodePath.split('/');
  const name = path.pop() as string;
  return own(graphAt(document, path)?.nodes, name);
}

/** The paths of a node and of all that feeds it, nearest first. An `input` node leads out to the graph around it. */
export function upstreamOf(document: Graph, nodePath: string): string[] {
  const found = new Set([nodePath]);
  for (const path of found) {
    const holders = path.split('/').slice(0, -1);
    const node = nodeAt(document, path);
    const feeds = node?.type === 'input' && holders.length > 0 ? nodeAt(document, holders.join('/')) : node;
    const level = feeds === node ? holders : holders.slice(0, -1);
    for (const source of feeds ? sourcesOf(feeds) : []) found.add([...level, source].join('/'));
  }
  return [...found].filter((path) => nodeAt(document, path));
}

/** The paths of all nodes, however deep, but for those that are bypassed. */
export function livePaths(graph: Graph, prefix = ''): string[] {
  return Object.entries(graph.nodes).flatMap(([name, node]) =>
    node.bypass ? [] : [prefix + name, ...(node.graph ? livePaths(node.graph, `${prefix}${name}/`) : [])],
  );
}
