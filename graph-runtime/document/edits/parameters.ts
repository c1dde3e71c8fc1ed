/** The parameters of a graph, which for a subnet are its promoted ones. */

import type { Graph, GraphParameter } from '../../data/graph.ts';
import { isExpression, isRecord, type Json, own } from '../../data/json.ts';
import { CONSTANTS } from '../../language/emit/names.ts';
import { KEYWORDS } from '../../language/syntax/lexer.ts';
import { isItemType } from '../../language/syntax/types.ts';
import type { ParamSpec } from '../../node/param.ts';
import { updateGraphAt } from '../nesting.ts';
import type { Scope } from '../wiring.ts';
import { type Definition, definitionOf, parameterLike } from './definitions.ts';
import { asSaved, inlineReferences } from './inline.ts';
import { isIdentifier, isTemplate, type Replacement, rewriteMentions, Unwritable } from './mentions.ts';
import { setParam } from './nodes.ts';
import { freeName, nodeOf, renameEntries, updateNode, withEntry, withFields } from './records.ts';
import { keepingReferences, resolveReference, sameTarget, spell } from './references.ts';
import { type Site, scopeOf } from './site.ts';
import { mapValue, mapValues } from './values.ts';

/** `undefined` removes it, whoever uses it. */
export function setParameter(graph: Graph, name: string, parameter: GraphParameter | undefined): Graph {
  return withFields(graph, { parameters: withEntry(graph.parameters, name, parameter) });
}

export function moveParameter(graph: Graph, name: string, by: number): Graph {
  const entries = Object.entries(graph.parameters ?? {});
  const from = entries.findIndex(([key]) => key === name);
  if (from < 0 || !entries[from + by]) return graph;
  entries.splice(from + by, 0, ...entries.splice(from, 1));
  return { ...graph, parameters: Object.fromEntries(entries) };
}

export const isReserved = (name: string): boolean => KEYWORDS.includes(name) || CONSTANTS.has(name) || isItemType(name);

/** Whether a new parameter of this name would hide another, or be hidden. */
export function isNameTaken(scope: Scope, name: string): boolean {
  const { graph, variables, outer, catalogue } = scope;
  if (isReserved(name) || own(graph.parameters, name) || own(variables, name) !== undefined) return true;
  if (!outer) return false;
  const holder = outer.place.graph.nodes[outer.name];
  return own(catalogue.find(holder.type)?.params, name) !== undefined || isNameTaken(outer.place, name);
}

/** Changes the node that holds the graph at a site, if any. */
function changeHolder(root: Graph, path: readonly string[], change: Parameters<typeof updateNode>[2]): Graph {
  if (path.length === 0) return root;
  return updateGraphAt(root, path.slice(0, -1), (outer) => updateNode(outer, path[path.length - 1], change));
}

/** A subnet's parameter keeps its first name in `formerly`, by which linked copies know it. */
function withParameterRenamed(graph: Graph, from: string, to: string, isPromoted: boolean): Graph {
  const parameter = own(graph.parameters, from);
  if (!parameter) throw new Error(`There is no parameter "${from}".`);
  const { formerly = from, ...declared } = parameter;
  const renamed = isPromoted && formerly !== to ? { ...declared, formerly } : declared;
  return { ...graph, parameters: renameEntries(withEntry(graph.parameters, from, renamed), new Map([[from, to]])) };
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
        updateGraphAt(root, path, (graph) => withParameterRenamed(graph, from, to, path.length > 0)),
        path,
        (holder) => withFields(holder, { params: renameEntries(holder.params, names) }),
      ),
  );
}

/** A parameter's value, written so that it means the same in the graph at the site. */
function replacementAt(site: Site, { spec, value, path }: Definition): Replacement {
  const moved = mapValue(value, { path, spec }, (written, spot) =>
    rewriteMentions(written, spot, (reference) => {
      const target = resolveReference({ ...site, path }, reference);
      if (target) return spell(site, target, reference);
      const isHidden = (depth: number) =>
        own(scopeOf({ ...site, path: site.path.slice(0, depth) }).variables, reference) !== undefined;
      // A loop's counter has no other name, should a loop further in have one of its own.
      if (site.path.some((_, at) => at >= path.length && isHidden(at + 1))) throw new Unwritable();
      return reference;
    }),
  );
  if (!isExpression(moved) || spec.kind === 'float') return { value: moved, isTemplate: isTemplate(spec) };
  if (spec.kind === 'choice') throw new Unwritable();
  const fitted = { int: `float(int(${moved.expr}))`, toggle: `(${moved.expr}) != 0` };
  return { value: { expr: own<string>(fitted, spec.kind) ?? moved.expr } };
}

/** Whatever used it keeps its value. Refused where that cannot be written out, as a ramp cannot in an expression. */
export function removeParameter(site: Site, name: string): Graph {
  const { path, catalogue } = site;
  const removed = { owner: path, name };
  const definition = definitionOf(site, removed);
  if (!definition) throw new Error(`There is no parameter "${name}".`);
  const inlined = mapValues(site.root, catalogue, (value, spot) => {
    const user = { ...site, path: spot.path };
    try {
      return inlineReferences(value, spot, (reference) =>
        sameTarget(resolveReference(user, reference), removed) ? replacementAt(user, definition) : reference,
      );
    } catch (error) {
      if (!(error instanceof Unwritable)) throw error;
      const who = spot.node === undefined ? 'another parameter' : `"${[...spot.path, spot.node].join('/')}"`;
      throw new Error(`"${name}" is still used by ${who}, where its value cannot be written out. Change that first.`);
    }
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

/** A spacing reads as [x, z]. One that is the same both ways becomes a number, so that `1.5 * spacing` is one too. */
function evenSpacing(parameter: GraphParameter): GraphParameter {
  const [x, z = x] = [parameter.value].flat();
  return parameter.type === 'spacing' && x === z ? { ...parameter, type: 'float', value: x } : parameter;
}

/** Makes a node's parameter a parameter of a graph around it, with the same declaration and value. */
export function promoteParam(site: Site, { node, param, channel, spec, value, depth }: Promotion): Graph {
  const scope = scopeOf(site);
  const wanted = (channel ?? param).replace(/\W/g, '_').replace(/^(?=\d|$)/, '_');
  const name = freeName(wanted, (candidate) => isNameTaken(scope, candidate));
  const saved = own(nodeOf(scope.graph, node).params, param);
  const parameter = evenSpacing(parameterLike(spec, isExpression(saved) ? asSaved(spec, value) : value));
  const link =
    channel === undefined ? { expr: name } : withEntry(isRecord(saved) ? saved : {}, channel, { expr: name });
  const linked = updateGraphAt(site.root, site.path, (graph) => setParam(graph, node, param, link));
  return updateGraphAt(linked, site.path.slice(0, depth), (graph) => setParameter(graph, name, parameter));
}
