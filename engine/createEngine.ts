import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import type { Runtime } from '../graph-runtime/cook/api.ts';
import { createRuntime } from '../graph-runtime/cook/createRuntime.ts';
import { packageRoot } from '../graph-runtime/packageRoot.ts';
import { workerThreads } from '../graph-runtime/workers/threads.ts';
import { registry } from './registry.ts';
import { cacheFolder } from './userFolders.ts';

export interface EngineOptions {
  /** Worker threads; one for each core by default. */
  readonly threads?: number;
  /** The memory budget in MiB. */
  readonly memory?: number;
  /** The disk cache's folder, or false for none. The user's own by default. */
  readonly cache?: string | false;
  /** The disk cache's budget in MiB. */
  readonly cacheSize?: number;
  /** Samples along a block's side. It never changes a result. */
  readonly blockSize?: number;
}

/** A hash of the code that cooks, which the bundler fills in. */
export const build = process.env.TALUS_BUILD ?? 'source';

/** The runtime with Talus's nodes in it. Threads start when there is work for them. */
export function createEngine(options: EngineOptions = {}): Runtime {
  const { threads = availableParallelism(), cache = cacheFolder() } = options;
  const startThread = workerThreads(join(packageRoot, 'dist', 'engine', 'worker.js'));
  return createRuntime({
    ...options,
    registry,
    startThread,
    threads,
    build,
    cache: cache === false ? undefined : cache,
  });
}
