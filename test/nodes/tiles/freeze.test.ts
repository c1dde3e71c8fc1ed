import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cookWithReport, heightsOf, testRuntime, writeGraph } from '../../support/cook.ts';
import { valueAt } from '../../support/fields.ts';
import { filesWritten } from '../../support/folders.ts';
import { scratchFolder } from '../../support/scratch.ts';

const FLAT = { type: 'heightField', params: { size: [600, 40], spacing: 1 } };

function freezer(params = {}, source = FLAT) {
  const [folder, runtime] = [scratchFolder(), testRuntime()];
  const nodes = (code) => ({
    source,
    script: { type: 'wrangle', inputs: { in: 'source' }, params: { code } },
    held: { type: 'freeze', inputs: { in: 'script' }, params: { folder: 'held', ...params } },
  });
  return {
    folder,
    nodes,
    bake: (code) => runtime.open({ nodes: nodes(code) }, { folder }).run(['held']),
    async read(code) {
      const { value, report } = await cookWithReport(nodes(code), 'held', { folder, runtime });
      return { value, state: report.nodes.held.info.state, warnings: report.nodes.held.warnings };
    },
  };
}

const WAVES = '@height = sin(@P.x / 7) * 123.456 + @P.z; @wet = @P.z / 3;';

test('it is live until it is baked, and an ordinary cook bakes nothing', async () => {
  const { folder, nodes, read } = freezer();
  await writeGraph(nodes(WAVES), { folder });
  expect(readdirSync(folder)).toEqual([]);
  expect(await read(WAVES)).toMatchObject({ state: 'live', warnings: [expect.stringContaining('Nothing is frozen')] });
});

test('a bake gives every layer back exactly, holds while stale, and is refreshed', async () => {
  const { bake, read } = freezer();
  const live = await read(WAVES);
  await bake(WAVES);
  const [frozen, stale] = [await read(WAVES), await read('@height = 1;')];
  expect([frozen.state, frozen.warnings, stale.state]).toEqual(['frozen', [], 'stale']);
  for (const layer of ['height', 'wet']) expect(stale.value.layers.get(layer)).toEqual(live.value.layers.get(layer));
  await bake('@height = 1;');
  const fresh = await read('@height = 1;');
  expect([fresh.state, new Set(heightsOf(fresh.value))]).toEqual(['frozen', new Set([1])]);
});

test('a new bake changes only the files whose ground changed, and removes those of a lost layer', async () => {
  const { folder, bake } = freezer();
  await bake('@height = 1; @wet = 1;');
  const written = filesWritten(await bake('@height = @P.x > 280 ? 2 : 1;'));
  expect(written).toEqual(['held/freeze.json', 'held/height_x1_y0.tif']);
  expect(readdirSync(join(folder, 'held')).sort()).toEqual(['freeze.json', 'height_x0_y0.tif', 'height_x1_y0.tif']);
});

test('a region holds, and fades into the live ground over its feather', async () => {
  const { bake, read } = freezer({ extent: 'region', centre: [100, 0], size: [40, 10], feather: 20 });
  await bake('@height = 10;');
  const { value } = await read('@height = 0;');
  expect([100, 120, 130, 140, -100].map((x) => valueAt(value, x, 0))).toEqual([10, 10, 5, 0, 0]);
});

test('geometry comes back with its attributes', async () => {
  const { bake, read } = freezer({}, { type: 'sphere' });
  const code = '@P.y += 0.1; @weight = @P.x / 3; s@kind = "stone";';
  const live = await read(code);
  await bake(code);
  expect((await read('')).value).toEqual(live.value);
});

test.each(['freeze.json', 'height_x1_y0.tif'])('a damaged %s is named, with the remedy', async (file) => {
  const { folder, bake, read } = freezer();
  await bake(WAVES);
  writeFileSync(join(folder, 'held', file), '<<<<<<< HEAD');
  await expect(read(WAVES)).rejects.toThrow(`${file} is missing or damaged. Restore`);
});
