import { expect, test } from 'vitest';
import { createEngine } from '../../../engine/createEngine.ts';
import { testRuntime } from '../../support/cook.ts';
import { scratchFolder } from '../../support/scratch.ts';

const nodes = {
  flat: { type: 'heightField', params: { size: [65536, 65536], spacing: 4 } },
  hills: { type: 'noise', inputs: { in: 'flat' } },
  slumped: { type: 'thermalErode', inputs: { in: 'hills' }, params: { runout: 20 } },
};

test('a few costly blocks of a field too large for the disk cache are still there for the next cook', async () => {
  const cache = scratchFolder();
  const readCorner = async () => {
    const runtime = createEngine({ cache, cacheSize: 256, threads: 1 });
    const cook = runtime.open({ nodes });
    const window = { column: 0, row: 0, slice: 0, columns: 64, rows: 64, slices: 1 };
    const { layers } = await (await cook.result('slumped')).read({ window, layers: ['height'] });
    const { cooks } = cook.report().nodes.slumped;
    await runtime.close();
    return { cooks, heights: layers.get('height') };
  };
  const [first, second] = [await readCorner(), await readCorner()];
  expect(first.cooks).toBeGreaterThan(0);
  expect(second).toEqual({ cooks: 0, heights: first.heights });
});

test('level ground is one job, however many blocks it has', async () => {
  const cook = testRuntime().open({
    nodes: { flat: { type: 'heightField', params: { size: [1000, 700], spacing: 1 } } },
  });
  const { layers } = await (await cook.result('flat')).read();
  expect(layers.get('height')).toHaveLength(1001 * 701);
  expect(layers.get('height').some(Boolean)).toBe(false);
  expect(cook.report().nodes.flat.cooks).toBe(1);
});
