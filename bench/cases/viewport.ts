/**
 * What the viewport asks of a graphics card in a large world with its trees, at 1440p. The page's calls to WebGL are
 * counted and nothing is drawn, so the figures are the same on any machine, and are no frame rate.
 */
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { loadGraphFile } from '../../engine/graphs/graphFile.ts';
import { registry } from '../../engine/registry.ts';
import { withSetting } from '../../graph-runtime/document/setting.ts';
import { packageRoot } from '../../graph-runtime/packageRoot.ts';
import { launchChromium } from '../../test/editor/support/browser.ts';
import type { Row } from '../measure.ts';
import { withPage } from '../page.ts';
import { MIB } from '../talusProcess.ts';

const FRAMES = 40;
/** Metres a frame: a quick pan. */
const PACE = 40;
const BUDGET = { calls: 1000, triangles: 20_000_000, meanMiB: 2, mostMiB: 64, openingMiB: 512 };

interface Asked {
  calls: number;
  triangles: number;
  bytes: number;
}

/** Runs in the page. */
function countInsteadOfDrawing(): void {
  const asked: Asked = { calls: 0, triangles: 0, bytes: 0 };
  Object.assign(window, { asked });
  const gl = Object(WebGL2RenderingContext.prototype);
  const draws = { drawElements: [1], drawArrays: [2], drawElementsInstanced: [1, 4], drawArraysInstanced: [2, 3] };
  for (const [name, factors] of Object.entries(draws)) {
    gl[name] = (...args: number[]) => {
      asked.calls++;
      if (args[0] === gl.TRIANGLES) asked.triangles += factors.reduce((product, at) => product * args[at], 1 / 3);
    };
  }
  for (const name of ['clear', 'blitFramebuffer', 'generateMipmap']) gl[name] = () => undefined;
  for (const name of ['bufferData', 'bufferSubData', 'texImage2D', 'texSubImage2D', 'texImage3D', 'texSubImage3D']) {
    const upload = gl[name];
    gl[name] = function (this: unknown, ...args: unknown[]) {
      const data = Object(args.find((arg) => typeof arg === 'object' && arg !== null));
      const part = name === 'bufferSubData' && Number(args[4]) * data.BYTES_PER_ELEMENT;
      asked.bytes += part || (data.byteLength ?? (4 * data.width * data.height || 0));
      return upload.apply(this, args);
    };
  }
}

/** The tiled world, 3,073 samples and 18 km a side, with a cone on each of its trees. */
function world(): object {
  let graph = loadGraphFile(join(packageRoot, 'examples', 'world.talus')).document;
  for (const [name, value] of Object.entries({ tiles: 6, tileSize: 513 })) {
    graph = withSetting(graph, name, () => value, registry) as typeof graph;
  }
  const { save: _, ...nodes } = graph.nodes;
  const tree = { type: 'cone', params: { radius: 3, height: 14 } };
  const forest = { type: 'copyToPoints', inputs: { in: ['tree'], points: 'trees' } };
  const layout = { display: 'forest', nodes: { ground: { template: true } } };
  return { ...graph, nodes: { ...nodes, tree, forest }, layout };
}

/** Moves the camera, and gives all that was asked up to the next picture. */
function frameAt(page: Page, x: number): Promise<Asked> {
  return page.evaluate(async (east) => {
    const { asked, talusViewport } = Object(window);
    const { dataset } = document.querySelector('.viewport-picture') as HTMLElement;
    const before = dataset.pictures;
    Object.assign(asked, { calls: 0, triangles: 0 });
    talusViewport.orbit.setState({ target: [east, 600, 0], distance: 1500, pitch: 20 });
    while (dataset.pictures === before) await new Promise(requestAnimationFrame);
    const found = { ...asked };
    asked.bytes = 0;
    return found;
  }, x);
}

async function prepare(page: Page): Promise<void> {
  await page.setViewportSize({ width: 2560, height: 1440 });
  await page.addInitScript(countInsteadOfDrawing);
}

export async function run(): Promise<Row[]> {
  const browser = await launchChromium();
  const settings = { viewportQuality: 'high', 'network.thumbnails': false };
  return withPage(browser, { graph: world(), settings, prepare }, async ({ page, rest }) => {
    await page.locator('.viewport-picture[data-showing=forest]').waitFor();
    await page.locator('[data-panel=viewport]').press('ControlOrMeta+Space');
    const first = await frameAt(page, -2 * PACE);
    await rest();
    const opening = first.bytes + (await frameAt(page, -PACE)).bytes;
    if (!(opening > 0)) throw new Error('No upload was counted.');
    const frames: Asked[] = [];
    for (let frame = 0; frame < FRAMES; frame++) frames.push(await frameAt(page, PACE * frame));
    // The ground that came into view may arrive after the last move.
    await rest();
    frames.push(await frameAt(page, PACE * FRAMES));
    const size = await page.locator('.viewport-picture').boundingBox();
    const most = (what: keyof Asked): number => Math.max(...frames.map((frame) => frame[what]));
    const median = frames.map(({ triangles }) => triangles).sort((a, b) => a - b)[FRAMES / 2];
    const mean = frames.reduce((sum, { bytes }) => sum + bytes, 0) / FRAMES;
    const row = (what: string, ours: number, theirs: number, unit: string): Row => {
      const work = `panning over the world and its trees at ${size?.width} x ${size?.height}: ${what}`;
      return { work, against: 'the budget', ours, theirs, unit, goal: { share: 1 } };
    };
    return [
      row('most draw calls in a frame', most('calls'), BUDGET.calls, 'calls'),
      row('triangles in the median frame', median, BUDGET.triangles, 'triangles'),
      row('most triangles, with shadows cast again', most('triangles'), 2 * BUDGET.triangles, 'triangles'),
      row('uploads as it opens', opening / MIB, BUDGET.openingMiB, 'MiB'),
      row('uploads in the mean frame', mean / MIB, BUDGET.meanMiB, 'MiB'),
      row('most uploads in a frame', most('bytes') / MIB, BUDGET.mostMiB, 'MiB'),
    ];
  }).finally(() => browser.close());
}
