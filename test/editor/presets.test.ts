import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { decode } from 'fast-png';
import { expect, test } from 'vitest';
import { openEditor } from './support/editor.ts';

const flat = (size) => ({ type: 'heightField', params: { size: [size, size], spacing: 2 } });
const graph = {
  parameters: { tall: { type: 'float', value: 7 } },
  nodes: {
    flat: flat(16),
    mine: { type: 'noise', inputs: { in: 'flat' }, params: { amplitude: { expr: 'tall * 2' }, octaves: 2 } },
    other: { type: 'noise', inputs: { in: 'flat' }, params: { seed: 5 } },
    box: { type: 'subnet', graph: { nodes: { inner: flat(8), result: { type: 'output', inputs: { in: 'inner' } } } } },
  },
};

test('presets are saved, found, applied, linked, renamed and deleted', async () => {
  const editor = await openEditor({ graph, size: { width: 1000, height: 700 } });
  const { page, folder } = editor;
  const panel = editor.panel('presets');
  const nodes = async () => (await editor.document()).nodes;
  const choose = async (card, action) => {
    await panel.getByRole('button', { name: card }).click();
    await page.getByRole('menuitem', { name: action }).click();
  };
  const fillIn = async (name) => {
    await page.getByRole('dialog').getByLabel('Name').fill(name);
    await page.keyboard.press('Enter');
  };
  const saveAs = async (node, name, shelf = 'project') => {
    await editor.select(node);
    await editor.command('Save as preset');
    await page.getByRole('dialog').getByLabel('Description').fill('Made for testing.');
    await page.getByRole('dialog').getByLabel('Keep it').selectOption(shelf);
    await fillIn(name);
    await page.getByText(`Saved the preset ${name}.`).waitFor();
  };

  await editor.command('Presets');
  await saveAs('mine', 'Bumps', 'library');
  const library = join(folder, '.talus', 'settings', 'presets');
  expect(decode(readFileSync(join(library, 'Bumps.png')))).toMatchObject({ width: 320, height: 180 });

  // With the viewport out of sight, the node's own thumbnail stands in: a square in the middle.
  await page.getByRole('tab', { name: 'Batch' }).click();
  await page.locator('[data-node=box] img').waitFor();
  await saveAs('box', 'Plot');
  const { data } = decode(readFileSync(join(folder, 'presets', 'Plot.png')));
  expect([10, 160].map((column) => data[4 * (90 * 320 + column) + 3])).toEqual([0, 255]);
  await panel.getByRole('searchbox').fill('testing');
  expect(await panel.locator('.card strong').allInnerTexts()).toEqual(['Plot', 'Bumps']);

  await editor.select('other');
  await choose(/^Bumps/, 'Apply to other');
  expect((await nodes()).other).toEqual({ ...graph.nodes.other, params: { amplitude: 14, octaves: 2 } });

  await page.getByRole('button', { name: 'Presets for this node' }).click();
  await page.getByRole('menuitem', { name: 'Rolling hills' }).click();
  expect((await nodes()).other.params.featureSize).toBe(750);
  await choose(/^Bumps/, 'Add as a new node');
  expect((await nodes()).bumps.inputs).toEqual({ in: 'other' });

  await choose(/^Plot/, 'Add a copy');
  await choose(/^Plot/, 'Add linked');
  const file = join(folder, 'presets', 'Plot.preset.json');
  writeFileSync(file, readFileSync(file, 'utf8').replace('[8, 8]', '[12, 12]'));
  await expect.poll(async () => (await nodes()).plot1.graph.nodes.inner).toEqual(flat(12));
  expect((await nodes()).plot.graph.nodes.inner).toEqual(flat(8));

  await choose(/^Plot/, 'Rename');
  await fillIn('a/b');
  await page.getByRole('dialog').getByRole('alert').waitFor();
  await fillIn('Field');
  await expect.poll(async () => (await nodes()).plot1.preset).toBe('Field');
  await choose(/^Field/, 'Delete');
  await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await expect.poll(() => panel.locator('.card strong').allInnerTexts()).toEqual(['Bumps']);
  expect(existsSync(join(folder, 'presets', 'Field.preset.json'))).toBe(false);
  expect((await nodes()).plot1.graph.nodes.inner).toEqual(flat(12));
});
