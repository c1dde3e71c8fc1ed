import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BufferPool } from '../../../graph-runtime/cache/bufferPool.ts';
import { MemoryCache } from '../../../graph-runtime/cache/memoryCache.ts';

const MIB = 2 ** 20;

test('chunks never overlap, and freed ones join up again', () => {
  const steps = fc.array(fc.tuple(fc.integer({ min: 1, max: 3 * MIB }), fc.nat()), { maxLength: 60 });
  const property = fc.property(steps, (list) => {
    const pool = new BufferPool();
    const live = [];
    for (const [bytes, pick] of list) {
      if (pick % 3 === 0 && live.length > 0) pool.release(live.splice(pick % live.length, 1)[0]);
      const chunk = pool.reuse(bytes) ?? pool.grow(bytes);
      const overlaps = (other) =>
        other.slab === chunk.slab &&
        other.offset < chunk.offset + chunk.size &&
        chunk.offset < other.offset + other.size;
      expect(live.some(overlaps)).toBe(false);
      live.push(chunk);
    }
    for (const chunk of live) pool.release(chunk);
    expect(pool.usedBytes).toBe(0);
    if (list.length > 0) expect(pool.reuse(16 * MIB)).toBeDefined();
  });
  fc.assert(property, { seed: 3, numRuns: 40 });
});

function store(cache, key, bytes, shared = []) {
  const chunk = cache.allocate(bytes);
  const results = { values: cache.pool.view(chunk), shared: shared.map((entry) => entry.results.values) };
  const entry = cache.add(key, { results }, [chunk, ...shared.flatMap((item) => item.chunks)]);
  cache.pool.release(chunk);
  return entry;
}

test('a thousand results of many sizes reserve no more than the budget and a slab', () => {
  const cache = new MemoryCache(32 * MIB);
  for (let index = 0; index < 1000; index++)
    cache.unpin(store(cache, `key${index}`, (1 + ((index * 7919) % 40)) * 100_000));
  expect(cache.usedBytes).toBeLessThanOrEqual(32 * MIB);
  expect(cache.pool.reservedBytes).toBeLessThanOrEqual(48 * MIB);
  expect([cache.take('key0'), cache.take('key999')?.key]).toEqual([undefined, 'key999']);
});

test('an array outlives its first owner while another result shares it', () => {
  const cache = new MemoryCache(4 * MIB);
  const first = store(cache, 'first', MIB);
  first.results.values.fill(7);
  const second = store(cache, 'second', 4096, [first]);
  cache.unpin(first);
  for (let index = 0; index < 10; index++) {
    const filler = store(cache, `filler${index}`, MIB);
    filler.results.values.fill(1);
    cache.unpin(filler);
  }
  expect(cache.take('first')).toBeUndefined();
  expect(new Set(second.results.shared[0])).toEqual(new Set([7]));
});
