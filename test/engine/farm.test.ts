import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { tileJobs } from '../../engine/farm/tileJobs.ts';
import { packageRoot } from '../../graph-runtime/packageRoot.ts';
import { shareOf } from '../../graph-runtime/publish/workItems.ts';
import { runTalus, saveGraph, startTalus } from '../support/cook.ts';
import { PATIENTLY, silentServer, startFarm } from '../support/farm.ts';
import { contentsOf } from '../support/folders.ts';
import { scratchFolder } from '../support/scratch.ts';
import { DAWDLE, smallWorld } from '../support/world.ts';

const hills = {
  parameters: { seed: { type: 'int', value: 0 } },
  nodes: {
    flat: { type: 'heightField', params: { size: [256, 256], spacing: 2 } },
    ground: { type: 'noise', inputs: { in: 'flat' }, params: { seed: { expr: 'seed' } } },
    save: { type: 'export', inputs: { in: 'ground' }, params: { file: 'hills_{seed}.tif' } },
  },
};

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

test('a map’s jobs hold every tile once, and none is large', () => {
  const property = fc.property(fc.nat(3000), fc.nat(100), (count, workers) => {
    const tiles = Array.from({ length: count }, (_, tile) => tile);
    const jobs = tileJobs(count, workers).map((shard) => shareOf(tiles, shard));
    expect(jobs.flat().sort((first, second) => first - second)).toEqual(tiles);
    expect(jobs.filter(({ length }) => length > 64)).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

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

test('a tiled world survives a worker killed in mid-job, with the bytes of a local cook', async (context) => {
  const farm = await startFarm(context);
  const workers = await Promise.all([farm.startWorker(), farm.startWorker()]);
  const graph = saveGraph(scratchFolder(), smallWorld(DAWDLE));
  const cooking = cookOnFarm(farm.url, graph);
  // The job with the slow corner.
  const holder = () => workers.find(({ said }) => said().includes('tiles 4/4'));
  await expect.poll(holder, { ...PATIENTLY, interval: 2 }).toBeDefined();
  const victim = holder();
  victim.child.kill('SIGKILL');
  const local = cookLocally(graph);

  const { status, out } = await cooking;
  expect([status, contentsOf(out)]).toEqual([0, local]);
  expect(workers.find((worker) => worker !== victim).said()).toContain('tiles 4/4');
});

test('a command runs only if the sender and the worker both allow it', async (context) => {
  const farm = await startFarm(context);
  const script = ['-e', 'require("fs").writeFileSync("ran.txt", "")'].map((value) => ({ value }));
  const after = { type: 'command', inputs: { in: 'save' }, params: { program: process.execPath, arguments: script } };
  const graph = saveGraph(scratchFolder(), { ...hills, nodes: { ...hills.nodes, after } });
  async function expectRefusal(...flags) {
    const { status, report, out } = await cookOnFarm(farm.url, graph, ...flags);
    expect([status, readdirSync(out)]).toEqual([1, ['hills_0.tif']]);
    return report.nodes.after.error;
  }
  await farm.startWorker();
  expect(await expectRefusal('--allow-commands')).toContain('talus worker --allow-commands');
  await farm.startWorker('--allow-commands');
  expect(await expectRefusal()).toContain('cook with --allow-commands');
  const { status, out } = await cookOnFarm(farm.url, graph, '--allow-commands');
  expect([status, existsSync(join(out, 'ran.txt'))]).toEqual([0, true]);
});

test('a broken rule stops every file, even from a subnet that waits to run a command', async (context) => {
  const farm = await startFarm(context);
  await farm.startWorker('--allow-commands');
  const nodes = {
    given: { type: 'input' },
    check: {
      type: 'rule',
      inputs: { in: 'given' },
      params: { must: 'beInRange', layer: 'height', range: [9000, 9001] },
    },
    after: { type: 'command', inputs: { in: 'check' }, params: { program: process.execPath } },
  };
  const finish = { type: 'subnet', inputs: { in: 'ground' }, graph: { nodes } };
  const graph = saveGraph(scratchFolder(), { ...hills, nodes: { ...hills.nodes, finish } });
  const { status, report, out } = await cookOnFarm(farm.url, graph, '--allow-commands');
  expect([status, report.nodes['finish/check'].status, readdirSync(out)]).toEqual([1, 'failed', []]);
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
