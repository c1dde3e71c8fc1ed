// Slope of a GeoTIFF, from file to file, against gdaldem. Both are whole processes, start-up included.
import { spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { fastest, type Row, time } from '../measure.ts';
import { MissingPeer } from '../peers.ts';
import { cookGraph, inScratchFolder, saveNodes } from '../talusProcess.ts';

const groundOf = (side: number) => ({
  flat: { type: 'heightField', params: { size: [side - 1, side - 1], spacing: 1 } },
  hills: { type: 'noise', inputs: { in: 'flat' }, params: { amplitude: 300, featureSize: 1500 } },
  save: { type: 'export', inputs: { in: 'hills' }, params: { file: 'ground.tif' } },
});
const MEASURE_SLOPE = {
  ground: { type: 'importHeightField', params: { file: 'ground.tif' } },
  slope: { type: 'getSlope', inputs: { in: 'ground' } },
  save: { type: 'export', inputs: { in: 'slope' }, params: { file: 'ours.tif', layer: 'slope' } },
};

function gdaldemSlope(folder: string): void {
  const args = ['slope', '-q', '-compute_edges', 'ground.tif', 'theirs.tif'];
  const { error, status, stderr } = spawnSync('gdaldem', args, { cwd: folder, encoding: 'utf8' });
  if (error) throw new MissingPeer('gdaldem is not installed');
  if (status !== 0) throw new Error(stderr);
}

function compare(side: number, runs: number, goal: number): Promise<Row[]> {
  return inScratchFolder(async (folder) => {
    const cook = (nodes: object) => cookGraph(saveNodes(folder, nodes), ['--no-cache']);
    const timeWriting = (file: string, work: () => unknown) =>
      fastest(runs, () => {
        rmSync(join(folder, file), { force: true });
        return time(work);
      });
    await cook(groundOf(side));
    const theirs = (await timeWriting('theirs.tif', () => gdaldemSlope(folder))).wallMs;
    const nodeMs: number[] = [];
    const ours = await timeWriting('ours.tif', async () =>
      nodeMs.push((await cook(MEASURE_SLOPE)).report.nodes.slope.ms),
    );
    const peer = { against: 'gdaldem slope, in wall time', theirs };
    return [
      { work: `slope of a ${side}² GeoTIFF, file to file`, ours: ours.wallMs, goal: { times: goal }, ...peer },
      { work: 'the getSlope node alone, summed over threads', ours: Math.min(...nodeMs), goal: { times: 5 }, ...peer },
    ];
  });
}

export async function run(): Promise<Row[]> {
  return [...(await compare(4097, 5, 1)), ...(await compare(16_385, 2, 2))];
}
