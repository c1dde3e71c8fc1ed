/**
 * Expressions and file names refer to parameters by name. When nodes or parameters are renamed or moved, each reference
 * is resolved in the old document and, if it would now lead elsewhere, written afresh.
 */
import { codeTokens, stringValue } from '../../language/lexer.ts';
import type { ParamSpec } from '../../node/param.ts';
import type { Catalogue } from '../../node/registry.ts';
import { graphAt } from '../nesting.ts';
import { paramSpecsOf, specOfParameter } from '../params.ts';
import { type Graph, type GraphNode, isExpression, isRecord, type Json, own } from '../types.ts';
import { mapEntries, withFields, withNodes } from './records.ts';
import { type Site, samePath, startsWith } from './site.ts';

/** A parameter of the node at `owner`. A graph's parameters belong to the node that holds it, or to `[]`. */
export interface Target {
  readonly owner: readonly string[];
  readonly name: string;
}

type Rewrite = (reference: string) => string;

export const isIdentifier = (name: string): boolean => /^[A-Za-z_]\w*$/.test(name);

function rewriteSource(source: string, rewrite: Rewrite): string {
  const tokens = codeTokens(source);
  return tokens.reduceRight((text, token, index) => {
    const [before, after] = [tokens[index - 1]?.text, tokens[index + 1]?.text];
    const isBare = token.kind === 'name' && after !== '(' && before !== '.';
    const isPath = token.kind === 'string' && before === '(' && /^ch(ramp|[fivs])?$/.test(tokens[index - 2]?.text);
    if (!isBare && !isPath) return text;
    const reference = isBare ? token.text : stringValue(token);
    const changed = rewrite(reference);
    if (changed === reference) return text;
    const bare = isIdentifier(changed) ? changed : `ch(${JSON.stringify(changed)})`;
    return text.slice(0, token.from) + (isBare ? bare : JSON.stringify(changed)) + text.slice(token.to);
  }, source);
}

function rewriteValue(value: Json, spec: ParamSpec | undefined, rewrite: Rewrite): Json {
  if (isExpression(value)) {
    const expr = rewriteSource(value.expr, rewrite);
    return expr === value.expr ? value : { expr };
  }
  if (isRecord(value)) {
    return mapEntries(value, (item, key) =>
      rewriteValue(item, spec?.kind === 'list' ? own(spec.item, key) : undefined, rewrite),
    );
  }
  if (Array.isArray(value)) {
    const items = value.map((item: Json) => rewriteValue(item, spec, rewrite));
    return items.every((item, index) => item === value[index]) ? value : items;
  }
  if (typeof value !== 'string') return value;
  if (spec?.kind === 'code' && spec.language === 'expression') return rewriteSource(value, rewrite);
  if (spec?.kind !== 'inputFile' && spec?.kind !== 'outputFile') return value;
  return value.replace(/\{\{|\}\}|\{([^{}]*)\}/g, (match, name?: string) => (name ? `{${rewrite(name)}}` : match));
}

/** `path` is the graph in which the reference is read; `node` is unset for the value of one of its parameters. */
type Visit = (reference: string, path: readonly string[], node?: string) => string;

export function mapReferences(graph: Graph, catalogue: Catalogue, visit: Visit, path: readonly string[] = []): Graph {
  const mapNode = (node: GraphNode, name: string): GraphNode => {
    const type = catalogue.find(node.type, node.version);
    const specs = type && paramSpecsOf(node, type);
    const rewrite: Rewrite = (reference) => visit(reference, path, name);
    return withFields(node, {
      params: node.params && mapEntries(node.params, (value, param) => rewriteValue(value, own(specs, param), rewrite)),
      graph: node.graph && mapReferences(node.graph, catalogue, visit, [...path, name]),
    });
  };
  const parameters = mapEntries(graph.parameters ?? {}, (parameter) => {
    const value = rewriteValue(parameter.value, specOfParameter(parameter), (reference) => visit(reference, path));
    return value === parameter.value ? parameter : { ...parameter, value };
  });
  return withFields(withNodes(graph, mapEntries(graph.nodes, mapNode)), { parameters });
}

/** Where a reference leads, by the rules of `lookUp`; undefined for a loop's variable or for nothing. */
export function resolveReference(site: Site, reference: string): Target | undefined {
  const { root, path, catalogue } = site;
  const graph = graphAt(root, path);
  const [first, ...rest] = reference.split('/');
  const outside = (asked: string) =>
    path.length > 0 ? resolveReference({ ...site, path: path.slice(0, -1) }, asked) : undefined;
  if (rest.length === 0) {
    const holder = own(graphAt(root, path.slice(0, -1))?.nodes, path.at(-1) ?? '');
    if (holder && catalogue.find(holder.type, holder.version)?.nested?.variables.includes(first)) return undefined;
    return own(graph?.parameters, first) ? { owner: path, name: first } : outside(first);
  }
  if (first === '..') return rest[0] === '..' ? outside(rest.join('/')) : resolveReference(site, rest.join('/'));
  if (!own(graph?.nodes, first)) return outside(reference);
  return { owner: [...path, first, ...rest.slice(0, -1)], name: rest[rest.length - 1] };
}

export const sameTarget = (a: Target | undefined, b: Target): boolean =>
  a?.name === b.name && samePath(a.owner, b.owner);

/** The ways to write a reference from the graph at `path`, the shortest first. */
function spellings(path: readonly string[], { owner, name }: Target): string[] {
  let shared = 0;
  while (shared < path.length && path[shared] === owner[shared]) shared++;
  const from = (depth: number): string[] => {
    const short = [...owner.slice(depth), name].join('/');
    return [short, '../'.repeat(path.length - depth + 1) + short];
  };
  return shared > 0 && startsWith(path, owner) ? [...from(shared), ...from(shared - 1)] : from(shared);
}

export interface Move {
  /** The new path of the node that had this one. */
  readonly node?: (path: readonly string[]) => readonly string[];
  /** Where the parameters of the graph at this path go, if not with the node that holds it. */
  readonly graph?: (path: readonly string[]) => readonly string[];
  /** Where a parameter goes, if not with its node. */
  readonly target?: (target: Target) => Target | undefined;
}

/** Applies `restructure` to the document, and has every reference follow what it moved. */
export function keepingReferences({ root, catalogue }: Site, move: Move, restructure: (root: Graph) => Graph): Graph {
  const after = restructure(root);
  const moveNode = move.node ?? ((path) => path);
  const rewritten = mapReferences(root, catalogue, (reference, path, node) => {
    const old = resolveReference({ root, path, catalogue }, reference);
    if (!old) return reference;
    const target = move.target?.(old) ?? { ...old, owner: moveNode(old.owner) };
    const from = node === undefined ? (move.graph ?? moveNode)(path) : moveNode([...path, node]).slice(0, -1);
    const leadsThere = (text: string) =>
      sameTarget(resolveReference({ root: after, path: from, catalogue }, text), target);
    return [reference, ...spellings(from, target)].find(leadsThere) ?? reference;
  });
  return rewritten === root ? after : restructure(rewritten);
}
