import { expect, test } from 'vitest';
import { EVERY_PANEL } from './support/panels.ts';
import { openViewport } from './support/viewport.ts';

test('faces, edges and copies are picked into group fields, and a refused mesh is marked', async () => {
  const nodes = {
    sheet: { type: 'grid', params: { columns: 3, rows: 3 } },
    raised: { type: 'extrude', inputs: { in: 'sheet' } },
    rounded: { type: 'subdivide', inputs: { in: 'sheet' } },
    block: { type: 'box' },
    copies: { type: 'copyToPoints', inputs: { in: 'block', points: 'sheet' } },
    unpacked: { type: 'unpack', inputs: { in: 'copies' } },
    refused: { type: 'boolean', inputs: { in: 'sheet' } },
  };
  const without = EVERY_PANEL.filter((id) => id !== 'viewport' && id !== 'parameters');
  const editor = await openViewport(
    { nodes, layout: { display: 'sheet' } },
    { without, size: { width: 900, height: 560 } },
  );
  const { page, view, params, select } = editor;
  const clickAt = async (x, z) => page.mouse.click(...(await view.pixelAt(x, z)));

  await view.press('ControlOrMeta+Space');
  await select('raised');
  await page.getByRole('button', { name: 'Pick its primitives in the viewport' }).click();
  await view.settled('sheet');
  await clickAt(-2, -2);
  await page.keyboard.down('Shift');
  await clickAt(2, -2);
  await page.keyboard.up('Shift');
  expect((await params('raised')).group).toBe('0-1');
  await view.press('ControlOrMeta+z');
  expect([(await params('raised')).group, await view.canvas.getAttribute('data-picked')]).toEqual(['0', '0']);
  await view.press('Escape');
  await view.settled('raised');
  expect((await params('raised')).group).toBe('0');

  await select('rounded');
  await page.getByRole('button', { name: 'Pick its edges in the viewport' }).click();
  await view.settled('sheet');
  await clickAt(0, -2);
  expect((await params('rounded')).creases).toBe('p1-4');

  await select('unpacked');
  await page.getByRole('button', { name: 'Pick its points in the viewport' }).click();
  await view.settled('copies');
  await clickAt(0, 0);
  expect((await params('unpacked')).group).toBe('4');

  await select('refused');
  const marks = view.root.getByRole('img', { name: /refused: .*no thickness/ });
  expect((await marks.locator('path').first().getAttribute('d')).match(/M/g)).toHaveLength(8);
  await view.settled();
  expect((await params('rounded')).creases).toBe('p1-4');
});
