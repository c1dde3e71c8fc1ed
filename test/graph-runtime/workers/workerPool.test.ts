import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { createRuntime } from '../../../graph-runtime/cook/createRuntime.ts';
import { Cancelled } from '../../../graph-runtime/errors.ts';
import { createRegistry } from '../../../graph-runtime/node/registry.ts';
import { packageRoot } from '../../../graph-runtime/packageRoot.ts';
import { workerThreads } from '../../../graph-runtime/workers/threads.ts';
import { cookGraph, cookWithReport } from '../../support/cook.ts';
import { probes } from '../cook/probes.ts';

const script = join(packageRoot, 'test-results', 'probeWorker.js');

beforeAll(() => {
  const entryPoints = [join(import.meta.dirname, 'probeWorker.ts')];
  buildSync({
    entryPoints,
    outfile: script,
    bundle: true,
    platform: 'node',
    format: 'esm',
    mainFields: ['module', 'main'],
  });
});

function threadedRuntime(threads) {
  const started = [];
  const startThread = (...args) => started[started.push(workerThreads(script)(...args)) - 1];
  const runtime = createRuntime({
    registry: createRegistry({ probes }),
    startThread,
    threads,
    build: 'test',
    blockSize: 32,
  });
  onTestFinished(() => runtime.close());
  return { runtime, started };
}

const field = {
  ground: { type: 'slant', params: { side: 200 } },
  spread: { type: 'spread', inputs: { in: 'ground' } },
  total: { type: 'total', inputs: { ground: 'spread' } },
};

test('one thread serves a stage and the blocks that it waits for, with the same result as three', async () => {
  const [one, three] = [1, 3].map((threads) =>
    cookGraph(field, 'total', { runtime: threadedRuntime(threads).runtime }),
  );
  expect(await one).toEqual(await three);
  expect(await one).toEqual(await cookGraph(field, 'total', { nodes: probes, blockSize: 32 }));
});

test.each([
  ['that polls is stopped', 1, 1],
  ['that never polls has its thread replaced', 0, 2],
])('a cancelled job %s, and is not cached', async (_, polite, threadsStarted) => {
  const { runtime, started } = threadedRuntime(1);
  await cookGraph({ warm: { type: 'value' } }, 'warm', { runtime });
  const cook = runtime.open({ nodes: { spin: { type: 'spin', params: { polite } } } });
  const reading = (await cook.result('spin')).read();
  await expect.poll(() => cook.report().nodes.spin.status).toBe('cooking');
  const before = await runtime.cacheUse();
  cook.close();
  await expect(reading).rejects.toThrow(Cancelled);
  await cookGraph({ next: { type: 'value', params: { x: 1 } } }, 'next', { runtime });
  expect(started).toHaveLength(threadsStarted);
  expect((await runtime.cacheUse()).memoryBytes).toBe(2 * before.memoryBytes);
});

test('a running job is handed on to the next cook that wants it', async () => {
  const { runtime, started } = threadedRuntime(2);
  const graph = { nodes: { spin: { type: 'spin', params: { seconds: 0.6, polite: 1 } } } };
  const first = runtime.open(graph);
  const reading = (await first.result('spin')).read().catch((error) => error);
  await expect.poll(() => first.report().nodes.spin.status).toBe('cooking');
  first.close();
  expect((await cookWithReport(graph, 'spin', { runtime })).report.nodes.spin.status).toBe('cooked');
  expect([await reading, started.length]).toEqual([expect.any(Cancelled), 1]);
});

test('the jobs of a killed thread are run again', async () => {
  const { runtime, started } = threadedRuntime(2);
  const onProgress = ({ done }) => done === 20 && started.length === 2 && started[0].stop();
  const total = await (await runtime.open({ nodes: field }, { onProgress }).result('total')).read();
  expect(total).toEqual(await cookGraph(field, 'total', { nodes: probes, blockSize: 32 }));
  expect(started).toHaveLength(3);
});

test('a job that kills its thread fails by name, and the runtime goes on', async () => {
  const { runtime } = threadedRuntime(1);
  await expect(cookGraph({ bad: { type: 'spin', params: { die: 1 } } }, 'bad', { runtime })).rejects.toThrow(
    'bad: Its worker thread died',
  );
  expect((await cookGraph({ a: { type: 'value', params: { x: 5 } } }, 'a', { runtime })).positions[0]).toBe(5);
});
