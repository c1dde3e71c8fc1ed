import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openEditor } from './support/editor.ts';
import { parametersOf } from './support/network.ts';
import { openTab, textOf } from './support/panels.ts';

const FLAT = { type: 'heightField', params: { size: [128, 128], spacing: 1 } };

test('the map shows the grid, names the tile that failed, and previews it', async () => {
  const code = '@height = @P.x > 40 && @P.z < -40 ? 30 : 1;';
  const params = { folder: 'out', tileSize: 33, target: 'unity', heightRange: [0, 10] };
  const nodes = {
    flat: FLAT,
    tower: { type: 'wrangle', inputs: { in: 'flat' }, params: { code } },
    tiles: { type: 'exportTiles', inputs: { in: 'tower' }, params },
  };
  const editor = await openEditor({ graph: { nodes } });
  const { page, folder } = editor;
  const tiles = await openTab(editor, 'tiles', 'Tiles');
  await expect.poll(textOf(tiles)).toContain('4 × 4 tiles of 33²');

  await tiles.getByRole('button', { name: 'Export tiles' }).click();
  await expect.poll(textOf(tiles)).toMatch(/Failed[\s\S]*15 cooked\s+0 cached\s+1 failed/);
  expect(await textOf(tiles.getByLabel('Tile', { exact: true }))()).toMatch(/Column 3, row 0[\s\S]*heightRange/);

  const map = tiles.getByLabel('Map of the tiles');
  const { width, height } = await map.boundingBox();
  await map.click({ position: { x: width / 2 + height * 0.33, y: height * 0.17 } });
  const aim = () => page.evaluate(() => window.talusViewport.orbit.getState().target);
  await expect.poll(aim).toEqual([48, 15.5, -48]);
  await page.keyboard.press('ArrowDown');
  await expect.poll(aim).toEqual([48, 1, -16]);

  await editor.select('tower');
  await parametersOf(editor).type('code', code.replace('30', '9'));
  await page.keyboard.press('ControlOrMeta+e');
  await expect.poll(textOf(tiles)).toMatch(/Exported[\s\S]*0 failed/);
  expect(existsSync(join(folder, 'out', 'map.json'))).toBe(true);
  await tiles.getByRole('button', { name: 'Export tiles' }).click();
  await expect.poll(textOf(tiles)).toMatch(/0 cooked\s+16 cached/);
});

test('a long export leaves the editor usable, and can be cancelled', async () => {
  const nodes = {
    flat: FLAT,
    world: { type: 'heightField', params: { size: [20_480, 20_480], spacing: 1 } },
    tiles: { type: 'exportTiles', inputs: { in: 'world' }, params: { tileSize: 129, heightRange: [0, 1] } },
  };
  const editor = await openEditor({ graph: { nodes, layout: { display: 'flat' } } });
  const tiles = editor.panel('tiles');
  await editor.page.keyboard.press('ControlOrMeta+e');
  await expect.poll(textOf(tiles)).toMatch(/about .* left[\s\S]*[1-9] cooking/);
  await editor.select('flat');
  await parametersOf(editor).set('Size x', 32);
  expect((await editor.document()).nodes.flat.params.size).toEqual([32, 128]);
  await editor.page.getByLabel('Export progress').waitFor();
  await tiles.getByRole('button', { name: 'Cancel' }).click();
  await expect.poll(textOf(tiles)).toMatch(/Cancelled[\s\S]*\s0 cooking/);
});
