import { resolve } from 'node:path';
import { Cancellation } from '../cancellation.ts';
import { withBuiltInGraphs } from '../document/builtIn.ts';
import { type Graph, type GraphNode, own } from '../document/types.ts';
import { splitWire } from '../document/wiring.ts';
import { NodeError, suggest } from '../errors.ts';
import type { Registry } from '../node/registry.ts';
import type { Cook, CookOptions } from './api.ts';
import type { CookContext, RuntimeContext } from './context.ts';
import { GraphRun, writersOf } from './graphRun.ts';
import { InputFiles } from './inputFiles.ts';
import { Reporter } from './reporter.ts';
import { cookFully, resultOf } from './results.ts';

/** Throws, with the nearest name, unless `target` names a node. */
export function assertTarget(graph: Graph, target: string): void {
  let nodes: Graph['nodes'] | undefined = graph.nodes;
  for (const name of splitWire(target).node.split('/')) {
    if (!own(nodes, name)) throw new Error(`There is no node "${name}".${suggest(name, Object.keys(nodes ?? {}))}`);
    nodes = own(nodes, name)?.graph?.nodes;
  }
}

function inEveryShard(node: GraphNode | undefined, registry: Registry): boolean {
  const type = node && registry.find(node.type, node.version);
  if (type && registry.definitionOf(type).inEveryShard) return true;
  return Object.values(node?.graph?.nodes ?? {}).some((inner) => inEveryShard(inner, registry));
}

export function openCook(runtime: RuntimeContext, saved: Graph, options: CookOptions): Cook {
  const graph = withBuiltInGraphs(saved, runtime.registry);
  const cancellation = new Cancellation();
  const folder = resolve(options.folder ?? '.');
  const reporter = new Reporter(options.onProgress);
  const inputFiles = new InputFiles(runtime, folder, cancellation, options.onRead);
  const out = resolve(options.out ?? folder);
  const writing = { writers: new Map(), writes: new Map(), acting: new Set<string>(), tileSets: [] };
  const cook: CookContext = { ...runtime, options, folder, out, cancellation, reporter, inputFiles, ...writing };
  const top = new GraphRun(cook, { graph, catalogue: runtime.registry });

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
    for (const holder of holders) run = await run.inside(holder);
    return { run, wire };
  }

  async function runOne(target: string): Promise<void> {
    try {
      const { run, wire } = await locate(target);
      if (!(await run.write(wire))) await cookFully(cook, await run.flowOf(wire));
    } catch (error) {
      if (!(error instanceof NodeError)) throw error;
      reporter.logOf(splitWire(target).node).blame(error);
    }
  }

  /** Nodes that do not split their own work are dealt out to the shards in turn. */
  function isOurs(target: string, turn: number): boolean {
    const { index = 1, count = 1 } = options.shard ?? {};
    return turn % count === index - 1 || inEveryShard(own(graph.nodes, target.split('/')[0]), runtime.registry);
  }

  return {
    async result(target, through) {
      const { run, wire } = await locate(target);
      return resultOf(cook, await (through ? run.flowThrough(wire, through) : run.flowOf(wire)));
    },
    async run(targets = writersOf(graph, runtime.registry)) {
      cook.writers.clear();
      cook.writes.clear();
      cook.tileSets.length = 0;
      reporter.files.length = 0;
      await Promise.all([...new Set(targets)].filter(isOurs).map(runOne));
      return reporter.report(graph);
    },
    report: () => reporter.report(graph),
    close,
  };
}
