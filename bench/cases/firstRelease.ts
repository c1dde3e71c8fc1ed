// The first release's own world of 1,600 tiles, cooked cold by that release and by this one. TALUS_BENCH_TILES=12 makes it smaller.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '../../graph-runtime/packageRoot.ts';
import type { Row } from '../measure.ts';
import { MissingPeer } from '../peers.ts';
import { type CookRun, cookGraph, inScratchFolder } from '../talusProcess.ts';

const RELEASE = join(packageRoot, '.peers-release');
const TILES = process.env.TALUS_BENCH_TILES ?? '40';

function cookWith(root: string): Promise<CookRun> {
  return inScratchFolder((folder) => {
    const flags = [
      '--set',
      `tiles=${TILES}`,
      '--set',
      'tileSize=513',
      '--out',
      folder,
      '--cache',
      join(folder, 'cache'),
      '--threads',
      '2',
    ];
    return cookGraph(join(RELEASE, 'examples', 'world.talus'), flags, root);
  });
}

export async function run(): Promise<Row[]> {
  if (!existsSync(RELEASE)) throw new MissingPeer('the first release is not installed');
  const [theirs, ours] = [await cookWith(RELEASE), await cookWith(packageRoot)];
  const both = (figure: (run: CookRun) => number): string =>
    `${Math.round(figure(ours))} against ${Math.round(figure(theirs))}`;
  return [
    {
      work: `a world of ${TILES} x ${TILES} tiles of 513², wall time`,
      against: 'the first release',
      ours: ours.wallMs,
      theirs: theirs.wallMs,
      goal: { times: 1.5 },
      note: `${both(({ cpuMs }) => cpuMs / 1000)} s of CPU, and a peak of ${both(({ peakMiB }) => peakMiB)} MiB`,
    },
  ];
}
