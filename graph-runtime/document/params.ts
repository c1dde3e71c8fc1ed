/**
 * Resolves parameters: defaults, expressions and `{name}` in file names. A name is looked for in the loop's variables,
 * then in the graph's parameters, then in the graphs around it. `node/param` is another node's parameter.
 */

import type { Graph, GraphNode, GraphParameter } from '../data/graph.ts';
import { isExpression, isRecord, type Json, own } from '../data/json.ts';
import { suggest } from '../errors.ts';
import { type Channel, channelsOf, isLink, needsFrame } from '../language/channels.ts';
import { FRAME_CHANNEL } from '../language/emit/names.ts';
import { evaluateExpression } from '../language/expression.ts';
import { checkLimit, limits } from '../limits.ts';
import type { NodeType } from '../node/defineNode.ts';
import { mapFiles } from '../node/fileParams.ts';
import type { ParamSpec, ParamSpecs } from '../node/param.ts';
import { naming, readParam } from '../node/readParam.ts';
import { innerScope, type Scope } from './wiring.ts';

const PLAIN_KINDS = ['float', 'int', 'spacing', 'toggle', 'text', 'colour', 'channels'];
const KIND_OPTIONS: Readonly<Record<string, object>> = {
  ...Object.fromEntries(PLAIN_KINDS.map((kind) => [kind, {}])),
  string: { kind: 'text' },
  bool: { kind: 'toggle' },
  boolean: { kind: 'toggle' },
  color: { kind: 'colour' },
  file: { kind: 'inputFile', extensions: [] },
  vector: { components: ['x', 'y', 'z'] },
  choice: { options: [] },
  code: { language: 'wrangle' },
  name: { of: 'attribute' },
  ramp: { colours: false },
  rows: { components: ['x', 'y', 'z'] },
  list: { item: {} },
  inputFile: { extensions: [] },
  outputFile: { extensions: [] },
};

/** A graph parameter as a declaration like a node's. One of an unknown type shows as text. */
export function specOfParameter({ type, value, ...options }: GraphParameter): ParamSpec {
  const kind = own(KIND_OPTIONS, type) ?? { kind: 'text' };
  const length = type === 'vector' && Array.isArray(value) ? value.length : 3;
  const components = length === 3 ? {} : { components: length === 2 ? ['x', 'z'] : ['x', 'y', 'z', 'w'] };
  const spec = { kind: type, help: '', ...kind };
  return { ...spec, ...components, ...options, kind: spec.kind, default: value } as ParamSpec;
}

/** A node's declared parameters, then those promoted from the graph that it holds. */
export function paramSpecsOf(node: GraphNode, type: NodeType): ParamSpecs {
  const promoted = Object.entries(node.graph?.parameters ?? {}).filter(([name]) => !Object.hasOwn(type.params, name));
  if (promoted.length === 0) return type.params;
  return { ...type.params, ...Object.fromEntries(promoted.map(([name, item]) => [name, specOfParameter(item)])) };
}

export function specOfChannel({ name, kind, default: value }: Channel): ParamSpec {
  const type: { type: string } & Record<string, Json> =
    kind === 'colourRamp' ? { type: 'ramp', colours: true } : { type: kind };
  return specOfParameter({ ...type, value, help: `The code reads it as "${name}".` });
}

function codeOf(node: GraphNode, type: NodeType, read: (param: string) => Json | undefined): string {
  const sources = Object.entries(type.params).filter(([, spec]) => spec.kind === 'code' && spec.language === 'wrangle');
  return sources
    .map(([param]) => (isExpression(own(node.params, param)) ? read(param) : own(node.params, param)))
    .join('\n');
}

/** The channels that a node's code asks for, unless an expression gives that code. */
export const channelsOfNode = (node: GraphNode, type: NodeType): Channel[] => channelsOf(codeOf(node, type, () => ''));

/** The parameters whose expressions are being evaluated, to catch one that needs itself or that fans out. */
type Trail = readonly { readonly graph: Graph; readonly name: string; readonly tally: { lookUps: number } }[];

const SIMPLIFY = 'Replace some of the expressions with their values.';

function extend(trail: Trail, graph: Graph, name: string): Trail {
  if (trail.some((step) => step.graph === graph && step.name === name)) {
    throw new Error(`The expressions form a loop: ${[...trail.map((step) => step.name), name].join(' → ')}.`);
  }
  const tally = trail[0]?.tally ?? { lookUps: 0 };
  checkLimit(trail.length + 1, limits.expressionDepth, 'expressions that lead to one another', SIMPLIFY);
  checkLimit(++tally.lookUps, limits.expressionLookUps, 'readings of parameters for one value', SIMPLIFY);
  return [...trail, { graph, name, tally }];
}

const isNumber = (value: Json): boolean => typeof value === 'number';

function evaluateWithin(scope: Scope, value: Json, trail: Trail): Json {
  if (typeof value !== 'object' || (Array.isArray(value) && value.every(isNumber))) return value;
  if (isExpression(value)) {
    // A name by itself may stand for what the language has no type for, such as a promoted list of records.
    const named = /^\w+$/.test(value.expr) ? lookUp(scope, value.expr, trail) : undefined;
    if (typeof named === 'object') return named;
    const known = (): string[] => namesInScope(scope);
    const variable = (name: string) => named ?? lookUp(scope, name, trail);
    return evaluateExpression(value.expr, { variable, isCounter: (name) => isCounter(scope, name) }, known);
  }
  if (Array.isArray(value)) return value.map((item: Json) => evaluateWithin(scope, item, trail));
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, evaluateWithin(scope, item, trail)]));
}

/** The language has no booleans and computes in floats, so an expression's result is fitted to the parameter. */
export function fitResult(spec: ParamSpec, result: Json): Json {
  if (typeof result !== 'number') return result;
  if (spec.kind === 'toggle') return result !== 0;
  if (spec.kind === 'choice') return spec.options[result] ?? result;
  if (spec.kind === 'text' || spec.kind === 'name') return String(result);
  return spec.kind === 'int' ? Math.trunc(result) : result;
}

export function namesInScope(scope: Scope): string[] {
  const names = Object.keys({ ...scope.variables, ...scope.graph.parameters });
  return scope.outer ? [...names, ...namesInScope(scope.outer.place)] : names;
}

/** A path may climb, or start at a root, only where its author wrote so: never because of a value. */
function checkStaysPut(path: string, written: string): void {
  const climbs = (text: string): number => text.split(/[/\\]/).filter((part) => part === '..').length;
  const isRooted = (text: string): boolean => /^([/\\]|[a-z]:|\$\w+([/\\]|$))/i.test(text);
  if (climbs(path) > climbs(written) || (isRooted(path) && !isRooted(written))) {
    throw new Error(`"${path}" leaves the output folder.`);
  }
}

/** An expression that only names a parameter hands the whole path to it, as promoting a file parameter does. */
function checkComputedPath(path: string, source: string): void {
  if (/^\s*(\w+|chs?\("[^"]*"\))\s*$/.test(source)) return;
  checkStaysPut(path, /^\s*"([^"]*)"/.exec(source)?.[1] ?? '');
}

/** Fills in `{name}` and `{node.param}`. */
export function fillTemplate(scope: Scope, template: string, isOutput: boolean, trail: Trail = []): string {
  const filled = template.replace(/\{\{|\}\}|\{([^{}]*)\}/g, (match: string, name: string | undefined) => {
    if (name === undefined) return match[0];
    const value = lookUp(scope, name, trail) ?? lookUp(scope, name.replace('.', '/'), trail);
    if (value === undefined)
      throw new Error(`There is no graph parameter "${name}".${suggest(name, namesInScope(scope))}`);
    const text = Array.isArray(value) ? value.join('_') : String(value);
    if (isOutput && /[/\\:\0]|\.\./.test(text)) {
      throw new Error(`{${name}} is "${text}", and a value in an output name may not hold a separator or "..".`);
    }
    return text;
  });
  if (isOutput) checkStaysPut(filled, template);
  return filled;
}

export function resolveValue(scope: Scope, spec: ParamSpec, saved: Json, trail: Trail = []): Json {
  if (spec.kind === 'code' && spec.language === 'expression' && isExpression(saved)) return saved.expr;
  const evaluated = evaluateWithin(scope, saved, trail);
  const value = readParam(spec, isExpression(saved) ? fitResult(spec, evaluated) : evaluated);
  const isOutput = spec.kind === 'outputFile' || (spec.kind === 'text' && spec.inFileNames === true);
  if (spec.kind === 'list' && !isExpression(saved)) {
    return mapFiles(spec, value, (path) => fillTemplate(scope, path, false, trail)) as Json;
  }
  const isPath = (spec.kind === 'inputFile' || isOutput) && typeof value === 'string';
  if (isPath && isOutput && isExpression(saved)) checkComputedPath(value, saved.expr);
  return isPath && !isExpression(saved) ? fillTemplate(scope, value, isOutput, trail) : value;
}

function nodeParam(scope: Scope, name: string, param: string, trail: Trail): Json | undefined {
  const node = own(scope.graph.nodes, name);
  const type = node && scope.catalogue.find(node.type);
  if (!node || !type) return undefined;
  const next = extend(trail, scope.graph, `${name}/${param}`);
  const spec = own(paramSpecsOf(node, type), param);
  const saved = own(node.params, param);
  const code = () => codeOf(node, type, (source) => nodeParam(scope, name, source, next));
  if (spec) {
    const value = resolveValue(scope, spec, saved === undefined ? spec.default : saved, next);
    return spec.kind === 'channels' ? withFrame(scope, withLinks(scope, spec, value, code(), next), code()) : value;
  }
  const channels = own(node.params, 'channels');
  const channel = isRecord(channels) ? own(channels, param) : undefined;
  if (channel !== undefined) return evaluateWithin(scope, channel, next);
  return channelsOf(code()).find((declared) => declared.name === param)?.default;
}

const stepOf = (scope: Scope): Json | undefined =>
  own(scope.variables, 'step') ?? (scope.outer && stepOf(scope.outer.place));

function withFrame(scope: Scope, channels: Json, code: string): Json {
  const step = needsFrame(code) ? stepOf(scope) : undefined;
  return step === undefined ? channels : { ...(channels as object), [FRAME_CHANNEL]: step };
}

/** What a link may have meant: the parameters of the graph, and of its nodes. */
function linksLike(scope: Scope, link: string): string[] {
  const ofNodes = Object.entries(scope.graph.nodes).flatMap(([name, node]) => {
    const type = scope.catalogue.find(node.type);
    return Object.keys(type ? paramSpecsOf(node, type) : {}).map((param) => `${name}/${param}`);
  });
  return link.startsWith('../') ? [...namesInScope(scope), ...ofNodes].map((name) => `../${name}`) : ofNodes;
}

/** Adds to a node's channels the other parameters that its code reads with `ch("node/param")`. */
function withLinks(scope: Scope, spec: ParamSpec, channels: Json, code: string, trail: Trail): Json {
  if (!/\bch\w*\s*\(\s*["'][^\n)]*\/|#\s*define/.test(code)) return channels;
  const links = channelsOf(code).filter(({ name }) => isLink(name, channels));
  const values = links.flatMap(({ name, hasDefault }) => {
    const value = lookUp(scope, name, trail);
    if (value === undefined && !hasDefault) {
      throw new Error(
        `The code reads "${name}", and there is no such parameter.${suggest(name, linksLike(scope, name))}`,
      );
    }
    return value === undefined ? [] : [[name, value]];
  });
  return readParam(spec, { ...(channels as object), ...Object.fromEntries(values) });
}

function lookUpPath(scope: Scope, [first, ...rest]: string[], trail: Trail): Json | undefined {
  if (rest.length === 0) return lookUp(scope, first, trail);
  // As in Houdini, `..` is the graph that the node sits in.
  if (first === '..' && rest[0] !== '..') return lookUpPath(scope, rest, trail);
  if (first === '..') return scope.outer && lookUpPath(scope.outer.place, rest, trail);
  if (!own(scope.graph.nodes, first)) return scope.outer && lookUpPath(scope.outer.place, [first, ...rest], trail);
  if (rest.length === 1) return nodeParam(scope, first, rest[0], trail);
  const graph = scope.graph.nodes[first].graph;
  if (!graph || (rest.length > 1 && !own(graph.nodes, rest[0]))) return undefined;
  return lookUpPath(innerScope(scope, first), rest, trail);
}

/** The value of a name in an expression, or undefined if nothing has that name. */
export function lookUp(scope: Scope, name: string, trail: Trail = []): Json | undefined {
  if (name.includes('/')) return lookUpPath(scope, name.split('/'), trail);
  const variable = own(scope.variables, name);
  if (variable !== undefined) return variable;
  const parameter = own(scope.graph.parameters, name);
  const { outer } = scope;
  if (!parameter) return outer && lookUp(outer.place, name, trail);
  return naming(name, () => {
    if (!own(KIND_OPTIONS, parameter.type)) {
      throw new Error(`has the unknown type "${parameter.type}".${suggest(parameter.type, Object.keys(KIND_OPTIONS))}`);
    }
    const next = extend(trail, scope.graph, name);
    const set = outer && own(outer.place.graph.nodes[outer.name].params, name);
    const [from, value] = outer && set !== undefined ? [outer.place, set] : [scope, parameter.value];
    return resolveValue(from, specOfParameter(parameter), value, next);
  });
}

/** Whether `lookUp` finds a name among a loop's variables. */
export function isCounter({ variables = {}, graph, outer }: Scope, name: string): boolean {
  if (Object.hasOwn(variables, name)) return true;
  return outer !== undefined && !own(graph.parameters, name) && isCounter(outer.place, name);
}

/** One parameter of a node, validated. A file is still its path. Errors name the parameter. */
export function resolveParam(scope: Scope, node: string, param: string): Json {
  return naming(param, () => nodeParam(scope, node, param, []) ?? null);
}
