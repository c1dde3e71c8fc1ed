/** What is copied is the text of a small graph file, so it can be pasted into another file, or into a message. */
import type { Vector2 } from '../../data/vector.ts';
import { updateGraphAt } from '../nesting.ts';
import type { Scope } from '../params.ts';
import { parseDocument } from '../parse.ts';
import { serialiseDocument } from '../serialise.ts';
import { FORMAT_VERSION, type Graph, own, type TalusDocument } from '../types.ts';
import { splitWire } from '../wiring.ts';
import { extentOf, mergeLayouts, moveGraphTo, withLayout } from './layout.ts';
import { renameNodes } from './nodes.ts';
import { parameterIn, setParameter } from './parameters.ts';
import { avoidClashes, onlyEntries, withFields } from './records.ts';
import { mapReferences, resolveReference } from './references.ts';
import { type Site, scopeOf } from './site.ts';
import { rewire } from './wires.ts';

export interface Picked {
  readonly nodes: readonly string[];
  readonly annotations?: readonly string[];
}

export interface Pasted {
  readonly root: Graph;
  /** The names that the new nodes got. */
  readonly names: readonly string[];
}

/** Some of a graph, with the wires that come into it from the rest. */
export function partOf(graph: Graph, { nodes, annotations = [] }: Picked): Graph {
  const { layout } = graph;
  return withLayout(
    { nodes: onlyEntries(graph.nodes, nodes) },
    { nodes: onlyEntries(layout?.nodes, nodes), annotations: onlyEntries(layout?.annotations, annotations) },
  );
}

/** Adds the graph parameters that a part uses, and those that they use. */
function withUsedParameters(part: Graph, scope: Scope): Graph {
  const { catalogue } = scope;
  let grown = part;
  mapReferences(part, catalogue, (reference, path) => {
    const name = reference.replace(/^(\.\.\/)+/, '');
    const parameter = !resolveReference({ root: part, path, catalogue }, name) && parameterIn(scope, name);
    if (parameter && !own(grown.parameters, name)) grown = setParameter(grown, name, parameter);
    return reference;
  });
  return grown === part ? part : withUsedParameters(grown, scope);
}

const withoutLooseWires = (graph: Graph): Graph =>
  rewire(graph, ({ wire }) => (own(graph.nodes, splitWire(wire).node) ? wire : undefined));

export function copyNodes(site: Site, picked: Picked): string {
  const scope = scopeOf(site);
  const part = withUsedParameters(withoutLooseWires(partOf(scope.graph, picked)), scope);
  const document: TalusDocument = { talus: FORMAT_VERSION, ...part };
  return serialiseDocument(document);
}

function insertPart(site: Site, part: Graph, corner: Vector2): Pasted {
  const scope = scopeOf(site);
  const renames = avoidClashes(Object.keys(part.nodes), Object.keys(scope.graph.nodes));
  const added = moveGraphTo(renameNodes({ ...site, root: part, path: [] }, renames), corner);
  const root = updateGraphAt(site.root, site.path, (graph) =>
    mergeLayouts({ ...graph, nodes: { ...graph.nodes, ...added.nodes } }, added),
  );
  const missing = Object.entries(added.parameters ?? {}).filter(([name]) => !parameterIn(scope, name));
  const parameters = missing.length > 0 ? { ...root.parameters, ...Object.fromEntries(missing) } : root.parameters;
  return { root: withFields(root, { parameters }), names: Object.keys(added.nodes) };
}

/** A graph parameter that is known here already is used as it is; the others join the whole graph's. */
export function pasteNodes(site: Site, text: string, corner: Vector2): Pasted {
  if (!text.includes('"nodes"')) throw new Error('The clipboard holds no nodes.');
  return insertPart(site, withoutLooseWires(parseDocument(text, 'The clipboard')), corner);
}

/** The copies keep the wires that come into them. */
export function duplicateNodes(site: Site, picked: Picked, offset: Vector2): Pasted {
  const part = partOf(scopeOf(site).graph, picked);
  const [[left, top]] = extentOf(part);
  return insertPart(site, part, [left + offset[0], top + offset[1]]);
}
