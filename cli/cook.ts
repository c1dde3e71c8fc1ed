import {
  assertTarget,
  type CookReport,
  createEngine,
  type EngineOptions,
  findProblems,
  type GraphFile,
  loadGraphFile,
  messageOf,
  type Problem,
  registry,
  type Shard,
} from '../engine/index.ts';
import { problemLine } from './check.ts';
import { applyPresets, applySettings, asUsage, UsageError } from './flags.ts';
import { progressBar } from './progressBar.ts';

interface CookFlags extends EngineOptions {
  readonly node?: string[];
  readonly set?: string[];
  readonly preset?: string[];
  readonly out?: string;
  readonly shard?: Shard;
  readonly allowCommands?: boolean;
  readonly json?: boolean;
}

/** A fault in a node that no file needs still makes the graph invalid. */
function withProblems(report: CookReport, problems: readonly Problem[]): CookReport {
  const nodes = Object.entries(report.nodes).map(([path, node]) => {
    const problem = problems.find((item) => item.node === path);
    return [path, problem && node.status !== 'failed' ? { ...node, status: 'failed', error: problem.message } : node];
  });
  return { ...report, ok: report.ok && problems.length === 0, nodes: Object.fromEntries(nodes) };
}

function printReport(file: string, { ok, nodes, files }: CookReport, seconds: number): void {
  const entries = Object.entries(nodes);
  for (const [node, { warnings }] of entries) {
    for (const message of warnings) console.error(`warning: ${problemLine(file, { node, message })}`);
  }
  for (const [node, { error }] of entries) {
    if (error !== undefined) console.error(`error: ${problemLine(file, { node, message: error })}`);
  }
  const written = files.filter(({ status }) => status === 'written');
  if (written.length <= 20) for (const { path } of written) console.error(`wrote ${path}`);
  if (!ok) return;
  const count = (wanted: string): number => entries.filter(([, { status }]) => status === wanted).length;
  const work = `${count('cooked')} cooked, ${count('cached')} cached`;
  const output = `${written.length} written, ${files.length - written.length} unchanged`;
  console.error(`Done in ${seconds.toFixed(2)} s. Nodes: ${work}. Files: ${output}.`);
  if (count('skipped') === entries.length) console.error('No node writes a file: add an export node, or use --node.');
}

async function cookGraph(file: string, { document, folder }: GraphFile, flags: CookFlags): Promise<CookReport> {
  const graph = applySettings(applyPresets(document, folder, flags.preset), flags.set);
  for (const target of flags.node ?? []) asUsage(`--node ${target}`, () => assertTarget(graph, target));
  const problems = flags.node ? [] : findProblems(graph, folder, registry).filter(({ unfinished }) => !unfinished);
  const general = problems.find(({ node }) => node === '');
  if (general) throw new Error(problemLine(file, general));

  const engine = createEngine(flags);
  const bar = progressBar();
  const cook = engine.open(graph, {
    folder,
    out: flags.out,
    shard: flags.shard,
    allowCommands: flags.allowCommands,
    onProgress: bar.update,
  });
  // Cancelling, unlike dying, lets a stage remove its unfinished files.
  process.once('SIGINT', cook.close).once('SIGTERM', cook.close);
  try {
    return withProblems(await cook.run(flags.node), problems);
  } finally {
    bar.clear();
    await engine.close();
  }
}

export async function cookCommand(file: string, flags: CookFlags): Promise<void> {
  const start = performance.now();
  try {
    const report = await cookGraph(file, loadGraphFile(file), flags);
    printReport(file, report, (performance.now() - start) / 1000);
    if (flags.json) console.log(JSON.stringify(report, null, 2));
    process.exitCode = report.ok ? 0 : 1;
  } catch (error) {
    const failure = { ok: false, error: messageOf(error), nodes: {}, files: [] };
    if (flags.json && !(error instanceof UsageError)) console.log(JSON.stringify(failure, null, 2));
    throw error;
  }
}
