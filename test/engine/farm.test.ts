import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { hash } from '../../graph-runtime/cache/hash.ts';
import { packageRoot } from '../../graph-runtime/packageRoot.ts';
import { runTalus, saveGraph, startTalus } from '../support/cook.ts';
import { silentServer, startFarm } from '../support/farm.ts';
import { scratchFolder } from '../support/scratch.ts';

const hills = {
  parameters: { seed: { type: 'int', value: 0 } },
  nodes: {
    flat: { type: 'heightField', params: { size: [256, 256], spacing: 2 } },
    ground: { type: 'noise', inputs: { in: 'flat' }, params: { seed: { expr: 'seed' } } },
    save: { type: 'export', inputs: { in: 'ground' }, params: { file: 'hills_{seed}.tif' } },
  },
};

function contentsOf(folder) {
  const files = readdirSync(folder, { recursive: true }).filter((name) => statSync(join(folder, name)).isFile());
  return Object.fromEntries(files.map((name) => [name, hash(readFileSync(join(folder, name)))]));
}

function cookOnFarm(url, graph, ...flags) {
  const out = scratchFolder();
  const { ended } = startTalus([
    'cook',
    graph,
    '--farm',
    url,
    '--cache',
    scratchFolder(),
    '--out',
    out,
    '--json',
    ...flags,
  ]);
  return ended.then((run) => ({ ...run, out, report: JSON.parse(run.stdout) }));
}

function cookLocally(graph, ...flags) {
  const out = scratchFolder();
  expect(runTalus(['cook', graph, '--out', out, ...flags]).status).toBe(0);
  return contentsOf(out);
}

test('variations cooked on a farm equal local ones, and a worker stops cleanly', async (context) => {
  const farm = await startFarm(context);
  const worker = await farm.startWorker();
  const graph = saveGraph(scratchFolder(), hills);
  const { status, report, out } = await cookOnFarm(farm.url, graph, '--wedge', 'seed=1..3');
  expect([status, report.nodes.ground.status, report.files.map((file) => file.status)]).toEqual([
    0,
    'cooked',
    ['written', 'written', 'written'],
  ]);
  expect(contentsOf(out)).toEqual(cookLocally(graph, '--wedge', 'seed=1..3'));
  worker.child.kill('SIGTERM');
  expect((await worker.ended).status).toBe(0);
});

test('a worker of another build refuses a job, and leaves it for one that fits', async (context) => {
  const farm = await startFarm(context);
  await farm.startWorker('--nodes', join(packageRoot, 'examples', 'custom-node', 'dunes.js'));
  const graph = saveGraph(scratchFolder(), hills);
  const refused = await cookOnFarm(farm.url, graph);
  expect([refused.status, refused.stderr, contentsOf(refused.out)]).toEqual([
    1,
    expect.stringContaining('A worker refused the job'),
    {},
  ]);
  await farm.startWorker();
  expect(contentsOf((await cookOnFarm(farm.url, graph)).out)).toEqual(cookLocally(graph));
});

test.each([
  ['is down', true],
  ['never answers', false],
])('a server that %s is a clear error, with no password in it', async (_, down) => {
  const server = await silentServer();
  if (down) await server.close();
  const url = `redis://:secret@127.0.0.1:${server.port}`;
  const commands = [['cook', saveGraph(scratchFolder(), hills)], ['worker']];
  for (const { status, stderr } of await Promise.all(
    commands.map((args) => startTalus([...args, '--farm', url]).ended),
  )) {
    expect([status, stderr]).toEqual([
      1,
      expect.stringMatching(/^error: Cannot reach the farm at redis:\/\/127.0.0.1:\d+ .*\n$/),
    ]);
  }
});
