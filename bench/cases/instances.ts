// 100,000 tinted copies of a textured mesh of 5,000 triangles: the memory that it takes to cook, export and draw them.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Browser } from 'playwright-core';
import { encodeImage } from '../../formats/image/image.ts';
import { launchChromium } from '../../test/editor/support/browser.ts';
import type { Row } from '../measure.ts';
import { withPage } from '../page.ts';
import { cookGraph, inScratchFolder, MIB, saveNodes } from '../talusProcess.ts';

const COPIES = 100_000;
const SIDE = 1024;

const scene = (colourMap: string) => ({
  ball: { type: 'sphere', params: { segments: 50, rings: 51 } },
  rock: { type: 'assignMaterial', inputs: { in: 'ball' }, params: { colourMap } },
  spots: { type: 'grid', params: { size: [1600, 1000], columns: 400, rows: 250, connect: 'none' } },
  tinted: { type: 'color', inputs: { in: 'spots' }, params: { colour: [0.8, 0.7, 0.6], variation: 0.3 } },
  rocks: { type: 'copyToPoints', inputs: { in: ['rock'], points: 'tinted' }, params: { spin: 180, attributes: 'Cd' } },
});

const memoryRow = (work: string, ours: number, note: string): Row => ({
  work: `100k copies of 5k textured triangles: ${work}`,
  against: 'the allowance',
  ours,
  theirs: 500,
  unit: 'MiB',
  goal: { share: 1 },
  note,
});

async function exported(folder: string, colourMap: string): Promise<Row> {
  const save = { type: 'export', inputs: { in: 'rocks' }, params: { file: 'rocks.glb' } };
  const { peakMiB, wallMs } = await cookGraph(saveNodes(folder, { ...scene(colourMap), save }), ['--no-cache']);
  const glb = readFileSync(join(folder, 'rocks.glb'));
  const { meshes, images, nodes, accessors } = JSON.parse(glb.subarray(20, 20 + glb.readUInt32LE(12)).toString());
  const copies = accessors[nodes[0].extensions.EXT_mesh_gpu_instancing.attributes.TRANSLATION].count;
  const triangles = accessors[meshes[0].primitives[0].indices].count / 3;
  if (meshes.length !== 1 || images.length !== 1 || copies !== COPIES || triangles !== 5000) {
    throw new Error(
      `The GLB has ${meshes.length} meshes, ${images.length} images and ${copies} copies of ${triangles} triangles.`,
    );
  }
  const note = `${Math.round(wallMs)} ms, and a GLB of ${(glb.length / MIB).toFixed(1)} MiB with one mesh and one image`;
  return memoryRow('peak of `talus cook`', peakMiB, note);
}

/** Only Linux tells a process's peak. Software WebGL lives in another process, which stands for the graphics card. */
async function peakOfPages(browser: Browser): Promise<number> {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getProcessInfo');
  const peaks = processInfo
    .filter(({ type }) => type === 'renderer')
    .map(({ id }) => Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${id}/status`, 'utf8'))?.[1]) / 1024);
  return Math.max(...peaks);
}

async function drawn(colourMap: string): Promise<Row> {
  const browser = await launchChromium();
  try {
    return await withPage(browser, { graph: { nodes: scene(colourMap) } }, async ({ rest }) => {
      const { received } = await rest();
      const note = `${(received / MIB).toFixed(1)} MiB sent to it`;
      return memoryRow('peak of the page that draws them', await peakOfPages(browser), note);
    });
  } finally {
    await browser.close();
  }
}

export function run(): Promise<Row[]> {
  return inScratchFolder(async (folder) => {
    const data = new Uint8Array(SIDE * SIDE * 4).map((_, at) =>
      at % 4 === 3 ? 255 : 128 + (Math.imul(at >> 2, at >> 7) & 127),
    );
    const colourMap = join(folder, 'rock.png');
    writeFileSync(colourMap, (await encodeImage({ width: SIDE, height: SIDE, data }, 'rock')).bytes);
    const cooked = await exported(folder, colourMap);
    return process.platform === 'linux' ? [cooked, await drawn(colourMap)] : [cooked];
  });
}
