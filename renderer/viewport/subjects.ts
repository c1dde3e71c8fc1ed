/** Decides which nodes are on screen, and in what role. */
import { resolveParam, type Scope } from '../../graph-runtime/document/params.ts';
import { type Graph, type Json, own } from '../../graph-runtime/document/types.ts';
import { outputKinds, placeAt, sourcesOf } from '../../graph-runtime/document/wiring.ts';
import type { NodeType } from '../../graph-runtime/node/defineNode.ts';
import type { Catalogue } from '../../graph-runtime/node/registry.ts';
import { type LookNodes, lookNodesOf } from './planet/look.ts';
import { lineageOf, type Upstream } from './upstream.ts';

export interface Subject {
  /** The node's path. */
  readonly target: string;
  /** `guide` is the geometry being edited, drawn in outline over the result that it leads to. */
  readonly role: 'main' | 'guide' | 'context';
  /** The layer that a mask node writes. */
  readonly mask?: string;
  /** The slope that the node treats as too steep. */
  readonly slopeLimit?: number;
  /** Whether the node is there to show slopes. */
  readonly measuresSlope?: boolean;
  /** The look nodes that the main subject came through. */
  readonly look?: LookNodes;
  /** Whether it was meshed from a volume, so that its `depth` tells how far underground it lies. */
  readonly isFromVolume?: boolean;
}

export interface Whereabouts {
  readonly document: Graph;
  readonly path: readonly string[];
  readonly selection: readonly string[];
}

export function scopeAt(document: Graph, path: readonly string[], catalogue: Catalogue): Scope | undefined {
  let scope: Scope = { graph: document, catalogue };
  for (const name of path) {
    const graph = own(scope.graph.nodes, name)?.graph;
    if (!graph) return undefined;
    scope = { graph, catalogue, outer: { place: scope, name } };
  }
  return scope;
}

export function typeOf({ graph, catalogue }: Scope, name: string): NodeType | undefined {
  const node = own(graph.nodes, name);
  return node && catalogue.find(node.type, node.version);
}

/** Undefined where the node has no such parameter, or its value is at fault: the cook reports that. */
export function valueOfParam(scope: Scope, name: string, param: string): Json | undefined {
  try {
    return resolveParam(scope, name, param);
  } catch {
    return undefined;
  }
}

function subjectIn(scope: Scope, path: readonly string[], name: string, role: Subject['role']): Subject {
  const type = typeOf(scope, name);
  const mask = type?.family === 'mask' ? valueOfParam(scope, name, 'layer') : undefined;
  const slopeLimit = valueOfParam(scope, name, 'maxSlope');
  return {
    target: [...path, name].join('/'),
    role,
    mask: typeof mask === 'string' ? mask : undefined,
    slopeLimit: typeof slopeLimit === 'number' && slopeLimit > 0 ? slopeLimit : undefined,
    measuresSlope: type?.type === 'getSlope',
    look: role === 'main' ? lookNodesOf(scope, name) : undefined,
    isFromVolume: [...lineageOf(scope, name)].some(({ node }) => node.type === 'marchingCubes'),
  };
}

/** Without a display flag, a subnet shows its output, and any other graph its last loose end. */
export function displayedIn(graph: Graph): string | undefined {
  const flagged = graph.layout?.display;
  if (flagged !== undefined && own(graph.nodes, flagged)) return flagged;
  const names = Object.keys(graph.nodes);
  const feeding = new Set(Object.values(graph.nodes).flatMap(sourcesOf));
  return names.find((name) => graph.nodes[name].type === 'output') ?? names.findLast((name) => !feeding.has(name));
}

/** Templates stay when the user goes into a subnet or loop, but for that node itself. The nearest come first. */
function withContext(scope: Scope, path: readonly string[], shown: readonly Subject[], entered?: string): Subject[] {
  const context = Object.keys(scope.graph.nodes)
    .filter((name) => name !== entered && own(scope.graph.layout?.nodes, name)?.template)
    .map((name) => subjectIn(scope, path, name, 'context'));
  const all = [...shown, ...context.filter(({ target }) => !shown.some((subject) => subject.target === target))];
  return scope.outer ? withContext(scope.outer.place, path.slice(0, -1), all, scope.outer.name) : all;
}

/** Nodes of these families may move what they are given. */
const MOVING_FAMILIES = ['geometry', 'curve', 'scatter', 'roots'];

/** A node and those behind it, nearest first, as far back as their places are the same as its own. */
export function stillUpstreamOf(scope: Scope, name: string): Upstream[] {
  const all = [...lineageOf(scope, name)];
  const moves = ({ node }: Upstream) =>
    MOVING_FAMILIES.includes(scope.catalogue.find(node.type, node.version)?.family ?? '');
  return all.some(moves) ? all.slice(0, all.findIndex(moves)) : all;
}

export function subjectsOf(where: Whereabouts, catalogue: Catalogue, pinned: boolean): Subject[] {
  const { document, path, selection } = where;
  const scope = scopeAt(document, path, catalogue);
  const place = placeAt(document, path);
  const displayed = scope && displayedIn(scope.graph);
  if (!scope || !place || displayed === undefined) return [];
  const selected = selection.at(-1) ?? displayed;
  // Two terrains cannot share the screen, so a field with handles shows itself.
  const isGuide =
    selected !== displayed &&
    (pinned || scope.graph.layout?.display === displayed) &&
    typeOf(scope, selected)?.handles !== undefined &&
    outputKinds(place, selected, catalogue).join() === 'geometry';
  // A volume is sculpted on the finished result, with its colours and its sea.
  const isSculpted =
    own(scope.graph.nodes, selected)?.type === 'sculpt' &&
    stillUpstreamOf(scope, displayed).some(({ node }) => node === scope.graph.nodes[selected]);
  const main = subjectIn(scope, path, isGuide || isSculpted || pinned ? displayed : selected, 'main');
  // A curve's handles are its picture already.
  const isDrawn = isGuide && !typeOf(scope, selected)?.handles?.some(({ kind }) => kind === 'points');
  return withContext(scope, path, isDrawn ? [main, subjectIn(scope, path, selected, 'guide')] : [main]);
}

/** For the second pane, which holds one node wherever the user goes. */
export function subjectsAt(document: Graph, target: string, catalogue: Catalogue): Subject[] {
  const path = target.split('/');
  const name = path.pop() as string;
  const scope = scopeAt(document, path, catalogue);
  if (!scope || !own(scope.graph.nodes, name)) return [];
  return withContext(scope, path, [subjectIn(scope, path, name, 'main')]);
}
