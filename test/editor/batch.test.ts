import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openEditor } from './support/editor.ts';

const graph = {
  parameters: { seed: { type: 'int', value: 0 } },
  nodes: {
    flat: { type: 'heightField', params: { size: [1024, 1024], spacing: 16 } },
    hills: {
      type: 'noise',
      inputs: { in: 'flat' },
      params: { seed: { expr: 'seed' }, featureSize: 500, amplitude: 120 },
    },
    save: { type: 'export', inputs: { in: 'hills' }, params: { file: 'hills.tif' } },
  },
};

test('variations are previewed, cooked, applied and copied as a command', async () => {
  const { page, panel, folder, document } = await openEditor({ graph, without: ['viewport'] });
  await page.getByRole('tab', { name: 'Batch' }).click();
  const batch = panel('batch');
  await batch.getByLabel('Parameter to vary').fill('seed');
  await batch.getByLabel('Values').fill('1..4');
  await page.keyboard.press('Enter');
  await expect.poll(() => batch.locator('img').count()).toBe(4);
  expect(existsSync(join(folder, 'hills.tif'))).toBe(false);

  await batch.getByRole('button', { name: 'Cook all' }).click();
  await batch.getByText('would both write').waitFor();
  await batch.getByLabel('Output folder').fill('out/{seed}');
  await batch.getByLabel('Report').fill('report.html');
  await batch.getByRole('button', { name: 'Cook all' }).click();
  await expect.poll(() => existsSync(join(folder, 'report.html'))).toBe(true);
  expect(readFileSync(join(folder, 'report.html'), 'utf8')).toContain('4 cooked, 0 failed');
  expect(existsSync(join(folder, 'out', '4', 'hills.tif'))).toBe(true);

  await batch.getByRole('listitem', { name: 'seed = 3' }).getByRole('button', { name: 'Apply' }).click();
  expect((await document()).parameters.seed.value).toBe(3);
  await page.keyboard.press('ControlOrMeta+z');
  expect((await document()).parameters.seed.value).toBe(0);

  await batch.getByRole('button', { name: 'Copy command' }).click();
  const copied = "talus cook graph.talus --wedge seed=1..4 --out 'out/{seed}' --report report.html";
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(copied);
});
