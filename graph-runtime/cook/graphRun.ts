/**
 * One pass over one graph: the whole document, a subnet, or a step of a loop. It plans a node when it is first asked
 * for, so whatever nothing needs is never touched.
 */
import { hashJson } from '../cache/hash.ts';
import { allInOrder, inParallel } from '../concurrency.ts';
import type { DataKind } from '../data/field.ts';
import { type Finding, resolveParams, structureFindings } from '../document/check.ts';
import { sameJson } from '../document/nesting.ts';
import { lookUp, type Scope } from '../document/params.ts';
import { type Graph, type GraphNode, own } from '../document/types.ts';
import {
  boundaryOf,
  describeLoop,
  describeMismatch,
  findLoop,
  portsOf,
  splitWire,
  wiresOf,
} from '../document/wiring.ts';
import { NodeError } from '../errors.ts';
import type { NodeDefinition, NodeType } from '../node/defineNode.ts';
import { type Flow, isField, type NestedRun } from '../node/plan.ts';
import type { Catalogue } from '../node/registry.ts';
import type { CookContext } from './context.ts';
import { type Flows, maskOf, type Params, planNode, type WiredInputs } from './planNode.ts';
import { createPlanner, type Surroundings } from './planner.ts';

interface PlannedNode {
  readonly outputs: Flows;
  readonly write?: () => Promise<unknown>;
  /** The wires that it reads, by port. */
  readonly wires: Wires;
  /** Its type and parameters, and the files that it looked for. */
  settings(): unknown;
}

type Wires = Readonly<Record<string, readonly string[]>>;

const kindOf = (flow: Flow): DataKind => (isField(flow) ? flow.kind : 'geometry');

/** The nodes that write files with the rest of the graph, or that hold one that does. */
export function writersOf(graph: Graph, catalogue: Catalogue): string[] {
  return Object.keys(graph.nodes).filter((name) => {
    const { type, version, bypass, graph: inner } = graph.nodes[name];
    const { writesFiles, onRequest } = catalogue.find(type, version) ?? {};
    return !bypass && ((writesFiles && !onRequest) || (inner && writersOf(inner, catalogue).length > 0));
  });
}

/** What holds for every pass over a graph, so that a loop works it out once. */
interface Shape {
  readonly loop: string[] | undefined;
  readonly writers: readonly string[];
  readonly findings: Map<string, readonly Finding[]>;
  readonly inner: Map<string, Shape>;
}

/** Defaults are left out, so that a release which adds a parameter makes no bake stale. */
function changed(params: Params, type: NodeType): unknown {
  return Object.entries(params).filter(([name, value]) => !sameJson(value, own(type.params, name)?.default));
}

function shapeOf(graph: Graph, catalogue: Catalogue): Shape {
  return { loop: findLoop(graph), writers: writersOf(graph, catalogue), findings: new Map(), inner: new Map() };
}

/** What a pass over a nested graph knows of the node that holds it. */
interface Holder extends Pick<Surroundings, 'recipe' | 'writeSources'> {
  readonly prefix: string;
  readonly run: NestedRun;
  readonly shape: Shape;
}

export class GraphRun {
  readonly scope: Scope;
  private readonly cook: CookContext;
  /** The holder's path and a slash; empty at the top. */
  private readonly prefix: string;
  private readonly run: NestedRun;
  private readonly shape: Shape;
  private readonly holder: Holder | undefined;
  private readonly planned = new Map<string, Promise<PlannedNode>>();
  private readonly ready = new Map<string, PlannedNode>();
  /** By holder: every pass if the graph inside writes files, else the last. */
  private readonly passes = new Map<string, GraphRun[]>();

  constructor(cook: CookContext, scope: Scope, holder?: Holder) {
    this.cook = cook;
    this.scope = scope;
    this.holder = holder;
    this.prefix = holder?.prefix ?? '';
    this.run = holder?.run ?? { inputs: {} };
    this.shape = holder?.shape ?? shapeOf(scope.graph, scope.catalogue);
  }

  async flowOf(wire: string): Promise<Flow> {
    const { node: name, output } = splitWire(wire);
    const { outputs } = await this.planOf(name);
    const flow = output === undefined ? Object.values(outputs)[0] : own(outputs, output);
    if (flow) return flow;
    throw this.cook.reporter.logOf(this.prefix + name).blame(new Error(`It has no output "${output ?? 'out'}".`));
  }

  /** What `node` would give if it were wired to `wire`. It runs in a graph of its own, under the source's name. */
  async flowThrough(wire: string, node: GraphNode): Promise<Flow> {
    const { node: name } = splitWire(wire);
    const source = `${name} as it is`;
    const graph = { nodes: { [source]: { type: 'input' }, [name]: { ...node, inputs: { in: source } } } };
    const { catalogue } = this.scope;
    const holder: Holder = {
      prefix: this.prefix,
      run: { inputs: { in: await this.flowOf(wire) } },
      shape: shapeOf(graph, catalogue),
      recipe: () => this.recipeOf({ in: [wire] }),
      writeSources: () => this.writeSources({ in: [wire] }),
    };
    return new GraphRun(this.cook, { graph, catalogue, outer: { place: this.scope, name } }, holder).flowOf(name);
  }

  /** The last pass over the graph inside a node. It is there even if the node failed, to show what led up to that. */
  async inside(name: string): Promise<GraphRun> {
    const failure = await this.planOf(name).then(
      () => new NodeError(this.prefix + name, 'Nothing inside it has run.'),
      (error: unknown) => error,
    );
    const pass = this.passes.get(name)?.at(-1);
    if (pass) return pass;
    throw failure;
  }

  /** Writes the files of a node and of those inside it. False if there are none to write. */
  async write(name: string): Promise<boolean> {
    const node = own(this.scope.graph.nodes, name);
    const requested = node && !node.bypass && this.scope.catalogue.find(node.type, node.version)?.onRequest;
    if (!requested && !this.shape.writers.includes(name)) return false;
    const planned = await this.planOf(name);
    const writing = this.cook.writes.get(planned) ?? allInOrder<unknown>([planned.write?.(), this.writeInside(name)]);
    this.cook.writes.set(planned, writing);
    await writing.catch((error: unknown) => {
      throw this.cook.reporter.logOf(this.prefix + name).blame(error);
    });
    return true;
  }

  /** A few passes at a time, to bound the memory. One that fails stops no other. */
  private async writeInside(name: string): Promise<void> {
    const writes: Promise<unknown>[] = [];
    await inParallel(this.passes.get(name) ?? [], this.cook.store.workers.size + 1, (pass) => {
      const writing = allInOrder(pass.shape.writers.map((item) => pass.write(item)));
      writes.push(writing);
      return writing.catch(() => this.cook.cancellation.throwIfCancelled());
    });
    await allInOrder(writes);
  }

  /** The planned nodes that feed some wires, nearest first. */
  private sourcesOf(wires: Wires): string[] {
    const nodesOn = (some: Wires): string[] =>
      Object.values(some).flatMap((all) => all.map((wire) => splitWire(wire).node));
    const found = new Set(nodesOn(wires));
    for (const name of found) for (const source of nodesOn(this.ready.get(name)?.wires ?? {})) found.add(source);
    return [...found];
  }

  /** Nodes count by their place in the walk, so that names do not enter it. */
  private recipeOf(wires: Wires): string {
    const sources = this.sourcesOf(wires);
    const places = new Map(sources.map((name, index) => [name, index]));
    const placeOf = (wire: string): unknown => ({ ...splitWire(wire), node: places.get(splitWire(wire).node) });
    const numbered = (some: Wires = {}): unknown => Object.entries(some).map(([port, all]) => [port, all.map(placeOf)]);
    const steps = sources.map((name) => {
      const planned = this.ready.get(name);
      const inside = this.passes.get(name)?.at(-1);
      const results = inside && [...boundaryOf(inside.scope.graph, 'output')].map(([port, node]) => [port, [node]]);
      return [planned?.settings(), numbered(planned?.wires), results && inside.recipeOf(Object.fromEntries(results))];
    });
    return hashJson([numbered(wires), steps]);
  }

  private async writeSources(wires: Wires): Promise<string[]> {
    const sources = this.sourcesOf(wires);
    const writers = sources.filter((name) => this.shape.writers.includes(name));
    const fromOutside = sources.some((name) => this.scope.graph.nodes[name].type === 'input');
    const outer = (fromOutside && (await this.holder?.writeSources())) || [];
    await allInOrder(writers.map((name) => this.write(name)));
    return [...writers.map((name) => this.prefix + name), ...outer];
  }

  private planOf(name: string): Promise<PlannedNode> {
    let planned = this.planned.get(name);
    if (!planned) {
      const log = this.cook.reporter.logOf(this.prefix + name);
      // `then` ends the call stack, which a long chain of nodes would overflow.
      planned = Promise.resolve()
        .then(async () => this.ready.set(name, await this.plan(name)).get(name) as PlannedNode)
        .catch((error: unknown) => Promise.reject(log.blame(error)));
      this.planned.set(name, planned);
    }
    return planned;
  }

  private async plan(name: string): Promise<PlannedNode> {
    const { cook, scope, shape } = this;
    cook.cancellation.throwIfCancelled();
    if (shape.loop) throw new NodeError(this.prefix + shape.loop[0], describeLoop(shape.loop));
    const findings = shape.findings.get(name) ?? structureFindings(scope, name);
    shape.findings.set(name, findings);
    if (findings.length > 0) throw new Error(findings[0].message);

    const node = scope.graph.nodes[name];
    const type = cook.registry.find(node.type, node.version) as NodeType;
    if (node.bypass) return this.bypass(name, type);
    const definition = cook.registry.definitionOf(type);
    const params = await this.paramsOf(name, type, definition);
    const wires = this.wiresTo(name, type, (count) => definition.choose?.(params, count));
    const inputs = await this.inputsOf(name, type, wires);
    const path = this.prefix + name;
    const fingerprints: string[] = [];
    const upstream = {
      recipe: () => hashJson([this.recipeOf(wires), this.holder?.recipe(), this.run.variables]),
      writeSources: () => this.writeSources(wires),
    };
    const planner = createPlanner(
      {
        cook,
        log: cook.reporter.logOf(path),
        version: `${type.version}${definition.revision ?? ''}`,
        repeated: this.run.repeated ?? false,
      },
      {
        recipe: upstream.recipe,
        writeSources: upstream.writeSources,
        async file(wanted) {
          const file = await cook.inputFiles.find(wanted);
          if (file) fingerprints.push(file.fingerprint);
          return file;
        },
        holdsWriters: () => shape.writers.includes(name),
        mask: () => maskOf(inputs, params),
        nested: (run) => this.nested(name, run, upstream),
        outerInput: (port) => own(this.run.inputs, port),
        variable: (variable) => lookUp(scope, variable),
        viewedStep: own(cook.options.steps, path),
      },
    );
    const outputs = await planNode(definition, inputs, params, planner);
    const order = Object.keys(portsOf(node, type).outputs);
    return {
      outputs: Object.fromEntries(order.map((port) => [port, own(outputs, port)])),
      write: definition.write?.bind(definition, inputs as never, params, planner),
      wires,
      settings: () => [type.type, type.version, definition.revision, changed(params, type), fingerprints.toSorted()],
    };
  }

  private async bypass(name: string, type: NodeType): Promise<PlannedNode> {
    const node = this.scope.graph.nodes[name];
    const { inputs, outputs } = portsOf(node, type);
    const [wire] = Object.keys(inputs).flatMap((port) => wiresOf(node, port));
    if (wire === undefined) throw new Error('It is bypassed, and has no input to pass on.');
    const flow = await this.flowOf(wire);
    const passedOn = Object.fromEntries(Object.keys(outputs).map((port) => [port, flow]));
    return { outputs: passedOn, wires: { in: [wire] }, settings: () => 'bypassed' };
  }

  private async paramsOf(name: string, type: NodeType, definition: NodeDefinition): Promise<Params> {
    const [values, faults] = resolveParams(this.scope, name, type);
    if (faults.length > 0) throw new Error(faults[0].message);
    const params: Record<string, unknown> = { ...values };
    for (const [param, spec] of Object.entries(type.params)) {
      const path = values[param];
      if (spec.kind !== 'inputFile' || typeof path !== 'string') continue;
      params[param] = await this.cook.inputFiles.require(path, spec.folder ?? false);
    }
    definition.check?.(params);
    return params;
  }

  private wiresTo(name: string, type: NodeType, choose: (wires: number) => number | undefined): Wires {
    const node = this.scope.graph.nodes[name];
    const ports = Object.keys(portsOf(node, type).inputs).map((port, index) => {
      const all = wiresOf(node, port);
      const chosen = index === 0 ? choose(all.length) : undefined;
      return [port, chosen === undefined ? all : all.slice(chosen, chosen + 1)];
    });
    return Object.fromEntries(ports);
  }

  private async inputsOf(name: string, type: NodeType, wired: Wires): Promise<WiredInputs> {
    const node = this.scope.graph.nodes[name];
    const ports = Object.entries(portsOf(node, type).inputs).map(async ([port, { kinds, many }]) => {
      const wires = wired[port];
      const flows = await allInOrder(wires.map((wire) => this.flowOf(wire)));
      const wrong = flows.findIndex((flow) => !kinds.includes(kindOf(flow)));
      if (wrong >= 0) throw new Error(describeMismatch(port, kinds, wires[wrong], [kindOf(flows[wrong])]));
      return [port, many ? flows : flows[0]] as const;
    });
    return Object.fromEntries(await allInOrder(ports));
  }

  private async nested(
    name: string,
    run: NestedRun,
    upstream: Pick<Holder, 'recipe' | 'writeSources'>,
  ): Promise<Record<string, Flow>> {
    const { catalogue } = this.scope;
    const graph = this.scope.graph.nodes[name].graph as Graph;
    const shape = this.shape.inner.get(name) ?? shapeOf(graph, catalogue);
    this.shape.inner.set(name, shape);
    const scope = { graph, catalogue, variables: run.variables, outer: { place: this.scope, name } };
    const repeated = run.repeated || this.run.repeated;
    const pass = new GraphRun(this.cook, scope, {
      ...upstream,
      prefix: `${this.prefix}${name}/`,
      run: { ...run, repeated },
      shape,
    });
    const passes = (shape.writers.length > 0 && this.passes.get(name)) || [];
    passes.push(pass);
    this.passes.set(name, passes);
    const results = [...boundaryOf(graph, 'output')];
    if (results.length === 0) throw new Error('The graph inside has no output node.');
    return Object.fromEntries(
      await allInOrder(results.map(async ([port, node]) => [port, await pass.flowOf(node)] as const)),
    );
  }
}
