/** Runs the built `talus` command as a user would, and measures the whole process. */
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import type { CookReport } from '../graph-runtime/api/cook.ts';
import { packageRoot } from '../graph-runtime/packageRoot.ts';
import type { Timing } from './measure.ts';

export const MIB = 2 ** 20;

/** Loaded before the command. Worker threads inherit it, and only the main one may answer. */
const TELL_USAGE = `import { existsSync, readFileSync, writeSync } from 'node:fs'; import { isMainThread } from 'node:worker_threads';
const io = () => existsSync('/proc/self/io') ? readFileSync('/proc/self/io', 'utf8') : '';
if (isMainThread) process.on('exit', () => writeSync(3, JSON.stringify({ ...process.resourceUsage(), io: io() })));`;

export interface Usage extends Timing {
  readonly peakMiB: number;
  /** From any file. Only Linux says. */
  readonly readMiB: number;
  readonly stdout: string;
}

export interface CookRun extends Usage {
  readonly report: CookReport;
}

/** `root` is the folder of the Talus to run. */
export function startTalus(
  args: readonly string[],
  root = packageRoot,
): { child: ChildProcess; ended: Promise<Usage> } {
  const start = performance.now();
  const preload = ['--import', `data:text/javascript,${encodeURIComponent(TELL_USAGE)}`];
  const child = spawn(process.execPath, [...preload, join(root, 'bin', 'talus.js'), ...args], {
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
  });
  let said = '';
  child.stderr?.on('data', (part) => {
    said += part;
  });
  const heard = [text(child.stdio[1] as Readable), text(child.stdio[3] as Readable), once(child, 'close')] as const;
  const ended = Promise.all(heard).then(([stdout, told, [status]]) => {
    if (status !== 0) throw new Error(`talus ${args.join(' ')} failed:\n${said}`);
    const { userCPUTime, systemCPUTime, maxRSS, io } = JSON.parse(told) as NodeJS.ResourceUsage & { io: string };
    const readMiB = Number(/rchar: (\d+)/.exec(io)?.[1]) / MIB;
    const cpuMs = (userCPUTime + systemCPUTime) / 1000;
    return { cpuMs, wallMs: performance.now() - start, peakMiB: maxRSS / 1024, readMiB, stdout };
  });
  return { child, ended };
}

export async function cookGraph(graph: string, flags: readonly string[], root?: string): Promise<CookRun> {
  const usage = await startTalus(['cook', graph, '--json', ...flags], root).ended;
  return { ...usage, report: JSON.parse(usage.stdout) as CookReport };
}

/** Saves nodes as a graph in a folder, and gives its path. */
export function saveNodes(folder: string, nodes: object): string {
  const file = join(folder, 'graph.talus');
  writeFileSync(file, JSON.stringify({ talus: 1, nodes }));
  return file;
}

export function folderMiB(folder: string): number {
  const entries = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  return entries.reduce((sum, entry) => sum + statSync(join(folder, entry)).size, 0) / MIB;
}

export async function inScratchFolder<Result>(use: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), 'talus-bench-'));
  try {
    return await use(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
