import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { packageRoot } from '../graph-runtime/packageRoot.ts';

/** A peer that is not installed is reported, never guessed. */
export class MissingPeer extends Error {}

export const peerScript = (name: string): string => join(packageRoot, 'bench', 'peers', name);

/** Runs a peer and gives the JSON object that it prints on a line of its own. */
function runPeer<Figures>(program: string, args: readonly string[]): Figures {
  const { error, stdout, stderr } = spawnSync(program, args, { encoding: 'utf8' });
  if (error) throw new MissingPeer(`${program} is not installed`);
  const line = stdout.split('\n').find((text) => text.startsWith('{'));
  if (!line) throw new Error(`${program} printed no figures:\n${stderr}`);
  return JSON.parse(line) as Figures;
}

/** Runs a script of `peers` in the Python that TALUS_PYTHON names, or else the one that `npm run bench:peers` installs. */
export function runPython<Figures>(script: string, args: readonly string[]): Figures {
  return runPeer(process.env.TALUS_PYTHON ?? join(packageRoot, '.peers', 'bin', 'python'), [
    peerScript(script),
    ...args,
  ]);
}

/** Lends a peer some arrays, each as a file of its raw bytes. */
export function withArrayFiles<Result>(arrays: readonly Float32Array[], use: (files: string[]) => Result): Result {
  const folder = mkdtempSync(join(tmpdir(), 'talus-bench-'));
  try {
    const files = arrays.map((_, index) => join(folder, `${index}.f32`));
    for (const [index, file] of files.entries()) writeFileSync(file, arrays[index]);
    return use(files);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Runs a script of `peers` in Blender, with `flags` for Blender itself. */
export function runInBlender<Figures>(
  script: string,
  args: readonly (string | number)[],
  flags: readonly string[] = [],
): Figures {
  return runPeer('blender', ['-b', '--factory-startup', ...flags, '-P', peerScript(script), '--', ...args.map(String)]);
}

export interface BlenderFigures {
  readonly points: number;
  readonly faces: number;
  /** CPU time, less that of building the inputs. */
  readonly netCpuMs: number;
}

/** `work` is one of the cases in `peers/blender.py`. */
export function runBlender(work: string): BlenderFigures {
  const figures = runInBlender<{ points: number; faces: number; cpu_ms: number; base_cpu_ms?: number }>('blender.py', [
    work,
  ]);
  return { points: figures.points, faces: figures.faces, netCpuMs: figures.cpu_ms - (figures.base_cpu_ms ?? 0) };
}
