// Crops 2 km from a GeoTIFF of 4 GiB, as whole processes. What is read is counted by Linux, and includes Talus's own code.
import { spawnSync } from 'node:child_process';
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '../../graph-runtime/packageRoot.ts';
import type { Row } from '../measure.ts';
import { MissingPeer } from '../peers.ts';
import { cookGraph, inScratchFolder, MIB, saveNodes } from '../talusProcess.ts';

const SIDE = 32768;
/** Easting 500,000 and northing 5,200,000 of UTM zone 32. */
const PART = { around: [9, 46.9535292], size: [2000, 2000] };
const HILLS = {
  flat: { type: 'heightField', params: { size: [4095, 4095], spacing: 1 } },
  result: { type: 'noise', inputs: { in: 'flat' }, params: { amplitude: 300, featureSize: 900 } },
};
const GRAPHS = {
  'the import’s `around`': { result: { type: 'importHeightField', params: { file: 'survey.tif', ...PART } } },
  'a `crop` node': {
    whole: { type: 'importHeightField', params: { file: 'survey.tif' } },
    result: { type: 'crop', inputs: { in: 'whole' }, params: PART },
  },
};

function translate(folder: string, flags: string): void {
  const { error, status, stderr } = spawnSync('gdal_translate', ['-q', ...flags.split(' ')], {
    cwd: folder,
    encoding: 'utf8',
  });
  if (error) throw new MissingPeer('gdal_translate is not installed');
  if (status !== 0) throw new Error(stderr);
}

function cookInto(folder: string, file: string, nodes: object) {
  const save = { type: 'export', inputs: { in: 'result' }, params: { file } };
  return cookGraph(saveNodes(folder, { ...nodes, save }), ['--no-cache']);
}

export function run(): Promise<Row[]> {
  return inScratchFolder(async (folder) => {
    const plain = await cookInto(folder, 'hills.tif', HILLS);
    const corners = `${490_000 - 0.5} ${5_215_000 + 0.5} ${490_000 + SIDE - 0.5} ${5_215_000 - SIDE + 0.5}`;
    translate(
      folder,
      `-outsize ${SIDE} ${SIDE} -a_srs EPSG:32632 -a_ullr ${corners} -co TILED=YES -co BIGTIFF=YES hills.tif survey.tif`,
    );
    translate(folder, '-srcwin 9000 14000 2001 2001 -of ENVI survey.tif theirs.bin');
    const theirs = readFileSync(join(folder, 'theirs.bin'));
    const fileMiB = statSync(join(folder, 'survey.tif')).size / MIB;
    const gdalMiB = statSync(join(packageRoot, 'node_modules/gdal3.js/dist/package/gdal3WebAssembly.wasm')).size / MIB;
    const start = { work: 'all that a graph with no map data reads', ours: plain.readMiB, unit: 'MiB' };
    const rows: Row[] = [{ ...start, against: 'GDAL’s code', theirs: gdalMiB, goal: { share: 1 } }];
    for (const [way, nodes] of Object.entries(GRAPHS)) {
      const { peakMiB, readMiB, cpuMs } = await cookInto(folder, 'ours.r32', nodes);
      if (!readFileSync(join(folder, 'ours.r32')).equals(theirs)) throw new Error('The crop differs from GDAL’s.');
      const work = `2 km of a 4 GiB GeoTIFF by ${way}`;
      const note = `${Math.round(cpuMs)} ms of CPU`;
      rows.push(
        {
          work: `${work}: peak size`,
          ours: peakMiB,
          against: 'the budget',
          theirs: 500,
          unit: 'MiB',
          goal: { share: 1 },
          note,
        },
        {
          work: `${work}: read`,
          ours: readMiB,
          against: 'the file',
          theirs: fileMiB,
          unit: 'MiB',
          goal: { share: 0.05 },
        },
      );
    }
    return rows;
  });
}
