// How many of 16 cores a whole cold `talus cook` would keep busy. TALUS_BENCH_GRAPHS=valley,roots runs only those.
import { join } from 'node:path';
import { packageRoot } from '../../graph-runtime/packageRoot.ts';
import { estimateOn } from '../manyCores.ts';
import type { Row } from '../measure.ts';
import { MissingPeer } from '../peers.ts';
import { inScratchFolder, saveNodes, startTalus } from '../talusProcess.ts';

const CORES = 16;
const GOALS = { world: 13, alpine: 13, erode: 13, planet: 13, valley: 8, villages: 8, roots: 8 };

const ERODE = {
  flat: { type: 'heightField', params: { size: [8192, 8192], spacing: 2 } },
  hills: { type: 'noise', inputs: { in: 'flat' }, params: { amplitude: 800, featureSize: 3000 } },
  eroded: { type: 'erode', inputs: { in: 'hills' } },
  save: { type: 'export', inputs: { in: 'eroded' }, params: { file: 'eroded.tif' } },
};

const graphFor = (name: string, folder: string): string =>
  name === 'erode' ? saveNodes(folder, ERODE) : join(packageRoot, 'examples', `${name}.talus`);

async function measure(name: string, goal: number, folder: string): Promise<Row> {
  const flags = ['--threads', String(CORES), '--memory', '8192', '--no-cache', '--out', folder];
  const { child, ended } = startTalus(['cook', graphFor(name, folder), ...flags]);
  const { cpuMs, schedulerMs, wallMs } = await estimateOn(CORES, child.pid as number, ended);
  return {
    work: `${name}, estimated wall time on ${CORES} cores`,
    against: 'its CPU time',
    ours: wallMs,
    theirs: cpuMs,
    goal: { times: goal },
    note: `the scheduling thread takes ${((100 * schedulerMs) / cpuMs).toFixed(1)}% of that, its start included`,
  };
}

export async function run(): Promise<Row[]> {
  if (process.platform !== 'linux') throw new MissingPeer('only Linux tells which threads are runnable');
  const wanted = process.env.TALUS_BENCH_GRAPHS?.split(',');
  const rows: Row[] = [];
  for (const [name, goal] of Object.entries(GOALS)) {
    if (wanted?.includes(name) ?? true) rows.push(await inScratchFolder((folder) => measure(name, goal, folder)));
  }
  return rows;
}
