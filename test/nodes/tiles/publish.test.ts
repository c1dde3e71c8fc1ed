import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cookGraph, runTalus, saveGraph, testRuntime } from '../../support/cook.ts';
import { contentsOf, filesWritten } from '../../support/folders.ts';
import { scratchFolder } from '../../support/scratch.ts';

const tilesAt = (height) => ({
  flat: { type: 'heightField', params: { size: [64, 32], spacing: 1 } },
  raised: { type: 'wrangle', inputs: { in: 'flat' }, params: { code: `@height = @P.x > 9 ? ${height} : 0;` } },
  tiles: {
    type: 'exportTiles',
    inputs: { in: 'raised' },
    params: { tileSize: 33, target: 'unity', heightRange: [0, 10], normals: false },
  },
});

function script(after, code, { args = [], ...params } = {}) {
  const listed = ['-e', code, ...args].map((value) => ({ value }));
  return {
    type: 'command',
    inputs: { in: after },
    params: { program: process.execPath, arguments: listed, ...params },
  };
}

const noting = (after, word) => script(after, `fs.appendFileSync('notes', '${word} ')`);
const copying = (after, params) => ({ type: 'copyFiles', inputs: { in: after }, params });

function studio() {
  const [out, runtime] = [scratchFolder(), testRuntime()];
  return {
    out,
    read: (file) => readFileSync(join(out, file), 'utf8'),
    cook: (nodes, { height = 1, allowCommands = true } = {}) =>
      runtime.open({ nodes: { ...tilesAt(height), ...nodes } }, { folder: out, allowCommands }).run(),
  };
}

test('nothing runs or is copied without consent, or by looking at the node', async () => {
  const { out, cook } = studio();
  const nodes = { run: noting('tiles', 'ran'), copy: copying('tiles', { to: 'published' }) };
  const report = await cook(nodes, { allowCommands: false });
  for (const name of ['run', 'copy']) {
    expect(report.nodes[name].error).toContain('--allow-commands');
    await cookGraph({ ...tilesAt(1), ...nodes }, name, { folder: out });
  }
  expect(readdirSync(out)).toEqual(['tiles']);
});

test('a program gets its arguments as they are, the manifest and its environment, and has a log', async () => {
  const { out, read, cook } = studio();
  const code = `const { TALUS_MANIFEST, WHERE } = process.env;
    console.log(JSON.stringify([process.argv.slice(1), JSON.parse(TALUS_MANIFEST).SizeX, WHERE, fs.readdirSync('tiles').length]))`;
  const args = ['two words', '; echo $HOME > "x" *', ''];
  const environment = [{ name: 'WHERE', value: '{manifestFolder}' }];
  await cook({ run: script('tiles', code, { args, environment, log: 'run.log' }) });
  expect(JSON.parse(read('run.log'))).toEqual([args, 2, join(out, 'tiles'), 3]);
});

test('commands chain, and run again only when the tiles change', async () => {
  const { read, cook } = studio();
  const nodes = { second: noting('first', 'second'), first: noting('tiles', 'first') };
  await cook(nodes);
  await cook(nodes);
  expect(read('notes')).toBe('first second ');
  await cook(nodes, { height: 2 });
  expect(read('notes')).toBe('first second first second ');
});

test.each([
  ['fails', script('tiles', 'console.error("no licence"); process.exit(3)'), /status 3\. Its log is .*\nno licence/],
  ['hangs', script('tiles', 'setInterval(() => 0, 1000)', { timeLimit: 0.2 }), /stopped at its `timeLimit` of 0.2 s/],
  ['is absent', script('tiles', '', { program: './absent' }), /Cannot run ".*absent": it was not found/],
])('a program that %s is a clear error, and blocks what follows', async (_, run, message) => {
  const { out, cook } = studio();
  const { nodes } = await cook({ run, next: noting('run', 'next') });
  expect([nodes.run.error, nodes.next.status]).toEqual([expect.stringMatching(message), 'blocked']);
  expect(existsSync(join(out, 'notes'))).toBe(false);
});

test('a failed tile keeps the command from running', async () => {
  const { out, cook } = studio();
  const { nodes } = await cook({ run: noting('tiles', 'ran') }, { height: 99 });
  expect([nodes.run.status, existsSync(join(out, 'notes'))]).toEqual(['blocked', false]);
});

test('copyFiles publishes what was exported, then only what changed, or what a pattern picks', async () => {
  const { out, cook } = studio();
  const nodes = { copy: copying('tiles', { to: 'published' }) };
  await cook(nodes);
  const copied = filesWritten(await cook(nodes, { height: 2 })).filter((path) => path.startsWith('published'));
  expect(copied).toEqual(['published/map.json', 'published/tile_1_0.raw']);
  expect(contentsOf(join(out, 'published'))).toEqual(contentsOf(join(out, 'tiles')));
  await cook({ copy: copying('tiles', { to: 'picked', pattern: '*.json' }) });
  expect(readdirSync(join(out, 'picked'))).toEqual(['map.json']);
});

test('a root comes from the environment or the settings, and one that is not set is named', () => {
  const [home, art, game] = [scratchFolder(), scratchFolder(), scratchFolder()];
  mkdirSync(join(home, 'settings'));
  writeFileSync(join(home, 'settings', 'roots.json'), JSON.stringify({ TEST_ART: art }));
  const copies = ['ART', 'GAME', 'NONE'].map((root) => [root, copying('tiles', { to: `$TEST_${root}/terrain` })]);
  const graph = saveGraph(scratchFolder(), { ...tilesAt(1), ...Object.fromEntries(copies) });
  const env = { TALUS_HOME: home, TEST_GAME: game };
  const { report } = runTalus(['cook', graph, '--allow-commands', '--json'], { env });
  expect([art, game].map((root) => readdirSync(join(root, 'terrain')).length)).toEqual([3, 3]);
  expect(report.nodes.NONE.error).toContain('The root $TEST_NONE is not set');
});
