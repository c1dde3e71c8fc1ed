/** What the runtime itself costs: start-up, loops, and memory under many edits. */
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { createEngine, loadGraphFile, packageRoot } from '../../engine/api/index.ts';
import { registry } from '../../engine/registry.ts';
import type { CookReport, Runtime } from '../../graph-runtime/api/cook.ts';
import type { Graph } from '../../graph-runtime/data/graph.ts';
import type { Json } from '../../graph-runtime/data/json.ts';
import { withSetting } from '../../graph-runtime/document/setting.ts';
import { fastest, type Row, time, withRuntime } from '../measure.ts';
import { inScratchFolder, MIB } from '../talusProcess.ts';

const examplePath = (name: string): string => join(packageRoot, 'examples', `${name}.talus`);

function withSettings(graph: Graph, settings: Record<string, Json>): Graph {
  return Object.entries(settings).reduce(
    (changed, [name, value]) => withSetting(changed, name, () => value, registry),
    graph,
  );
}

async function cook(runtime: Runtime, graph: Graph, node: string): Promise<CookReport> {
  const opened = runtime.open(graph);
  const report = await opened.run([node]).finally(opened.close);
  if (!report.ok) throw new Error(JSON.stringify(report.nodes));
  return report;
}

async function cachedCook(folder: string): Promise<Row> {
  const command = [
    join(packageRoot, 'bin', 'talus.js'),
    'cook',
    examplePath('road'),
    '--out',
    folder,
    '--cache',
    folder,
  ];
  const wallOf = async (args: string[]): Promise<number> =>
    (await fastest(12, () => time(() => execFileSync(process.execPath, args, { stdio: 'ignore' })))).wallMs;
  const [ours, theirs] = [await wallOf(command), await wallOf(['-e', '0'])];
  return {
    work: 'talus cook of the road example, all cached',
    against: 'node -e 0',
    ours,
    theirs,
    goal: { share: 5 },
    note: 'wall time',
  };
}

function longSolver(): Promise<Row> {
  const { document } = loadGraphFile(examplePath('slope-solver'));
  // A limit that is never met keeps every step at work.
  const steep = withSettings(document, { 'solve.steps': 1000, 'solve.until': '', 'path.length': 10.9, limit: 1 });
  return withRuntime(createEngine({ cache: false }), async (runtime) => {
    let best = { ours: Infinity, theirs: 1, points: 0 };
    for (let seed = 0; seed < 4; seed++) {
      const graph = withSettings(steep, { seed });
      const start = await runtime.open(graph).result('measured');
      const points = start.kind === 'geometry' ? (await start.read()).positions.length / 3 : 0;
      let own = 0;
      const { cpuMs } = await time(async () => {
        for (const { ms } of Object.values((await cook(runtime, graph, 'solve')).nodes)) own += ms;
      });
      if (cpuMs < best.ours) best = { ours: cpuMs, theirs: own, points };
    }
    return {
      ...best,
      work: `a 1,000-step solver on ${best.points} points`,
      against: 'its nodes’ own time',
      goal: { share: 2 },
    };
  });
}

function manyEdits(): Promise<Row> {
  const memory = 512;
  const { document } = loadGraphFile(examplePath('road'));
  return withRuntime(createEngine({ cache: false, memory }), async (runtime) => {
    const resident: number[] = [];
    for (let move = 1; move <= 1000; move++) {
      await cook(runtime, withSettings(document, { 'ground.amplitude': 60 + move / 20 }), 'road');
      if (move % 250 === 0) resident.push(Math.round(process.memoryUsage.rss() / MIB));
    }
    const note = `${resident.join(', ')} MiB after each 250`;
    const figures = { ours: Math.max(...resident), theirs: memory, unit: 'MiB', goal: { share: 1 }, note };
    return { work: 'resident size over 1,000 slider moves', against: 'the memory budget', ...figures };
  });
}

export async function run(): Promise<Row[]> {
  // Memory first, while the process holds nothing else.
  return [await manyEdits(), await inScratchFolder(cachedCook), await longSolver()];
}
