import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cookedNodes, cookGraph, cookWithReport, heightsOf, testRuntime } from '../../support/cook.ts';
import { probes } from './probes.ts';

const runtimeWith = (options) => testRuntime({ nodes: probes, blockSize: 16, ...options });
const bumpy = (places, reach = 2) => ({
  ground: { type: 'slant' },
  bumps: { type: 'bumps', inputs: { in: 'ground' }, params: { places } },
  spread: { type: 'spread', inputs: { in: 'bumps' }, params: { reach } },
});

test('any block size and margin equals the whole', async () => {
  const place = fc.tuple(fc.integer({ min: -36, max: 36 }), fc.integer({ min: -36, max: 36 }));
  const property = fc.asyncProperty(
    fc.array(place),
    fc.integer({ min: 0, max: 20 }),
    fc.integer({ min: 7, max: 64 }),
    async (places, reach, blockSize) => {
      const [whole, blocked] = [1000, blockSize].map((size) =>
        cookGraph(bumpy(places, reach), 'spread', { nodes: probes, blockSize: size }),
      );
      expect(Buffer.from(heightsOf(await blocked).buffer).equals(Buffer.from(heightsOf(await whole).buffer))).toBe(
        true,
      );
    },
  );
  await fc.assert(property, { seed: 4, numRuns: 20 });
});

test('a window cooks only the blocks that reach it, each once', async () => {
  const cook = runtimeWith().open({
    nodes: { ground: { type: 'slant' }, spread: { type: 'spread', inputs: { in: 'ground' } } },
  });
  await (await cook.result('spread')).read({
    window: { column: 20, row: 20, slice: 0, columns: 3, rows: 3, slices: 1 },
  });
  const { ground, spread } = cook.report().nodes;
  expect([ground.blocks.cooked, spread.blocks.cooked]).toEqual([9, 1]);
});

test('a coarse level cooks upstream at that level', async () => {
  const { value, report } = await cookWithReport({ ground: { type: 'slant' } }, 'ground', {
    runtime: runtimeWith(),
    level: 2,
  });
  expect([value.lattice.columns, value.lattice.spacingX, report.nodes.ground.blocks.cooked]).toEqual([17, 4, 1]);
  expect([...heightsOf(value).subarray(0, 2)]).toEqual([-64, -60]);
});

test('moving a piece recooks only the blocks near it, and the result equals a cold cook', async () => {
  const runtime = runtimeWith();
  await cookGraph(
    bumpy([
      [-24, -24],
      [24, 24],
    ]),
    'spread',
    { runtime },
  );
  const moved = bumpy([
    [-25, -24],
    [24, 24],
  ]);
  const { value, report } = await cookWithReport(moved, 'spread', { runtime });
  expect([report.nodes.bumps.blocks.cooked, report.nodes.spread.blocks]).toEqual([1, { cooked: 1, cached: 15 }]);
  expect(value).toEqual(await cookGraph(moved, 'spread', { runtime: runtimeWith() }));
});

test('a stage that gathers depends only on the blocks that it read', async () => {
  const runtime = runtimeWith();
  const measure = async (places) => {
    const nodes = {
      ...bumpy(places),
      probe: { type: 'heightAt', inputs: { ground: 'bumps' }, params: { x: 24.5, z: 24 } },
    };
    const { value, report } = await cookWithReport(nodes, 'probe', { runtime });
    return [value.positions[0], cookedNodes(report).includes('probe')];
  };
  expect(await measure([[-24, -24]])).toEqual([48.5, true]);
  expect(await measure([[-20, -24]])).toEqual([48.5, false]);
  expect(await measure([[24, 24]])).toEqual([51, true]);
  expect(await measure([[-20, -24]])).toEqual([48.5, false]);
});

test('a layer that nothing reads is never cooked', async () => {
  const nodes = {
    ground: { type: 'slant' },
    extra: { type: 'spread', inputs: { in: 'ground' }, params: { layer: 'extra' } },
    probe: { type: 'heightAt', inputs: { ground: 'extra' } },
  };
  expect(cookedNodes((await cookWithReport(nodes, 'probe', { runtime: runtimeWith() })).report)).toEqual([
    'ground',
    'probe',
  ]);
});

test('a mask on another lattice is interpolated, and is 0 outside its extent', async () => {
  const nodes = {
    ground: { type: 'slant' },
    patch: { type: 'slant', params: { side: 3, spacing: 4, tilt: 0.25 } },
    tripled: { type: 'spread', inputs: { in: 'ground', mask: 'patch' }, params: { reach: 0 } },
  };
  const heights = heightsOf(await cookGraph(nodes, 'tripled', { runtime: runtimeWith() }));
  expect([-2, 2, 4, 5].map((x) => heights[32 * 65 + 32 + x])).toEqual([-2, 4, 12, 5]);
});

test('a field far larger than the budget streams through it', async () => {
  const runtime = testRuntime({ nodes: probes, memory: 2, blockSize: 64 });
  const nodes = {
    ground: { type: 'slant', params: { side: 1025, tilt: 0 } },
    total: { type: 'total', inputs: { ground: 'ground' } },
  };
  let peak = 0;
  const onProgress = async () => {
    peak = Math.max(peak, (await runtime.cacheUse()).memoryBytes);
  };
  const total = await (await runtime.open({ nodes }, { onProgress }).result('total')).read();
  expect(total.positions[0]).toBe(Math.fround(1025 * 512 * 513));
  expect(peak).toBeLessThanOrEqual(2 ** 20);
});

test('a chain of three thousand nodes does not overflow the stack', async () => {
  const link = (index) => [`n${index + 1}`, { type: 'add', inputs: { in: `n${index}` } }];
  const nodes = Object.fromEntries([
    ['n0', { type: 'value' }],
    ...Array.from({ length: 3000 }, (_, index) => link(index)),
  ]);
  expect((await cookGraph(nodes, 'n3000', { nodes: probes })).positions[0]).toBe(3000);
});

test('a node whose input is still cooking is waiting, not cached', async () => {
  const seen = new Set();
  const onProgress = () => {
    const { ground, spread } = cook.report().nodes;
    if (ground.status === 'cooking' && spread.cooks === 0) seen.add(spread.status);
  };
  const cook = runtimeWith().open({ nodes: bumpy([[0, 0]]) }, { onProgress });
  await (await cook.result('spread')).read();
  expect([seen.has('waiting'), seen.has('cached'), cook.report().nodes.spread.status]).toEqual([true, false, 'cooked']);
});
