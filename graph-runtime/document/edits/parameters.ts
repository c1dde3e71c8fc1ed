/** The parameters of a graph, which for a subnet are its promoted ones. */
import { CONSTANTS } from '../../language/compiler/names.ts';
import { KEYWORDS } from '../../language/lexer.ts';
import { isItemType } from '../../language/types.ts';
import type { ParamSpec } from '../../node/param.ts';
import { updateGraphAt } from '../nesting.ts';
import type { Scope } from '../params.ts';
import { type Graph, type GraphParameter, isExpression, isRecord, type Json, own } from '../types.ts';
import { setParam } from './nodes.ts';
import {
  freeName,
  mapEntries,
  nodeOf,
  renameEntries,
  updateNode,
  withEntry,
  withFields,
  withNodes,
} from './records.ts';
import { isIdentifier, keepingReferences, mapReferences, resolveReference, sameTarget } from './references.ts';
import { type Site, scopeOf } from './site.ts';

/** `undefined` removes it, whoever uses it. */
export function setParameter(graph: Graph, name: string, parameter: GraphParameter | undefined): Graph {
  return withFields(graph, { parameters: withEntry(graph.parameters, name, parameter) });
}

/** The nearest parameter of that name, with the value that its subnet gives it. */
export function parameterIn({ graph, outer }: Scope, name: string): GraphParameter | undefined {
  const parameter = own(graph.parameters, name);
  if (!parameter) return outer && parameterIn(outer.place, name);
  const set = outer && own(outer.place.graph.nodes[outer.name].params, name);
  return set === undefined || isExpression(set) ? parameter : { ...parameter, value: set };
}

export function moveParameter(graph: Graph, name: string, by: number): Graph {
  const entries = Object.entries(graph.parameters ?? {});
  const from = entries.findIndex(([key]) => key === name);
  if (from < 0 || !entries[from + by]) return graph;
  entries.splice(from + by, 0, ...entries.splice(from, 1));
  return { ...graph, parameters: Object.fromEntries(entries) };
}

const isReserved = (name: string): boolean => KEYWORDS.includes(name) || CONSTANTS.has(name) || isItemType(name);

/** Whether a new parameter of this name would hide another, or be hidden. */
export function isNameTaken(scope: Scope, name: string): boolean {
  const { graph, variables, outer, catalogue } = scope;
  if (isReserved(name) || own(graph.parameters, name) || own(variables, name) !== undefined) return true;
  if (!outer) return false;
  const holder = outer.place.graph.nodes[outer.name];
  return own(catalogue.find(holder.type, holder.version)?.params, name) !== undefined || isNameTaken(outer.place, name);
}

/** Changes the node that holds the graph at a site, if any. */
function changeHolder(root: Graph, path: readonly string[], change: Parameters<typeof updateNode>[2]): Graph {
  if (path.length === 0) return root;
  return updateGraphAt(root, path.slice(0, -1), (outer) => updateNode(outer, path[path.length - 1], change));
}

/** Expressions, `{name}` in file names and the value set on the subnet follow. */
export function renameParameter(site: Site, from: string, to: string): Graph {
  if (from === to) return site.root;
  if (!isIdentifier(to)) throw new Error(`"${to}" cannot be used in an expression: use letters, digits and "_".`);
  if (isNameTaken(scopeOf(site), to)) throw new Error(`The name "${to}" is taken.`);
  const { path } = site;
  const names = new Map([[from, to]]);
  const renamed = { owner: path, name: to };
  return keepingReferences(
    site,
    { target: (target) => (sameTarget(target, { owner: path, name: from }) ? renamed : undefined) },
    (root) =>
      changeHolder(
        updateGraphAt(root, path, (graph) => withFields(graph, { parameters: renameEntries(graph.parameters, names) })),
        path,
        (holder) => withFields(holder, { params: renameEntries(holder.params, names) }),
      ),
  );
}

/** Parameters that were simply set to it keep its value. Refused while a longer expression or a file name uses it. */
export function removeParameter(site: Site, name: string): Graph {
  const { path, catalogue } = site;
  const leadsHere = (from: readonly string[], reference: string) =>
    sameTarget(resolveReference({ ...site, path: from }, reference), { owner: path, name });
  const kept = parameterIn(scopeOf(site), name)?.value ?? null;
  const inlineValue = (value: Json, from: readonly string[]): Json => {
    if (isExpression(value)) return leadsHere(from, value.expr.trim()) ? kept : value;
    return isRecord(value) ? mapEntries(value, (item) => inlineValue(item, from)) : value;
  };
  const inlineGraph = (graph: Graph, from: readonly string[]): Graph => {
    const nodes = mapEntries(graph.nodes, (node, key) =>
      withFields(node, {
        params: node.params && mapEntries(node.params, (value) => inlineValue(value, from)),
        graph: node.graph && inlineGraph(node.graph, [...from, key]),
      }),
    );
    return withNodes(graph, nodes);
  };
  const inlined = inlineGraph(site.root, []);
  mapReferences(inlined, catalogue, (reference, from, node) => {
    if (!leadsHere(from, reference)) return reference;
    const user = node === undefined ? 'another parameter' : `"${[...from, node].join('/')}"`;
    throw new Error(`"${name}" is still used by ${user}. Change that first.`);
  });
  return changeHolder(
    updateGraphAt(inlined, path, (graph) => setParameter(graph, name, undefined)),
    path,
    (holder) => withFields(holder, { params: withEntry(holder.params, name, undefined) }),
  );
}

export interface Promotion {
  readonly node: string;
  readonly param: string;
  /** Set when it is one of a wrangle's channels that is promoted. */
  readonly channel?: string;
  readonly spec: ParamSpec;
  /** What it is now, with expressions evaluated. */
  readonly value: Json;
  /** How many names of the site's path lead to the graph that gains the parameter: 0 for the whole graph. */
  readonly depth: number;
}

/** Makes a node's parameter a parameter of a graph around it, with the same declaration and value. */
export function promoteParam(site: Site, { node, param, channel, spec, value, depth }: Promotion): Graph {
  const scope = scopeOf(site);
  const wanted = (channel ?? param).replace(/\W/g, '_').replace(/^(?=\d|$)/, '_');
  const name = freeName(wanted, (candidate) => isNameTaken(scope, candidate));
  const { kind, ...declared } = spec;
  const local = ['default', 'whenSet', 'showIf', 'section', 'input'];
  const options = Object.entries(declared).filter(([key, option]) => !local.includes(key) && option !== '');
  const parameter = { type: kind, value, ...Object.fromEntries(options) };
  const saved = own(nodeOf(scope.graph, node).params, param);
  const link =
    channel === undefined ? { expr: name } : withEntry(isRecord(saved) ? saved : {}, channel, { expr: name });
  const linked = updateGraphAt(site.root, site.path, (graph) => setParam(graph, node, param, link));
  return updateGraphAt(linked, site.path.slice(0, depth), (graph) => setParameter(graph, name, parameter));
}
