/** Starts worker threads. It loads next to nothing, so that a command can start one while it is still loading the rest. */
import { MessageChannel, type MessagePort, Worker } from 'node:worker_threads';
import { addressCap } from '../memory/caps.ts';
import { setHeapFloor } from './heapFloor.ts';

/** In MiB. V8 otherwise reserves 512 for each thread's machine code. */
const CAPPED_CODE_RANGE = 32;

export interface Spawned {
  readonly worker: Worker;
  /** For the worker's own calls. */
  readonly hostPort: MessagePort;
}

const ahead = new Map<string, Spawned>();

/** The script finds `argv` in `process.argv`. */
export function spawn(script: string, argv: readonly string[] = []): Spawned {
  const started = argv.length === 0 && ahead.get(script);
  if (started && ahead.delete(script)) return started;
  setHeapFloor();
  const { port1: hostPort, port2: port } = new MessageChannel();
  const worker = new Worker(script, {
    workerData: { port },
    transferList: [port],
    execArgv: [],
    argv: [...argv],
    resourceLimits: addressCap && { codeRangeSizeMb: CAPPED_CODE_RANGE },
  });
  return { worker, hostPort };
}

/** Starts a thread for the next `spawn` of that script with no arguments. It does not keep the process alive. */
export function spawnAhead(script: string): void {
  const started = spawn(script);
  ahead.set(script, started);
  started.worker.once('error', () => ahead.delete(script)).unref();
}
