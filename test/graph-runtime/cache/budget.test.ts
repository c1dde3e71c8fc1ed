import { expect, test, vi } from 'vitest';
import { MemoryCache } from '../../../graph-runtime/cache/memoryCache.ts';
import { createGeometry } from '../../../graph-runtime/data/geometry.ts';
import { budgetFor } from '../../../graph-runtime/memory/budget.ts';
import { defineNode } from '../../../graph-runtime/node/defineNode.ts';
import { param } from '../../../graph-runtime/node/param.ts';
import { port } from '../../../graph-runtime/node/port.ts';
import { cookGraph, testRuntime } from '../../support/cook.ts';
import { scratchFolder } from '../../support/scratch.ts';

const [MIB, GIB] = [2 ** 20, 2 ** 30];
const workstation = { installed: 64 * GIB, room: Infinity };

test.each([
  ['a workstation', workstation, 32 * GIB, 16],
  ['a small machine', { installed: 3 * GIB, room: Infinity }, 2 * GIB, 10],
  ['a container', { ...workstation, container: 4 * GIB, room: 3.9 * GIB }, 3 * GIB, 10],
  ['a capped shell', { ...workstation, room: GIB }, GIB, 2],
])('the default budget suits %s', (_, machine, whole, threads) => {
  expect(budgetFor({ threads: 16 }, machine)).toMatchObject({ whole, threads });
});

test.each([256, 512, 2048, 16_384])('threads, cache and jobs together fit in %i MiB', (memory) => {
  const { threads, cache, jobs, streaming } = budgetFor({ threads: 32, memory }, workstation);
  expect((threads + 1) * 64 * MIB + cache + jobs).toBeLessThanOrEqual(memory * MIB);
  expect(streaming.cache).toBe(cache);
});

test('by default a world on two threads streams through 2 GiB, however large the machine', async () => {
  expect(budgetFor({ threads: 2 }, workstation).streaming.whole).toBe(2 * GIB);
  const cache = new MemoryCache(GIB);
  const add = (key) => cache.unpin(cache.add(key, { results: { values: new Uint8Array(MIB) } }, []));
  await cache.streaming(4.5 * MIB, async () => [...'abcdefgh'].forEach(add));
  expect(Math.round(cache.usedBytes / MIB)).toBe(4);
  [...'ijkl'].forEach(add);
  expect(Math.round(cache.usedBytes / MIB)).toBe(8);
});

/** Goes through 1,000 blocks of 1 MiB, each of which needs the one `lag` before it. Gives how many were cooked again. */
function passThrough(cache: MemoryCache, lag: number): Promise<number> {
  const output = { results: { values: new Uint8Array(MIB) } };
  const obtain = (block: number) => cache.unpin(cache.add(`block ${block}`, output, [], true));
  return cache.inOnePass(async () => {
    let again = 0;
    for (let block = 0; block < 1000; block++) {
      obtain(block);
      if (block < lag) continue;
      const earlier = cache.take(`block ${block - lag}`);
      if (earlier) cache.unpin(earlier);
      else again++;
    }
    return again;
  });
}

test('an export keeps only the latest blocks of a huge field, and drops nothing else for them', async () => {
  const cache = new MemoryCache(8 * GIB);
  cache.unpin(cache.add('earlier', { results: {} }, []));
  expect(await passThrough(cache, 10)).toBe(0);
  expect(cache.usedBytes).toBeLessThan(130 * MIB);
  expect(cache.take('earlier')).toBeDefined();
});

test('an export keeps more blocks once its graph has come back for some', async () => {
  const again = await passThrough(new MemoryCache(8 * GIB), 150);
  expect(again).toBeGreaterThan(0);
  expect(again).toBeLessThan(50);
});

/** A field of this side takes 120 MiB to study, and 768 MiB leave 224 for jobs. */
const SIDE = 2049;

function studies() {
  const tally = { now: 0, most: 0 };
  const study = defineNode({
    type: 'study',
    summary: 'Holds a whole field for a while.',
    inputs: { ground: port.heightField() },
    outputs: { out: port.geometry() },
    params: { seed: param.float({ default: 0, help: 'A number.' }) },
    async cook({ ground }) {
      await ground.readAll('height');
      tally.most = Math.max(tally.most, ++tally.now);
      await new Promise((resolve) => setTimeout(resolve, 50));
      tally.now--;
      return { out: createGeometry({ positions: new Float32Array(3) }) };
    },
  });
  return { study, tally };
}

const flat = { type: 'heightField', params: { size: [SIDE - 1, SIDE - 1], spacing: 1 } };

test('jobs that hold whole fields take turns when they would not fit together', async () => {
  const { study, tally } = studies();
  const runtime = testRuntime({ nodes: [study], lanes: 4, memory: 768 });
  const each = [1, 2, 3].map((seed) => [
    `study${seed}`,
    { type: 'study', inputs: { ground: 'flat' }, params: { seed } },
  ]);
  const report = await runtime.open({ nodes: { flat, ...Object.fromEntries(each) } }).run(each.map(([name]) => name));
  expect([report.ok, runtime.threads, tally.most]).toEqual([true, 4, 1]);
});

test('a job that has room gets the result of one that has none', async () => {
  const nodes = {
    flat,
    filled: { type: 'fillDepressions', inputs: { in: 'flat' } },
    study: { type: 'study', inputs: { ground: 'filled' } },
  };
  const { positions } = await cookGraph(nodes, 'study', { nodes: [studies().study], lanes: 4, memory: 768 });
  expect(positions).toHaveLength(3);
});

test('a tile export bounds the cache before it plans or guards anything, and another cook does not', async () => {
  const streaming = vi.spyOn(MemoryCache.prototype, 'streaming');
  const boundedAtCook: boolean[] = [];
  const guard = defineNode({
    type: 'guard',
    summary: 'Cooks before any file is written.',
    inputs: {},
    outputs: { out: port.geometry() },
    params: {},
    guards: true,
    cook() {
      boundedAtCook.push(streaming.mock.calls.length > 0);
      return { out: createGeometry({ positions: new Float32Array(3) }) };
    },
  });
  const ground = { type: 'heightField', params: { size: [64, 64], spacing: 1 } };
  for (const type of ['export', 'exportTiles']) {
    const params = type === 'export' ? { file: 'ground.tif' } : { tileSize: 33 };
    const nodes = { ground, guard: { type: 'guard' }, save: { type, inputs: { in: 'ground' }, params } };
    const report = await testRuntime({ nodes: [guard] })
      .open({ nodes }, { folder: scratchFolder() })
      .run();
    expect(report.ok).toBe(true);
  }
  streaming.mockRestore();
  expect(boundedAtCook).toEqual([false, true]);
});
