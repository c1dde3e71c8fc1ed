/** Decides which nodes are on screen, and in what role. */

import type { Graph } from '../../../graph-runtime/data/graph.ts';
import { own } from '../../../graph-runtime/data/json.ts';
import { scopeOf } from '../../../graph-runtime/document/edits/site.ts';
import { graphAt } from '../../../graph-runtime/document/nesting.ts';
import { isOutput } from '../../../graph-runtime/document/structure.ts';
import type { Scope } from '../../../graph-runtime/document/wiring.ts';
import { outputKinds } from '../../../graph-runtime/document/wiring.ts';
import type { NodeType } from '../../../graph-runtime/node/defineNode.ts';
import type { Catalogue } from '../../../graph-runtime/node/registry.ts';
import { displayedIn } from '../../state/inspected.ts';
import { type LookNodes, lookNodesOf } from './look.ts';
import { lineageOf, stillUpstreamOf } from './upstream.ts';

export interface Subject {
  /** The node's path. */
  readonly target: string;
  /** `guide` is the geometry being edited, drawn in outline over the result that it leads to. */
  readonly role: 'main' | 'guide' | 'context';
  /** The layer that a mask node writes. The cast fills in this and the next from the engine's values. */
  readonly mask?: string;
  /** The slope that counts as too steep. */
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

const scopeAt = (root: Graph, path: readonly string[], catalogue: Catalogue): Scope | undefined =>
  graphAt(root, path) && scopeOf({ root, path, catalogue });

export function typeOf({ graph, catalogue }: Scope, name: string): NodeType | undefined {
  const node = own(graph.nodes, name);
  return node && catalogue.find(node.type);
}

function subjectIn(scope: Scope, path: readonly string[], name: string, role: Subject['role']): Subject {
  const lineage = [...lineageOf(scope, name)];
  return {
    target: [...path, name].join('/'),
    role,
    measuresSlope: typeOf(scope, name)?.roles?.showsSlope,
    look: role === 'main' ? lookNodesOf(lineage) : undefined,
    isFromVolume: lineage.some(({ type }) => type?.roles?.mesher !== undefined),
  };
}

/** Templates stay when the user goes into a subnet or loop, but for that node itself. The nearest come first. */
function withContext(scope: Scope, path: readonly string[], shown: readonly Subject[], entered?: string): Subject[] {
  const context = Object.keys(scope.graph.nodes)
    .filter((name) => name !== entered && own(scope.graph.layout?.nodes, name)?.template)
    .map((name) => subjectIn(scope, path, name, 'context'));
  const all = [...shown, ...context.filter(({ target }) => !shown.some((subject) => subject.target === target))];
  return scope.outer ? withContext(scope.outer.place, path.slice(0, -1), all, scope.outer.name) : all;
}

export function subjectsOf(where: Whereabouts, catalogue: Catalogue, pinned: boolean): Subject[] {
  const { document, path, selection } = where;
  const scope = scopeAt(document, path, catalogue);
  const displayed = scope && displayedIn(scope.graph);
  if (!scope || displayed === undefined) return [];
  const selected = selection.at(-1) ?? displayed;
  const handles = typeOf(scope, selected)?.handles?.map(({ kind }) => kind) ?? [];
  const gives = outputKinds(scope, selected).join();
  // A subnet seldom has a display flag, and a curve in it would hang in the air without the ground that it makes.
  const isGround = isOutput(scope.graph.nodes[displayed]) && outputKinds(scope, displayed).join() === 'heightField';
  // Two terrains cannot share the screen, so a field with handles shows itself.
  const isGuide =
    selected !== displayed &&
    (pinned || isGround || scope.graph.layout?.display === displayed) &&
    handles.length > 0 &&
    gives === 'geometry';
  // A volume is sculpted on the finished result, with its colours and its sea.
  const isSculpted =
    handles.includes('sculpt') &&
    gives === 'volume' &&
    stillUpstreamOf(scope, displayed).some(({ node }) => node === scope.graph.nodes[selected]);
  const main = subjectIn(scope, path, isGuide || isSculpted || pinned ? displayed : selected, 'main');
  // A curve's handles are its picture already.
  const isDrawn = isGuide && !handles.includes('points');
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
