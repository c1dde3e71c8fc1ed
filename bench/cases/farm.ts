// The tiled world on a farm of one-thread workers, with a real server on loopback. TALUS_BENCH_TILES sets its size.
import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { packageRoot } from '../../graph-runtime/packageRoot.ts';
import type { Row } from '../measure.ts';
import { MissingPeer } from '../peers.ts';
import { cookGraph, inScratchFolder, startTalus } from '../talusProcess.ts';

const WORLD = join(packageRoot, 'examples', 'world.talus');
const TILES = Number(process.env.TALUS_BENCH_TILES ?? 24);

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

function hasSaid(child: ChildProcess, stream: Readable | null, words: string): Promise<void> {
  return new Promise((resolve, reject) => {
    stream?.on('data', (part) => String(part).includes(words) && resolve());
    child.once('exit', () => reject(new Error(`${child.spawnfile} ended before it was ready.`)));
  });
}

async function withServer<Result>(use: (url: string) => Promise<Result>): Promise<Result> {
  const program = ['valkey-server', 'redis-server'].find((name) => !spawnSync(name, ['--version']).error);
  if (!program) throw new MissingPeer('neither Valkey nor Redis is installed');
  const port = await freePort();
  const server = spawn(program, ['--bind', '127.0.0.1', '--port', String(port), '--save', '']);
  try {
    await hasSaid(server, server.stdout, 'Ready to accept');
    return await use(`redis://127.0.0.1:${port}`);
  } finally {
    server.kill();
  }
}

function cookWorld(...flags: string[]) {
  return inScratchFolder((folder) => {
    const places = ['--out', join(folder, 'out'), '--cache', join(folder, 'cache')];
    return cookGraph(WORLD, ['--set', `tiles=${TILES}`, '--set', 'tileSize=513', ...places, ...flags]);
  });
}

/** A worker's scheduler and collector would spill onto an idle core, which a slot in a farm does not have. */
function keepToCore({ pid }: ChildProcess, core: number): void {
  const { status } = spawnSync('taskset', ['--all-tasks', '--cpu-list', '--pid', String(core), String(pid)]);
  if (status !== 0) throw new MissingPeer(`taskset could not keep a worker to core ${core}`);
}

/** The sender's wall time, and the CPU time of the sender and the workers together. */
async function cookOnFarm(url: string, count: number) {
  const workers = Array.from({ length: count }, () => startTalus(['worker', '--farm', url, '--threads', '1']));
  const cooking = Promise.all(workers.map(({ child }) => hasSaid(child, child.stderr, 'Ready for work')))
    .then(() => {
      for (const [core, { child }] of workers.entries()) keepToCore(child, core);
      return cookWorld('--farm', url);
    })
    .finally(() => {
      for (const { child } of workers) child.kill();
    });
  const [sender, ...usages] = await Promise.all([cooking, ...workers.map(({ ended }) => ended)]);
  return { wallMs: sender.wallMs, cpuMs: usages.reduce((sum, { cpuMs }) => sum + cpuMs, sender.cpuMs) };
}

export async function run(): Promise<Row[]> {
  const [one, two] = await withServer(async (url) => [await cookOnFarm(url, 1), await cookOnFarm(url, 2)]);
  const serial = await cookWorld('--threads', '1', '--set', 'save.tiles=[0,0,0,0]');
  const seconds = (ms: number): string => `${(ms / 1000).toFixed(1)} s`;
  return [
    {
      work: `${TILES} x ${TILES} tiles of 513² on two one-thread workers with a core each, wall time`,
      against: 'one worker',
      ours: two.wallMs,
      theirs: one.wallMs,
      goal: { times: 1.7 },
      note: `CPU time ${seconds(two.cpuMs)} against ${seconds(one.cpuMs)}, of which the first tile and the whole stages take ${seconds(serial.cpuMs)}`,
    },
  ];
}
