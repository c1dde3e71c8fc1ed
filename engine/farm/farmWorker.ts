/** The working side of a farm. It cooks in worker threads, so its own thread is always free to keep its job's lock. */

import { DelayedError, type Job, Queue, UnrecoverableError, WaitingChildrenError, Worker } from 'bullmq';
import type { CookOptions, CookReport, Runtime, Shard } from '../../graph-runtime/api/cook.ts';
import type { GraphNode } from '../../graph-runtime/data/graph.ts';
import { isOrHolds } from '../../graph-runtime/document/structure.ts';
import { Cancelled } from '../../graph-runtime/errors.ts';
import { writersOf } from '../../graph-runtime/publish/survey.ts';
import { EMPTY_REPORT, mergeReports } from '../batch/mergeReports.ts';
import { createEngine, type EngineOptions, identityOf } from '../createEngine.ts';
import type { NodeSet } from '../nodeSet.ts';
import { connectToFarm } from './connect.ts';
import {
  type FarmJob,
  type FarmProgress,
  JOB_OPTIONS,
  type JobName,
  QUEUE,
  QUEUE_OPTIONS,
  workerName,
  workerNames,
} from './jobs.ts';
import { tileJobs } from './tileJobs.ts';

/** A dead worker's job moves on after about this long. */
const LOCK_MS = 6000;
const PROGRESS_MS = 500;
const REFUSAL_DELAY_MS = 300;
/** A worker that would take a refused job has this many turns to show up. */
const PATIENT_REFUSALS = 6;
/** The first shard is never empty, so with this many it is one tile. */
const ONE_TILE = { index: 1, count: 2 ** 30 };

type Taken = Job<FarmJob, CookReport, JobName>;

export interface FarmWorkerOptions extends Omit<EngineOptions, 'cache' | 'nodes'> {
  readonly nodes: NodeSet;
  /** Where this machine mounts the shared cache, if not where the job says. */
  readonly cache?: string;
  readonly allowCommands: boolean;
  log(message: string): void;
}

function tileCount(prepared: CookReport): number {
  return Math.max(0, ...Object.values(prepared.nodes).map((node) => node.tiles?.status.length ?? 0));
}

export async function startFarmWorker(url: string, options: FarmWorkerOptions): Promise<{ stop(): Promise<void> }> {
  const { registry } = options.nodes;
  const identity = identityOf(registry);
  const connection = await connectToFarm(url);
  const queue = new Queue<FarmJob>(QUEUE, { connection, ...QUEUE_OPTIONS });
  const stopping = new AbortController();
  let engine: Runtime | undefined;

  const isCancelled = async (run: string): Promise<boolean> =>
    (await connection.exists(`${QUEUE}:cancelled:${run}`)) > 0;
  const needsConsent = (node: GraphNode): boolean => isOrHolds(node, (type) => registry.find(type)?.needsConsent);

  async function cook(job: Taken, nodes: readonly string[] | undefined, extra: CookOptions): Promise<CookReport> {
    const { run, graph, folder, out, permissions } = job.data;
    const cache = options.cache ?? job.data.cache;
    if (engine?.cacheFolder !== cache) {
      await engine?.close();
      engine = createEngine({ ...options, cache });
    }
    const cooking = engine.open(graph, { ...permissions, folder, out, signal: stopping.signal, ...extra });
    const tell = (): Promise<unknown> =>
      job
        .updateProgress({ run, report: { ...cooking.report(), files: [] } } satisfies FarmProgress)
        .catch(() => undefined);
    const timer = setInterval(async () => {
      await tell();
      if (await isCancelled(run).catch(() => false)) cooking.close();
    }, PROGRESS_MS);
    try {
      return await cooking.run(nodes);
    } catch (error) {
      if (error instanceof Cancelled && !stopping.signal.aborted) return EMPTY_REPORT;
      throw error;
    } finally {
      clearInterval(timer);
      cooking.close();
      await tell();
    }
  }

  /** Leaves a job for a worker that can do it. Returns only if there is none. */
  async function passOn(job: Taken, token: string, isAble: (name: string) => boolean): Promise<void> {
    const refusals = (job.data.refusals ?? 0) + 1;
    if (refusals > PATIENT_REFUSALS && !(await workerNames(queue)).some(isAble)) return;
    await job.updateData({ ...job.data, refusals });
    await job.moveToDelayed(Date.now() + REFUSAL_DELAY_MS, token);
    throw new DelayedError();
  }

  async function spread(job: Taken, token: string): Promise<void> {
    if (!job.data.spread) {
      const tiles = tileCount(mergeReports(Object.values(await job.getChildrenValues<CookReport>())));
      const workers = (await workerNames(queue)).filter((name) => name.startsWith(identity)).length;
      const parent = { id: job.data.run, queue: job.queueQualifiedName };
      const shardJob = ({ index, count }: Shard) => ({
        name: 'tiles',
        data: { ...job.data, refusals: 0, shard: { index, count } },
        // A fixed id makes adding them safe to repeat. What a failed one left undone, `finish` does.
        opts: { ...JOB_OPTIONS, parent, jobId: `${job.data.run}-${index}-${count}`, ignoreDependencyOnFailure: true },
      });
      await queue.addBulk(tileJobs(tiles, workers).map(shardJob));
      await job.updateData({ ...job.data, spread: true, refusals: 0 });
    }
    if (await job.moveToWaitingChildren(token)) throw new WaitingChildrenError();
  }

  async function finish(job: Taken, token: string): Promise<CookReport> {
    await spread(job, token);
    const { graph, nodes, allowCommands } = job.data;
    if (allowCommands && !options.allowCommands && Object.values(graph.nodes).some(needsConsent)) {
      await passOn(job, token, (name) => name === workerName(identity, true));
    }
    const last = await cook(job, nodes, {
      allowCommands: allowCommands && options.allowCommands,
      consentRemedy: allowCommands ? 'No worker allows it: start one with talus worker --allow-commands.' : undefined,
    });
    const merged = mergeReports([
      last,
      ...Object.values(await job.getChildrenValues<CookReport>()).filter(({ ok }) => ok || !last.ok),
    ]);
    return { ...merged, ok: last.ok };
  }

  async function work(job: Taken, token = ''): Promise<CookReport> {
    const { run, graph, nodes = writersOf(graph, registry), shard = ONE_TILE } = job.data;
    if (await isCancelled(run)) return EMPTY_REPORT;
    if (job.data.identity !== identity) {
      const refusal = `A worker refused the job: it is Talus ${identity}, and the job is from ${job.data.identity}.`;
      if (!job.data.refusals) options.log(refusal);
      await passOn(job, token, (name) => name.startsWith(job.data.identity));
      throw new UnrecoverableError(`${refusal} Give every machine the same version and custom nodes.`);
    }
    options.log(`${job.name}${job.name === 'tiles' ? ` ${shard.index}/${shard.count}` : ''} of ${run}`);
    if (job.name === 'finish') return finish(job, token);
    const deferred = nodes.filter((name) => needsConsent(graph.nodes[name.split(/[./]/)[0]]));
    const ready = nodes.filter((name) => !deferred.includes(name));
    return cook(job, ready, { shard, deferred });
  }

  const worker = new Worker<FarmJob, CookReport, JobName>(
    QUEUE,
    (job, token) =>
      work(job, token).catch(async (error: unknown) => {
        if (!stopping.signal.aborted) throw error;
        // Handed back at once, so that no other worker need wait for the lock to lapse.
        await job.moveToDelayed(Date.now(), token);
        throw new DelayedError();
      }),
    {
      connection,
      name: workerName(identity, options.allowCommands),
      lockDuration: LOCK_MS,
      stalledInterval: LOCK_MS / 3,
      maxStalledCount: 5,
    },
  );
  let lastError = '';
  for (const client of [worker, queue] as NodeJS.EventEmitter[]) {
    client.on('error', ({ message }: Error) => {
      if (message !== lastError) options.log(`The farm's server: ${message}`);
      lastError = message;
    });
  }
  await worker.waitUntilReady();
  return {
    async stop() {
      stopping.abort();
      await worker.close(connection.status !== 'ready');
      await engine?.close();
      connection.disconnect();
    },
  };
}
