import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startFarm } from '../support/farm.ts';
import { openEditor } from './support/editor.ts';
import { networkOf, parametersOf } from './support/network.ts';
import { openPanels, openTab, textOf } from './support/panels.ts';
import { viewportOf } from './support/viewport.ts';

const FLAT = { type: 'heightField', params: { size: [128, 128], spacing: 1 } };

test('the map shows the grid, names the tile that failed, and previews it', async () => {
  const code = '@height = @P.x > 40 && @P.z < -40 ? 30 : 1;';
  const params = { folder: 'out', tileSize: 33, target: 'unity', heightRange: [0, 10] };
  const nodes = {
    flat: FLAT,
    tower: { type: 'wrangle', inputs: { in: 'flat' }, params: { code } },
    tiles: { type: 'exportTiles', inputs: { in: 'tower' }, params },
  };
  const editor = await openEditor({ graph: { nodes }, size: { width: 1000, height: 700 } });
  const { page, folder } = editor;
  const tiles = await openTab(editor, 'tiles', 'Tiles');
  await expect.poll(textOf(tiles)).toContain('4 × 4 tiles of 33²');

  await tiles.getByRole('button', { name: 'Export tiles' }).click();
  await expect.poll(textOf(tiles)).toMatch(/Export failed[\s\S]*15 cooked\s+0 cached\s+1 failed/);
  expect(await textOf(tiles.getByLabel('Tile', { exact: true }))()).toMatch(/Column 3, row 0[\s\S]*heightRange/);

  const view = viewportOf(editor);
  await view.settled();
  const map = tiles.getByLabel('Map of the tiles');
  const { width, height } = await map.boundingBox();
  await map.click({ position: { x: width / 2 + height * 0.33, y: height * 0.17 } });
  const tileAimedAt = async () => {
    const [x, , z] = (await view.orbit()).target;
    return [x, z].map((metres) => Math.floor((metres + 64) / 32));
  };
  await expect.poll(tileAimedAt).toEqual([3, 0]);
  await view.root.getByLabel('Border of the tile').waitFor();
  await page.keyboard.press('ArrowDown');
  await expect.poll(tileAimedAt).toEqual([3, 1]);

  await editor.select('tower');
  await parametersOf(editor).type('code', code.replace('30', '9'));
  await page.keyboard.press('ControlOrMeta+e');
  await expect.poll(textOf(tiles)).toMatch(/Exported[\s\S]*0 failed/);
  expect(existsSync(join(folder, 'out', 'map.json'))).toBe(true);
  await tiles.getByRole('button', { name: 'Export tiles' }).click();
  await expect.poll(textOf(tiles)).toMatch(/0 cooked\s+16 cached/);
});

test('failed tiles are a problem with one remedy, and the map says only what is true of this graph', async () => {
  const code = '@height = @P.z > -40 ? 1 : @P.x > 40 ? 30 : @P.x < -40 ? -70 : 1;';
  const params = { folder: 'out', tileSize: 33, target: 'unity', heightRange: [0, 10] };
  const nodes = {
    flat: FLAT,
    tower: { type: 'wrangle', inputs: { in: 'flat' }, params: { code } },
    tiles: { type: 'exportTiles', inputs: { in: 'tower' }, params },
    approved: { type: 'freeze', inputs: { in: 'flat' }, params: { folder: 'approved' } },
  };
  const editor = await openPanels({ network: 400, tiles: 560, problems: 220, parameters: 360 }, { graph: { nodes } });
  const { page, panel } = editor;
  const [tiles, problems] = [panel('tiles'), textOf(panel('problems'))];
  const [network, parameters] = [networkOf(editor), parametersOf(editor)];
  await network.select('approved');
  await panel('parameters').getByRole('button', { name: 'Bake', exact: true }).click();
  await page.getByRole('status').getByLabel('Dismiss').click();
  expect(await textOf(tiles)()).toContain('No export');

  await tiles.getByRole('button', { name: 'Export tiles' }).dblclick();
  await expect.poll(textOf(tiles)).toMatch(/Export failed[\s\S]*2 failed/);
  await expect.poll(problems).toContain('2 of 16 tiles failed');
  expect(await page.locator('.toast').count()).toBe(0);
  const said = await textOf(tiles)();
  expect(said).not.toContain('`');
  const advised = [...said.matchAll(/to \[(\S+), (\S+)\], which would fit/g)].map(([, low, high]) => [low, high]);
  expect(advised).toEqual([['-70', '30']]);

  await network.select('tiles');
  await parameters.set('Height range low', -70);
  await parameters.set('Height range high', 30);
  await expect.poll(problems).toBe('No problems.');
  await tiles.getByRole('button', { name: 'Export tiles' }).click();
  await expect.poll(textOf(tiles)).toMatch(/Exported[\s\S]*0 failed[\s\S]*Terrain size/);

  await network.select('flat');
  await parameters.set('Size x', 64);
  await expect.poll(textOf(tiles)).toMatch(/2 × 4 tiles[\s\S]*Out of date/);
  expect(await textOf(tiles)()).not.toMatch(/Exported|Terrain size/);
});

test('a long export leaves the editor usable, and can be cancelled', async () => {
  const nodes = {
    flat: FLAT,
    world: { type: 'heightField', params: { size: [20_480, 20_480], spacing: 1 } },
    tiles: { type: 'exportTiles', inputs: { in: 'world' }, params: { tileSize: 513, heightRange: [0, 1] } },
  };
  const editor = await openEditor({ without: ['viewport'], graph: { nodes, layout: { display: 'flat' } } });
  const tiles = editor.panel('tiles');
  await editor.page.keyboard.press('ControlOrMeta+e');
  await expect.poll(textOf(tiles)).toMatch(/about .* left[\s\S]*[1-9] cooking/);
  await editor.select('flat');
  await parametersOf(editor).set('Size x', 32);
  expect((await editor.document()).nodes.flat.params.size).toEqual([32, 128]);
  await editor.page.getByLabel('Export progress').waitFor();
  await tiles.getByRole('button', { name: 'Stop' }).click();
  await expect.poll(textOf(tiles)).toMatch(/Export stopped[\s\S]*\s0 cooking/);
});

test('the map follows an export on a farm, and says when it has no worker', async (context) => {
  const farm = await startFarm(context);
  const nodes = {
    flat: { type: 'heightField', params: { size: [1024, 256], spacing: 1 } },
    raised: { type: 'wrangle', inputs: { in: 'flat' }, params: { code: '@height = 1;' } },
    tiles: { type: 'exportTiles', inputs: { in: 'raised' }, params: { tileSize: 257, heightRange: [0, 10] } },
  };
  const editor = await openPanels({ tiles: 800, parameters: 380 }, { graph: { nodes } });
  const tiles = editor.panel('tiles');
  await tiles.getByLabel('On the farm').check();
  await tiles.getByLabel('Farm address').fill(farm.url);
  await tiles.getByRole('button', { name: 'Export tiles' }).click();
  await expect.poll(textOf(tiles)).toContain(`Waiting for a worker: talus worker --farm ${farm.url}`);
  await farm.startWorker();
  await expect.poll(textOf(tiles)).toMatch(/Exported[\s\S]*4 cooked/);
  expect(existsSync(join(editor.folder, 'tiles', 'map.json'))).toBe(true);

  // One sample of the last tile, which the map's coarse picture skips, holds the run in its middle.
  await editor.select('raised');
  await parametersOf(editor).type('code', '@height = 2; while (@P.x == 401 && @P.z == 1) @height += 1;');
  await editor.page.keyboard.press('ControlOrMeta+e');
  await expect.poll(textOf(tiles)).toMatch(/about .* left[\s\S]*[1-3] cooking\s+[1-3] cooked/);
  await tiles.getByRole('button', { name: 'Stop' }).click();
  await expect.poll(textOf(tiles)).toContain('Export stopped');
});

test('a command is shown in full, and runs only after a yes', async () => {
  const script = 'require("fs").writeFileSync("ran.txt", "yes")';
  const params = { program: process.execPath, arguments: [{ value: '-e' }, { value: script }] };
  const nodes = {
    line: { type: 'line' },
    save: { type: 'export', inputs: { in: 'line' }, params: { file: 'line.csv' } },
    after: { type: 'command', inputs: { in: ['save'] }, params },
  };
  const { page, folder } = await openPanels({ problems: 800 }, { graph: { nodes } });
  const question = page.getByRole('dialog', { name: 'Run these commands?' });
  await page.keyboard.press('ControlOrMeta+e');
  await expect.poll(textOf(question)).toContain(JSON.stringify(script));
  await page.keyboard.press('Enter');
  await question.waitFor({ state: 'detached' });
  expect(existsSync(join(folder, 'line.csv'))).toBe(false);

  await page.keyboard.press('ControlOrMeta+e');
  await question.getByRole('button', { name: 'Run them this time' }).click();
  await page.getByRole('dialog', { name: 'Exported' }).waitFor();
  expect(readFileSync(join(folder, 'ran.txt'), 'utf8')).toBe('yes');
});

test('a freeze is baked by its button, holds, is marked stale, and is refreshed', async () => {
  const nodes = {
    flat: FLAT,
    hills: { type: 'noise', inputs: { in: 'flat' } },
    approved: { type: 'freeze', inputs: { in: 'hills' }, params: { folder: 'approved' } },
  };
  const graph = { nodes, layout: { display: 'approved' } };
  const editor = await openPanels({ network: 420, spreadsheet: 400, parameters: 380 }, { graph });
  const [network, parameters] = [editor.panel('network'), editor.panel('parameters')];
  const baked = () => readFileSync(join(editor.folder, 'approved', 'height_x0_y0.tif'));
  await editor.select('approved');
  await expect.poll(textOf(parameters)).toContain('Nothing is frozen');
  await parameters.getByRole('button', { name: 'Bake', exact: true }).click();
  await expect.poll(textOf(network)).toContain('frozen');
  const first = baked();

  await editor.select('hills');
  await parametersOf(editor).set('Amplitude', 7);
  await editor.select('approved');
  await expect.poll(textOf(network)).toContain('stale');
  await expect.poll(textOf(parameters)).toContain('It is stale');
  expect(baked().equals(first)).toBe(true);

  await parameters.getByRole('button', { name: 'Bake', exact: true }).click();
  await expect.poll(textOf(network)).toContain('frozen');
  await expect.poll(textOf(parameters)).not.toContain('It is stale');
  expect(baked().equals(first)).toBe(false);
});

test('an export is followed while cooking is paused, and there is no map', async () => {
  const params = { folder: 'out', tileSize: 65, heightRange: [0, 10] };
  const nodes = { flat: FLAT, tiles: { type: 'exportTiles', inputs: { in: 'flat' }, params } };
  const { page, panel } = await openPanels({ network: 640 }, { graph: { nodes } });
  await networkOf({ page, panel }).select('flat');
  await page.keyboard.press('ControlOrMeta+.');
  await page.keyboard.press('ControlOrMeta+e');
  await expect.poll(textOf(panel('tiles'))).toMatch(/Cooking is paused[\s\S]*Exported[\s\S]*4 cooked/);
});
