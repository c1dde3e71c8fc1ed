/** Asks every node of a graph what it reads, and those of a run what they write. It plans nothing and cooks nothing. */

import { resolve } from 'node:path';
import type { CookOptions, PlacedClaim, Survey } from '../api/cook.ts';
import type { Graph } from '../data/graph.ts';
import { type Json, own } from '../data/json.ts';
import type { Claim, FileRead } from '../disk/claims.ts';
import { locateInput } from '../disk/inputs.ts';
import { resolveSpelled } from '../disk/paths.ts';
import { resolveParams } from '../document/check.ts';
import { isCounter, lookUp } from '../document/params.ts';
import { isOrHolds, liesIn, upstreamOf } from '../document/structure.ts';
import { innerScope, type Scope, splitWire } from '../document/wiring.ts';
import type { NodeType } from '../node/defineNode.ts';
import { inputFilesOf, readsFiles } from '../node/fileParams.ts';
import type { Catalogue, Registry } from '../node/registry.ts';
import type { Peer, Site } from '../node/site.ts';

export interface Setting {
  /** With the graphs of built-in subnets. */
  readonly graph: Graph;
  readonly registry: Registry;
  readonly options: CookOptions;
  readonly folder: string;
  readonly out: string;
  root(name: string): string | undefined;
}

/** A graph as it was planned, which knows the passes of its loops. */
export interface Pass {
  readonly scope: Scope;
  passesOf(name: string): readonly Pass[] | undefined;
}

interface Stop {
  readonly path: string;
  readonly name: string;
  readonly scope: Scope;
  readonly type: NodeType;
  /** False in a loop whose passes are not known. */
  readonly unrolled: boolean;
}

type Params = Readonly<Record<string, Json>>;

/** The nodes that write or guard files with the rest of the graph, or that hold one that does. */
export function writersOf(graph: Graph, catalogue: Catalogue): string[] {
  function writes(type: string): boolean | undefined {
    const { writesFiles, onRequest, guards } = catalogue.find(type) ?? {};
    return (writesFiles && !onRequest) || guards;
  }
  return Object.keys(graph.nodes).filter((name) => isOrHolds(graph.nodes[name], writes));
}

const unplanned = (scope: Scope): Pass => ({ scope, passesOf: () => undefined });

/** Every node that is not bypassed, once for each pass of the loops around it. */
function* stopsIn(pass: Pass, prefix = '', unrolled = true): Generator<Stop> {
  const { scope } = pass;
  const { catalogue } = scope;
  for (const [name, node] of Object.entries(scope.graph.nodes)) {
    const type = catalogue.find(node.type);
    if (!type || node.bypass) continue;
    yield { path: prefix + name, name, scope, type, unrolled };
    if (!type.nested || !node.graph) continue;
    const passes = pass.passesOf(name);
    const inner = passes ?? [unplanned(innerScope(scope, name))];
    const known = unrolled && (passes !== undefined || type.nested.variables.length === 0);
    for (const each of inner) yield* stopsIn(each, `${prefix}${name}/`, known);
  }
}

const stopsOf = ({ graph, registry }: Setting): Stop[] => [...stopsIn(unplanned({ graph, catalogue: registry }))];

export function siteOf(setting: Setting, { path, scope, type }: Pick<Stop, 'path' | 'scope' | 'type'>): Site {
  const { options, folder, out, root } = setting;
  const nodesOfType = (wanted: string): Peer[] =>
    stopsOf(setting)
      .filter((stop) => stop.type.type === wanted)
      .map((stop) => {
        const [params, faults] = resolveParams(stop.scope, stop.name, stop.type);
        const wired = Object.values(stop.scope.graph.nodes[stop.name].inputs ?? {}).flat().length > 0;
        return { node: stop.path, params, isValid: faults.length === 0, wired };
      });
  return {
    node: path,
    graphFile: options.file && resolve(options.file),
    folder,
    out,
    root,
    variable: (name) => lookUp(scope, name),
    isCounter: (name) => isCounter(scope, name),
    peers: () => nodesOfType(type.type).filter(({ node }) => node !== path),
    nodesOfType,
  };
}

export function placeClaim(claim: Claim, node: string, base: string, within: string | undefined): PlacedClaim {
  const { path, sidecar } = claim;
  const placed = sidecar && {
    ...sidecar,
    of: resolveSpelled(base, sidecar.of),
    otherwise: sidecar.otherwise && resolveSpelled(base, sidecar.otherwise),
  };
  return { ...claim, node, within, path: resolveSpelled(base, path), sidecar: placed };
}

/** A node that cannot answer will fail by itself, and say why. */
function ask<Item>(question: () => readonly Item[] | undefined): readonly Item[] | undefined {
  try {
    return question();
  } catch {
    return [];
  }
}

const paramsOfKind = ({ params }: NodeType, kind: string): string[] =>
  Object.keys(params).filter((name) => params[name].kind === kind);

const filesOfKind = (type: NodeType, params: Params, kind: string): { path: string }[] =>
  paramsOfKind(type, kind).flatMap((name) => (params[name] ? { path: String(params[name]) } : []));

function claimsOf(setting: Setting, stop: Stop, params: Params): PlacedClaim[] {
  const { type, scope, name, path } = stop;
  const { options, folder, out, registry } = setting;
  const { claims } = registry.definitionOf(type);
  const saved = scope.graph.nodes[name].params;
  const isGiven = (param: string): boolean =>
    [params[param], own(saved, param)].some((value) => options.given?.includes(value as string));
  // Whoever may run a program may write anywhere.
  const hasConsent = type.needsConsent || paramsOfKind(type, 'outputFile').some(isGiven);
  const made: readonly Claim[] =
    ask(() => claims?.(params, siteOf(setting, stop))) ?? filesOfKind(type, params, 'outputFile');
  const place = (claim: Claim): PlacedClaim => {
    const base = claim.besideGraph ? folder : out;
    return placeClaim(claim, path, base, hasConsent ? undefined : base);
  };
  return [...(ask(() => made.map(place)) ?? [])];
}

/** A tile set's manifest, or else a height file's. */
function nearestManifest(upstream: readonly string[], claims: readonly PlacedClaim[]): string | undefined {
  const nearestFirst = upstream.flatMap((source) => claims.filter(({ node }) => liesIn(node, source)));
  return (
    nearestFirst.find(({ set, sidecar }) => set && !sidecar) ??
    nearestFirst.find(({ path }) => path.endsWith('.manifest.json'))
  )?.path;
}

/** `unknown` names the top-level nodes that must be planned before the survey is whole. */
export function survey(setting: Setting, targets: readonly string[], planned?: Pass): Survey & { unknown: string[] } {
  const { graph, registry, options, folder, out } = setting;
  const stops = planned ? [...stopsIn(planned)] : stopsOf(setting);
  const asked = targets.map((target) => splitWire(target).node);
  const acting = stops.filter(({ type, path }) => type.needsConsent && asked.some((target) => liesIn(path, target)));
  // A command has everything upstream of it written first.
  const reached = [...asked, ...new Set(acting.flatMap(({ path }) => upstreamOf(graph, path).slice(1)))];
  const runs = ({ type, path }: Stop): boolean =>
    type.onRequest ? asked.includes(path) : type.writesFiles && reached.some((target) => liesIn(path, target));

  const reads: Survey['reads'][number][] = options.file ? [{ node: '', path: resolve(options.file) }] : [];
  const claims: PlacedClaim[] = [];
  const acts: [Stop, Params][] = [];
  const unknown = new Set<string>();
  for (const stop of stops) {
    const { type, path, scope, name, unrolled } = stop;
    const definition = registry.definitionOf(type);
    const writes = runs(stop);
    if (!writes && !definition.reads && !Object.values(type.params).some(readsFiles)) continue;
    const [params, faults] = resolveParams(scope, name, type);
    const isValid = faults.length === 0;
    if (!unrolled && (writes || !isValid)) unknown.add(path.split('/')[0]);
    const declared = isValid ? ask(() => definition.reads?.(params, siteOf(setting, stop))) : undefined;
    const read: readonly FileRead[] =
      declared ?? inputFilesOf(type.params, params).flatMap(({ path }) => (path ? { path } : []));
    for (const file of read)
      reads.push(...(ask(() => [{ ...file, node: path, path: locateInput(folder, file.path) }]) ?? []));
    if (!writes || !isValid) continue;
    claims.push(...claimsOf(setting, stop, params));
    if (type.needsConsent) acts.push([stop, params]);
  }
  const actions = acts.map(([stop, params]) => {
    const manifest = nearestManifest(upstreamOf(graph, stop.path).slice(1), claims);
    const lines = ask(() => registry.definitionOf(stop.type).actions?.(params, siteOf(setting, stop), manifest));
    return { node: stop.path, lines: lines ?? [JSON.stringify(params)] };
  });
  const { allowOutside, yielding } = options;
  return { out, reads, claims, actions, allowOutside, yielding, unknown: [...unknown] };
}

/** The nodes that a cook does without when they fail: one that stands alone, and all that feeds it. */
export function dispensableNodes(setting: Setting): string[] {
  return stopsOf(setting).flatMap((stop) => {
    const { standsAlone } = setting.registry.definitionOf(stop.type);
    const [params, faults] = standsAlone ? resolveParams(stop.scope, stop.name, stop.type) : [];
    const stands = params && faults?.length === 0 && standsAlone?.(params, siteOf(setting, stop));
    return stands ? upstreamOf(setting.graph, stop.path) : [];
  });
}

/** The nodes that write only when they are asked for by name. */
export const onRequestNodes = (setting: Setting): string[] =>
  stopsOf(setting).flatMap(({ type, path }) => (type.onRequest ? path : []));
