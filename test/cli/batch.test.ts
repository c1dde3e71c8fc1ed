import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { decode } from 'fast-png';
import { expect, test } from 'vitest';
import { runTalus, saveGraph, startTalus } from '../support/cook.ts';
import { scratchFolder } from '../support/scratch.ts';

const hills = (file = 'hills_{seed}.tif') => ({
  parameters: {
    seed: { type: 'int', value: 0 },
    octaves: { type: 'int', value: 3 },
    note: { type: 'text', value: '' },
  },
  nodes: {
    flat: { type: 'heightField', params: { size: [600, 600], spacing: 2 } },
    base: { type: 'noise', inputs: { in: 'flat' }, params: { amplitude: 60, featureSize: 300 } },
    detail: {
      type: 'noise',
      inputs: { in: 'base' },
      params: { amplitude: 40, featureSize: 150, seed: { expr: 'seed' }, octaves: { expr: 'octaves' } },
    },
    save: { type: 'export', inputs: { in: 'detail' }, params: { file } },
  },
});
const tiffsIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith('.tif'))
    .sort();

test('a wedge of twenty seeds cooks what they share once, and each equals its own cook', () => {
  const [folder, alone] = [scratchFolder(), scratchFolder()];
  const file = saveGraph(folder, hills());
  const { status, report } = runTalus(['cook', file, '--wedge', 'seed=1..20', '--json']);
  expect([status, tiffsIn(folder).length, report.nodes.base.blocks.cooked, report.nodes.detail.blocks.cooked]).toEqual([
    0, 20, 4, 80,
  ]);
  expect(report.variations[6]).toMatchObject({ ok: true, settings: { seed: '7' }, files: [{ path: 'hills_7.tif' }] });
  runTalus(['cook', file, '--set', 'seed=7', '--out', alone]);
  expect(readFileSync(join(folder, 'hills_7.tif')).equals(readFileSync(join(alone, 'hills_7.tif')))).toBe(true);
});

test('variations that would write one file are refused before any work', () => {
  const folder = scratchFolder();
  const { status, stderr } = runTalus([
    'cook',
    saveGraph(folder, hills()),
    '--wedge',
    'seed=1,2',
    '--wedge',
    'octaves=1,2',
  ]);
  expect([status, tiffsIn(folder)]).toEqual([2, []]);
  expect(stderr).toMatch(/would both write .*hills_1.tif. Put \{octaves\} in the file name of "save"/);
});

test('a table, a wedge and several graphs combine, and one failure stops no other', () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'rows.csv'), 'octaves;base.seed\n2;5\n0;6\n');
  const graphs = [
    saveGraph(folder, hills('a.tif'), 'a.talus'),
    join(folder, 'gone.talus'),
    saveGraph(folder, hills('b.tif'), 'b.talus'),
  ];
  const flags = [
    '--table',
    join(folder, 'rows.csv'),
    '--wedge',
    'seed=1,2',
    '--out',
    join(folder, '{base.seed}_{seed}'),
    '--json',
  ];
  const { status, report } = runTalus(['cook', ...graphs, ...flags]);
  expect([status, report.variations.filter(({ ok }) => !ok).length]).toEqual([1, 8]);
  expect(tiffsIn(folder)).toEqual(['5_1/a.tif', '5_1/b.tif', '5_2/a.tif', '5_2/b.tif'].map((path) => join(path)));
});

test('shards split the variations, each to one', () => {
  const file = saveGraph(scratchFolder(), hills());
  const written = [1, 2, 3].map(
    (index) => runTalus(['cook', file, '--wedge', 'seed=1..4', '--shard', `${index}/3`, '--json']).report.files,
  );
  expect(written.flat().map(({ path }) => path)).toEqual([1, 2, 3, 4].map((seed) => `hills_${seed}.tif`));
  expect(written.map((files) => files.length)).toEqual([2, 1, 1]);
});

test('the report has a picture of each variation, and users’ text stays text', () => {
  const folder = scratchFolder();
  const hostile = '<script>alert(1)</script>"><img src=x>';
  const graph = hills();
  graph.nodes['<b>bold'] = { type: 'export', inputs: { in: 'detail' }, params: { file: 'x{seed}.tif', layer: '<i>' } };
  const report = join(folder, 'report.html');
  runTalus(['cook', saveGraph(folder, graph), '--wedge', 'seed=1,2', '--wedge', `note=${hostile}`, '--report', report]);
  const page = readFileSync(report, 'utf8');
  expect(page).not.toMatch(/<script|<b>|<i>|<img src=x/);
  expect(page).toContain('&#60;script&#62;alert(1)');
  expect(page).toContain('&#60;b&#62;bold: ');
  const pictures = [...page.matchAll(/base64,([^"]+)/g)].map(([, text]) => decode(Buffer.from(text, 'base64')).data);
  expect(pictures.map((pixels) => new Set(pixels).size > 60)).toEqual([true, true]);
  expect(Buffer.compare(pictures[0], pictures[1])).not.toBe(0);
});

test('--watch cooks again when the graph or a file that it reads changes, and outlasts a broken save', async () => {
  const folder = scratchFolder();
  const grid = (height) => `ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\n${`${height} `.repeat(4)}\n`;
  const graphTo = (file) => ({
    ground: { type: 'importHeightField', params: { file: 'data/ground.asc' } },
    save: { type: 'export', inputs: { in: 'ground' }, params: { file } },
  });
  const watching = startTalus(['cook', saveGraph(folder, graphTo('a.r32')), '--watch']);
  let cooks = 0;
  const after = async (change) => {
    change();
    cooks++;
    await expect
      .poll(() => watching.said().split('Watching').length - 1, { timeout: 60_000 })
      .toBeGreaterThanOrEqual(cooks);
  };
  const firstHeight = (name) => readFileSync(join(folder, name)).readFloatLE(0);
  await after(() => mkdirSync(join(folder, 'data')));
  expect(watching.said()).toContain('ground.asc: it does not exist');
  await after(() => writeFileSync(join(folder, 'data', 'ground.asc'), grid(3)));
  await after(() => writeFileSync(join(folder, 'data', 'ground.asc'), grid(4)));
  expect(firstHeight('a.r32')).toBe(4);
  await after(() => writeFileSync(join(folder, 'graph.talus'), '{'));
  await after(() => saveGraph(folder, graphTo('b.r32')));
  expect(firstHeight('b.r32')).toBe(4);
});
