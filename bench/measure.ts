import type { Runtime } from '../graph-runtime/api/cook.ts';
import type { StageContext } from '../graph-runtime/data/work.ts';

/** One line of the benchmark: our figure and the peer's, from the same run. */
export interface Row {
  readonly work: string;
  readonly against: string;
  readonly ours: number;
  readonly theirs: number;
  /** The first run in a new runtime, whose code is still being compiled and whose pages are first touched. */
  readonly coldMs?: number;
  /** Milliseconds by default. */
  readonly unit?: string;
  /** `times` is the least theirs / ours; `share` is the most ours / theirs; `from` to `theirs` is a range. */
  readonly goal: { readonly times: number } | { readonly share: number } | { readonly from: number };
  readonly note?: string;
}

/** For a stage that is called with no runtime. */
export const QUIET: StageContext = {
  warn() {},
  inform() {},
  checkCancelled() {},
  scratch: (length) => new Float32Array(length),
};

export interface Timing {
  /** Over every thread of this process. */
  readonly cpuMs: number;
  readonly wallMs: number;
}

export async function time(work: () => unknown): Promise<Timing> {
  const [cpuStart, wallStart] = [process.cpuUsage(), performance.now()];
  await work();
  const { user, system } = process.cpuUsage(cpuStart);
  return { cpuMs: (user + system) / 1000, wallMs: performance.now() - wallStart };
}

/** The least of several runs, as the peers are timed. A run gets its number, to vary a seed and so miss the cache. */
export async function fastest(
  runs: number,
  timeRun: (run: number) => Promise<Timing>,
): Promise<Timing & { coldMs: number }> {
  const timings: Timing[] = [];
  for (let run = 0; run < runs; run++) timings.push(await timeRun(run));
  return {
    cpuMs: Math.min(...timings.map((timing) => timing.cpuMs)),
    wallMs: Math.min(...timings.map((timing) => timing.wallMs)),
    coldMs: timings[0].cpuMs,
  };
}

export async function withRuntime<Result>(
  runtime: Runtime,
  use: (runtime: Runtime) => Promise<Result>,
): Promise<Result> {
  try {
    return await use(runtime);
  } finally {
    await runtime.close();
  }
}
