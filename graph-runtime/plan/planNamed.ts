/** Plans one node of a graph, from its parameters and the plans of its inputs. */

import { allInOrder } from '../concurrency.ts';
import type { GraphNode } from '../data/graph.ts';
import type { InputFile } from '../data/inputFile.ts';
import { own } from '../data/json.ts';
import { resolveParams, structureFindings } from '../document/check.ts';
import { sameJson } from '../document/nesting.ts';
import { twinsBefore } from '../document/ownSeeds.ts';
import { isCounter, lookUp } from '../document/params.ts';
import { describeMismatch, portsOf, wiresOf } from '../document/wiring.ts';
import { messageOf } from '../errors.ts';
import type { Making, Wires } from '../keys/recipes.ts';
import type { NodeDefinition, NodeType } from '../node/defineNode.ts';
import { inputFilesOf, mapInputFiles } from '../node/fileParams.ts';
import type { ParamSpec } from '../node/param.ts';
import { type Flows, isField } from '../node/plan.ts';
import type { PortSpecs } from '../node/port.ts';
import type { Site } from '../node/site.ts';
import type { RunContext } from '../publish/context.ts';
import { siteOf } from '../publish/survey.ts';
import { carryTextures } from './carryTextures.ts';
import type { GraphRun } from './graphRun.ts';
import { maskOf, type Params, planNode, type WiredInputs } from './planNode.ts';
import { createPlanner } from './planner.ts';
import type { Seat } from './seat.ts';

export interface PlannedNode {
  readonly outputs: Flows;
  /** Absent with a fault. */
  readonly making?: Making;
  readonly write?: () => Promise<unknown>;
  /** Why a node that writes on request gives nothing. Its write may be just what mends that. */
  readonly fault?: unknown;
}

function siteAt(seat: Seat, type: NodeType): Site {
  const { path, scope } = seat;
  const siteIn = (cook: RunContext): Site => siteOf(cook, { path, scope, type });
  const { node, graphFile, folder, out } = siteIn(seat.cook);
  return {
    node,
    graphFile,
    folder,
    out,
    variable: (name) => lookUp(scope, name),
    isCounter: (name) => isCounter(scope, name),
    root: (name) => seat.ask((cook) => cook.root(name)),
    peers: () => seat.ask((cook) => siteIn(cook).peers()),
    nodesOfType: (wanted) => seat.ask((cook) => siteIn(cook).nodesOfType(wanted)),
  };
}

async function paramsOf(seat: Seat, type: NodeType): Promise<Params> {
  const { name, scope } = seat;
  const [values, faults] = resolveParams(scope, name, type);
  if (faults.length > 0) throw new Error(faults[0].message);
  const params = { ...values };
  const twins = type.ownSeed ? seat.askOfGraph((graph) => twinsBefore(graph, name, type)) : [];
  if (type.ownSeed && twins.length > 0) {
    // Below zero, where no seed that a new node is given can meet it.
    params[type.ownSeed.param] = -twins.length;
    const remedy = `Set \`${type.ownSeed.param}\` to that to keep this result whatever becomes of the other.`;
    const warning = `It would repeat "${twins[0]}", so it takes the seed ${-twins.length}. ${remedy}`;
    seat.say(() => seat.log.warnings.add(warning));
  }
  const files = new Map<string, InputFile>();
  for (const { path, spec } of inputFilesOf(type.params, values)) {
    files.set(path, await seat.ask(({ inputFiles }) => inputFiles.require(seat.path, path, spec.folder ?? false)));
  }
  return mapInputFiles(type.params, params, (path) => files.get(path));
}

function wiresTo(node: GraphNode, ports: PortSpecs, choose: (wires: number) => number | undefined): Wires {
  const wired = Object.keys(ports).map((port, index) => {
    const all = wiresOf(node, port);
    const chosen = index === 0 ? choose(all.length) : undefined;
    return [port, chosen === undefined ? all : all.slice(chosen, chosen + 1)];
  });
  return Object.fromEntries(wired);
}

async function inputsOn(pass: GraphRun, ports: PortSpecs, wires: Wires): Promise<WiredInputs> {
  const inputs = Object.entries(ports).map(async ([port, { kinds, many }]) => {
    const flows = await allInOrder(wires[port].map((wire) => pass.flowOf(wire)));
    const given = flows.map((flow) => (isField(flow) ? flow.kind : 'geometry'));
    const wrong = given.findIndex((kind) => !kinds.includes(kind));
    if (wrong >= 0) throw new Error(describeMismatch(port, kinds, wires[port][wrong], [given[wrong]]));
    return [port, many ? flows : flows[0]] as const;
  });
  return Object.fromEntries(await allInOrder(inputs));
}

function withoutAddedDefaults(spec: ParamSpec | undefined, value: unknown): unknown {
  if (spec?.kind !== 'list' || !Array.isArray(value)) return value;
  const counts = ([name, field]: [string, unknown]): boolean =>
    !(spec.item[name].added && sameJson(field, spec.item[name].default));
  return value.map((record: object) => Object.fromEntries(Object.entries(record).filter(counts)));
}

/** Stored bakes hold a hash of this. Defaults are left out, so that a release which adds a parameter makes none stale. */
function settingsOf({ type, version = 1, revision, params: specs }: NodeDefinition, params: Params, files: string[]) {
  const changed = Object.entries(params).filter(([name, value]) => !sameJson(value, own(specs, name)?.default));
  const settings = changed.map(([name, value]) => [name, withoutAddedDefaults(own(specs, name), value)]);
  return [type, version, revision, settings, files.toSorted()];
}

async function bypass(seat: Seat, type: NodeType): Promise<PlannedNode> {
  const node = seat.scope.graph.nodes[seat.name];
  const ports = portsOf(node, type);
  const [wire] = Object.keys(ports.inputs).flatMap((port) => wiresOf(node, port));
  if (wire === undefined) throw new Error('It is bypassed, and has no input to pass on.');
  const flow = await seat.run.flowOf(wire);
  seat.restsOn([wire], [flow]);
  const outputs = Object.fromEntries(Object.keys(ports.outputs).map((port) => [port, flow]));
  const wires = { in: [wire] };
  return {
    outputs,
    making: { wires, outputs, lookedUp: new Map(), files: [], passes: [], settings: () => 'bypassed' },
  };
}

/** Writers look at the disk for themselves, and so may a custom node's own `plan`. */
const isImpure = ({ write, standsAlone, revision, plan }: NodeDefinition): boolean =>
  Boolean(write || standsAlone || (revision && plan));

export async function planNamed(seat: Seat): Promise<PlannedNode> {
  const { name, scope } = seat;
  const { shape } = seat.run;
  const { registry } = seat.cook;
  seat.cook.cancellation.throwIfCancelled();
  const findings = shape.findings.get(name) ?? structureFindings(scope, name);
  shape.findings.set(name, findings);
  const fatal = findings.find(({ ofWires }) => !ofWires);
  if (fatal) throw new Error(fatal.message);

  const node = scope.graph.nodes[name];
  const type = registry.find(node.type) as NodeType;
  const definition = registry.definitionOf(type);
  if (findings.length > 0 && (node.bypass || !definition.standsAlone)) throw new Error(findings[0].message);
  if (node.bypass) return bypass(seat, type);
  if (isImpure(definition) || shape.writers.includes(name)) seat.spoil();
  const site = siteAt(seat, type);
  const params = await paramsOf(seat, type);
  definition.check?.(params);

  const ports = portsOf(node, type);
  const wires = wiresTo(node, ports.inputs, (count) => definition.choose?.(params, count));
  const planInputs = (run = seat.run): Promise<WiredInputs> =>
    findings.length > 0 ? Promise.reject(new Error(findings[0].message)) : inputsOn(run, ports.inputs, wires);
  const broken =
    definition.standsAlone?.(params, site) && (await planInputs(seat.run.aside()).then(() => '', messageOf));
  seat.cook.cancellation.throwIfCancelled();
  if (broken) seat.log.warnings.add(`It does without its input, which fails: ${broken}`);
  const inputs = broken ? {} : await planInputs();
  seat.restsOn(
    Object.values(wires).flat(),
    Object.values(inputs).flatMap((flows) => flows ?? []),
  );

  const making: Making = {
    wires: broken ? {} : wires,
    outputs: {},
    lookedUp: new Map(),
    files: [],
    passes: [],
    settings: () => settingsOf(definition, params, making.files),
  };
  const planner = createPlanner({ seat, site, making, mask: () => maskOf(inputs, params) }, definition.revision);
  const { write } = definition;
  const planned = { write: write && (async () => write((await planInputs()) as never, params, planner)) };
  try {
    const outputs = carryTextures(inputs, await planNode(definition, inputs, params, planner));
    making.outputs = Object.fromEntries(Object.keys(ports.outputs).map((port) => [port, own(outputs, port)]));
  } catch (fault) {
    if (!definition.onRequest) throw fault;
    return { ...planned, outputs: {}, fault };
  }
  return { ...planned, outputs: making.outputs, making };
}
