import { resolve } from 'node:path';
import type { Cook, CookOptions, Survey } from '../api/cook.ts';
import { Cancellation } from '../cancellation.ts';
import type { Graph } from '../data/graph.ts';
import { own } from '../data/json.ts';
import { withBuiltInGraphs } from '../document/builtIn.ts';
import { isOrHolds, upstreamOf } from '../document/structure.ts';
import { splitWire } from '../document/wiring.ts';
import { NodeError, suggest } from '../errors.ts';
import { GraphRun } from '../plan/graphRun.ts';
import type { PlanShelf } from '../plan/keptPlan.ts';
import { guardsHold, writeNode } from '../plan/writeOrder.ts';
import type { RunContext } from '../publish/context.ts';
import { forecastOf, judge } from '../publish/judge.ts';
import { Publication } from '../publish/publication.ts';
import { onRequestNodes, survey, writersOf } from '../publish/survey.ts';
import type { RuntimeContext } from '../schedule/context.ts';
import { InputFiles } from '../schedule/inputFiles.ts';
import { nextRank } from '../schedule/ranks.ts';
import { Reporter } from '../schedule/reporter.ts';
import { cookFully, resultOf } from '../schedule/results.ts';

/** Throws, with the nearest name, unless `target` names a node. */
export function assertTarget(graph: Graph, target: string): void {
  let nodes: Graph['nodes'] | undefined = graph.nodes;
  for (const name of splitWire(target).node.split('/')) {
    if (!own(nodes, name)) throw new Error(`There is no node "${name}".${suggest(name, Object.keys(nodes ?? {}))}`);
    nodes = own(nodes, name)?.graph?.nodes;
  }
}

export interface SurveyedCook extends Cook {
  survey(nodes?: readonly string[]): Promise<Survey>;
}

const topNodeOf = (target: string): string => splitWire(target).node.split('/')[0];

export function openCook(runtime: RuntimeContext, shelf: PlanShelf, saved: Graph, options: CookOptions): SurveyedCook {
  const graph = withBuiltInGraphs(saved, runtime.registry);
  const cancellation = new Cancellation(nextRank(options.priority));
  const folder = resolve(options.folder ?? '.');
  const reporter = new Reporter(options.onProgress);
  const inputFiles = new InputFiles(runtime, folder, cancellation, options.onRead);
  const out = resolve(options.out ?? folder);
  const publication = new Publication({ out, reads: [], claims: [], actions: [] });
  const cook: RunContext = {
    ...runtime,
    graph,
    options,
    folder,
    out,
    cancellation,
    reporter,
    inputFiles,
    publication,
  };
  const planAfresh = (): GraphRun => new GraphRun(cook, { graph, catalogue: runtime.registry });
  let top = planAfresh();
  top.keepPlansOn(shelf);

  const close = (): void => {
    options.signal?.removeEventListener('abort', close);
    cancellation.cancel();
  };
  options.signal?.addEventListener('abort', close);
  if (options.signal?.aborted) close();

  async function locate(target: string): Promise<{ run: GraphRun; wire: string }> {
    assertTarget(graph, target);
    const holders = target.split('/');
    const wire = holders.pop() as string;
    let run = top;
    for (const holder of holders) {
      run = await run.inside(holder);
      // Its plans may be another cook's by now.
      cancellation.throwIfCancelled();
    }
    return { run, wire };
  }

  async function runOne(target: string): Promise<void> {
    try {
      const { run, wire } = await locate(target);
      if (!(await writeNode(run, wire))) await cookFully(cook, await run.flowOf(wire));
    } catch (error) {
      if (!(error instanceof NodeError)) throw error;
      reporter.logOf(splitWire(target).node).blame(error);
    }
  }

  function inEveryShard(name: string): boolean | undefined {
    const type = runtime.registry.find(name);
    return type && runtime.registry.definitionOf(type).inEveryShard;
  }

  const worksInTiles = (target: string): boolean => isOrHolds(graph.nodes[topNodeOf(target)], inEveryShard);

  /** Nodes that do not split their own work are dealt out to the shards in turn. */
  function isOurs(target: string, turn: number): boolean {
    const { index = 1, count = 1 } = options.shard ?? {};
    return turn % count === index - 1 || worksInTiles(target);
  }

  /** It plans only the loops whose passes decide the names of files, and `planning`, which is about to run. */
  async function surveyOf(targets: readonly string[], planning: readonly string[] = []): Promise<Survey> {
    for (const target of targets) assertTarget(graph, target);
    const ours = new Set(planning.map(topNodeOf));
    const others = survey(cook, targets).unknown.filter((name) => !ours.has(name));
    await Promise.all([
      ...[...ours].map((name) => top.attempt(name)),
      ...others.map((name) => top.aside().attempt(name)),
    ]);
    const found = survey(cook, targets, top);
    const bakers = new Set(found.reads.flatMap(({ node, baked }) => (baked ? node : [])));
    const asked = [...inputFiles.readers].map(([path, node]) => ({ node, path, baked: bakers.has(node) }));
    return { ...found, reads: [...found.reads, ...asked] };
  }

  function isGranted(files: Survey): boolean {
    cook.publication = new Publication(files);
    const { problems } = cook.publication;
    for (const { node, message } of problems) reporter.logOf(node).blame(new Error(message));
    if (problems.length > 0) for (const { node } of files.claims) reporter.logOf(node).blocked = true;
    return problems.length === 0;
  }

  /** Every shard asks every guard. */
  async function isGuarded(targets: readonly string[]): Promise<boolean> {
    if (await guardsHold(top, [...targets, ...(options.deferred ?? [])])) return true;
    for (const { node } of survey(cook, targets, top).claims) reporter.logOf(node).blocked = true;
    return false;
  }

  /** A bake changes what follows it, so each goes by itself, sources first, and the rest is planned again. */
  async function runAll(targets: readonly string[]): Promise<void> {
    // Most refusals need no plan, and a plan may take long.
    if (!isGranted(survey(cook, targets))) return;
    const ours = targets.filter(isOurs);
    const onRequest = onRequestNodes(cook);
    const depthOf = (target: string): number => upstreamOf(graph, target).length;
    const bakes = ours
      .filter((target) => onRequest.includes(target))
      .sort((one, other) => depthOf(one) - depthOf(other));
    for (const turn of [...bakes.map((bake) => [bake]), ours.filter((target) => !bakes.includes(target))]) {
      if (turn.length === 0 || !isGranted(await surveyOf(targets, turn))) return;
      if (!bakes.includes(turn[0]) && !(await isGuarded(targets))) return;
      await Promise.all(turn.map(runOne));
      if (!bakes.includes(turn[0])) return;
      inputFiles.forget();
      top = planAfresh();
    }
  }

  const everyWriter = (): string[] => writersOf(graph, runtime.registry);
  return {
    async result(target, through) {
      const { run, wire } = await locate(target);
      return resultOf(cook, await (through ? run.flowThrough(wire, through) : run.flowOf(wire)));
    },
    async run(targets = everyWriter()) {
      reporter.files.length = 0;
      for (const target of targets) assertTarget(graph, target);
      const work = () => runAll([...new Set(targets)]);
      // From the start, since planning and guards may pass over the whole world before the first tile.
      await (targets.some(worksInTiles) ? runtime.store.memory.streaming(runtime.streaming.cache, work) : work());
      return reporter.report(graph);
    },
    survey: (targets = everyWriter()) => surveyOf(targets),
    async forecast(targets = everyWriter()) {
      const files = await surveyOf(targets);
      return forecastOf(judge([files]), files);
    },
    offload: async (module, argument) =>
      (await runtime.store.chore({ kind: 'call', module, argument }, cancellation)).results.value,
    report: () => reporter.report(graph),
    close,
  };
}
