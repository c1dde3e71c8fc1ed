import { expect, test } from 'vitest';
import { drag, networkOf, parametersOf } from './support/network.ts';
import { cellsOf, openPanels } from './support/panels.ts';

const FLAT = { type: 'heightField', params: { size: [32, 32], spacing: 2 } };
const LINE = { type: 'line' };

async function openParameters(graph, others, options = {}) {
  const editor = await openPanels({ ...others, parameters: 380 }, { graph, height: 760, ...options });
  const paramsOf = async (name) => (await editor.document()).nodes[name].params;
  const button = (name) => editor.panel('parameters').getByRole('button', { name, exact: true });
  return { ...editor, paramsOf, button, parameters: parametersOf(editor), network: networkOf(editor) };
}

test('numbers are typed, slid, scrubbed, reset and turned into expressions', async () => {
  const graph = {
    parameters: { limit: { type: 'float', value: 12 } },
    nodes: { line: LINE, graded: { type: 'limitSlope', inputs: { in: 'line' } } },
  };
  const { page, parameters, paramsOf, button, select, document, panel } = await openParameters(
    graph,
    { graph: 380 },
    { locale: 'de-DE' },
  );
  const slope = async () => (await paramsOf('graded'))?.maxSlope;
  await select('graded');
  await parameters.set('Max slope', '0,5');
  expect([await slope(), await parameters.field('Max slope').inputValue()]).toEqual([0.5, '0,5']);
  await parameters.set('Max slope', '2*(3+4)');
  expect(await slope()).toBe(14);
  await parameters.set('Max slope', '100%');
  expect(await slope()).toBe(45);
  await button('Show slopes in percent').click();
  expect(await parameters.field('Max slope').inputValue()).toBe('100');
  await button('Show slopes in degrees').click();
  await parameters.set('Max slope', 'steep');
  await page.getByText('"steep" is not a number').waitFor();

  await parameters.slide('maxSlope', 0.1, 0.3);
  const slid = await slope();
  expect(slid).toBeLessThan(45);
  await parameters.slide('maxSlope', 0.5, 0.9, () => page.keyboard.press('Escape'));
  const { x, y } = await parameters.field('Max slope').boundingBox();
  await drag(page, { x: x + 10, y: y + 8 }, { x: x + 70, y: y + 8 });
  expect(await slope()).toBeGreaterThan(slid);
  await page.keyboard.press('ControlOrMeta+z');
  expect(await slope()).toBe(slid);
  await page.keyboard.press('ControlOrMeta+z');
  expect(await slope()).toBe(45);
  await button('Reset Max slope').click();
  expect([await slope(), await button('Reset Max slope').count()]).toEqual([undefined, 0]);

  await button('Max slope as an expression').click();
  await parameters.type('maxSlope', 'limit / 2');
  await parameters.row('maxSlope').getByText('= 6°').waitFor();
  await button('Max slope as an expression').click();
  expect(await slope()).toBe(6);

  await parameters.menu('maxSlope', 'Promote to the graph');
  const ofGraph = parametersOf({ page, panel }, 'graph');
  await page.keyboard.type('steepest\n');
  await page.keyboard.press('Escape');
  await ofGraph.set('Steepest', 9);
  await ofGraph.menu('steepest', 'Edit…');
  await page.getByRole('dialog').getByLabel('Name', { exact: true }).fill('grade');
  await page.getByRole('dialog').getByRole('button', { name: 'Done' }).click();
  expect((await document()).parameters.grade).toMatchObject({ value: 9, unit: 'slope' });
  expect(await slope()).toEqual({ expr: 'grade' });
  await ofGraph.menu('grade', 'Delete');
  expect(await slope()).toBe(9);
  await panel('graph').getByRole('button', { name: 'Add a parameter' }).click();
  await page.getByRole('menuitem', { name: 'Choice' }).click();
  await page.getByRole('dialog').getByLabel('Choices').fill('low, high');
  await page.keyboard.press('Enter');
  expect((await document()).parameters.value).toEqual({ type: 'choice', value: 'low', options: ['low', 'high'] });
});

test('vectors, spacings, tables, lists, names, colours and files have controls', async () => {
  const nodes = {
    flat: FLAT,
    painted: { type: 'paint', inputs: { in: 'flat' } },
    sketch: {
      type: 'curve',
      params: {
        points: [
          [0, 0, 0],
          [4, 2, 0],
        ],
      },
    },
    measured: { type: 'getSlope', inputs: { in: 'sketch' } },
    smooth: { type: 'attributeBlur', inputs: { in: 'measured' } },
    tinted: { type: 'color', inputs: { in: 'sketch' } },
    road: { type: 'sweep', inputs: { in: 'sketch' } },
    both: { type: 'merge', inputs: { in: ['sketch', 'road'] } },
    ground: { type: 'importHeightField' },
  };
  const { page, parameters, paramsOf, button, select, document, panel } = await openParameters(
    { nodes },
    { graph: 380 },
    { files: { 'hill.png': '' } },
  );
  await select('flat');
  await parameters.set('Size z', '0.1 km');
  await button('Set x and z apart').click();
  await parameters.set('Spacing z', '*2');
  expect(await paramsOf('flat')).toEqual({ size: [32, 100], spacing: [2, 4] });

  await select('sketch');
  await button('Insert a row after 0').click();
  await parameters.set('Points 1 z', 3);
  await panel('parameters').getByRole('checkbox', { name: 'Closed' }).check();
  expect(await paramsOf('sketch')).toEqual({
    points: [
      [0, 0, 0],
      [2, 1, 3],
      [4, 2, 0],
    ],
    closed: true,
  });
  await button('Remove all').click();
  expect((await paramsOf('sketch')).points).toEqual([]);
  await page.keyboard.press('ControlOrMeta+z');

  await select('painted');
  await button('Add to Strokes').click();
  await button('Add a row').click();
  await parameters.set('Radius', 8);
  expect(await paramsOf('painted')).toEqual({ strokes: [{ points: [[0, 0]], radius: 8 }] });

  await select('smooth');
  await parameters
    .row('attribute')
    .getByRole('button', { name: /Choose from the input/ })
    .click();
  await page.getByRole('menuitemcheckbox', { name: 'slope' }).click();
  expect(await paramsOf('smooth')).toEqual({ attribute: 'slope' });

  await select('tinted');
  await panel('parameters').locator('input[type=color]').first().fill('#ff8000');
  expect(Object.values(await paramsOf('tinted'))).toEqual([[1, 0.2159, 0]]);

  await select('road');
  await parameters.row('shape').getByRole('combobox').selectOption('tube');
  await parameters.row('radius').waitFor();
  expect(await parameters.row('width').count()).toBe(0);

  await select('both');
  await button('Move road up').click();
  expect((await document()).nodes.both.inputs.in).toEqual(['road', 'sketch']);

  await select('ground');
  await panel('parameters').getByRole('checkbox', { name: 'Set Height range' }).check();
  await button('Choose a file').click();
  await page.getByRole('dialog').getByText('hill.png').dblclick();
  await expect
    .poll(() => paramsOf('ground'))
    .toEqual({ heightRange: [expect.any(Number), expect.any(Number)], file: 'hill.png' });
});

test('a wrangle is typed, and the parameters that appear are moved and promoted', async () => {
  const inner = { input: { type: 'input' }, output: { type: 'output', inputs: { in: 'input' } } };
  const graph = { nodes: { line: LINE, tool: { type: 'subnet', inputs: { in: 'line' }, graph: { nodes: inner } } } };
  const { page, parameters, network, document, button, panel } = await openParameters(graph, {
    network: 720,
    spreadsheet: 360,
  });
  const tool = async () => (await document()).nodes.tool;
  const height = async () => Number((await cellsOf(panel('spreadsheet'), 'P.y'))[0]);
  await network.node('tool').dblclick();
  await network.select('input');
  await page.keyboard.press('s');
  await network.choose('wrangle');
  await parameters.row('code').locator('.cm-content').click();
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.type('@P.y = quatern');
  await page.getByRole('option', { name: /^quaternion\(/ }).waitFor();
  await parameters.row('code').locator('.cm-lintRange-error').waitFor();
  await parameters
    .row('code')
    .getByText(/^Line 1, column \d+/)
    .waitFor();
  await page.keyboard.press('Escape');
  await parameters.type('code', '@P.y = chf("lift") * chramp("shape", 1); @Cd = chramp("tint", 0.5);');
  await parameters.row('code').getByRole('button', { name: 'Make the channel lift' }).click();
  await button('Make all 2 channels').click();
  // The rows below move up when the complaint about the half-written code goes.
  await parameters.row('code').locator('.code-problem').waitFor({ state: 'detached' });
  await parameters.slide('lift', 0.6, 0.9);
  const { lift } = (await tool()).graph.nodes.wrangle.params.channels;
  expect(lift).toBeGreaterThan(0);
  await expect.poll(height).toBeCloseTo(lift);

  const ramp = await parameters.row('shape').locator('.ramp-area').boundingBox();
  await drag(page, button('Shape key 2'), { x: ramp.x + ramp.width, y: ramp.y + ramp.height / 2 });
  await expect.poll(height).toBeCloseTo(lift / 2, 1);
  await page.mouse.click(ramp.x + ramp.width / 2, ramp.y + 5);
  expect((await tool()).graph.nodes.wrangle.params.channels.shape).toHaveLength(3);

  await parameters.menu('lift', 'Promote to tool');
  await page.keyboard.press('ControlOrMeta+z');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await parameters.menu('lift', 'Promote to tool');
  await page.getByRole('button', { name: 'Done' }).click();
  await page.getByRole('button', { name: 'Go up' }).click();
  await parameters.set('Lift', 10);
  expect((await tool()).params).toEqual({ lift: 10 });
  await expect.poll(height).toBeCloseTo(5, 0);
});

test('layers are ticked into a list, rules are known by name, and the keys follow the pointer out', async () => {
  const rules = [{ name: 'grass' }, { name: 'rock', colour: [1, 0, 0], slope: [30, 90] }];
  const nodes = {
    flat: FLAT,
    ground: { type: 'materials', inputs: { in: 'flat' }, params: { rules } },
    tiles: { type: 'exportTiles', inputs: { in: 'ground' } },
  };
  const editor = await openParameters({ nodes }, { network: 720 });
  const { page, parameters, network, paramsOf, document } = editor;
  await network.select('ground');
  const rule = editor.panel('parameters').getByRole('button', { name: '2 rock slope 30, 90' });
  expect(await rule.locator('i').evaluate((swatch) => swatch.style.background)).toBe('rgb(255, 0, 0)');

  await network.select('tiles');
  for (const name of ['rock', 'grass']) {
    await parameters
      .row('splat')
      .getByRole('button', { name: /Choose from the input/ })
      .click();
    await page.getByRole('menuitemcheckbox', { name }).click();
  }
  expect(await paramsOf('tiles')).toEqual({ splat: 'rock grass' });

  const target = parameters.row('target').getByRole('combobox');
  await target.press('u');
  await page.keyboard.press('ControlOrMeta+z');
  expect(await paramsOf('tiles')).toEqual({ splat: 'rock grass' });
  await target.press('u');
  await network.pointAt(0.5, 0.9);
  await page.keyboard.press('Tab');
  await page.locator('.popover').getByRole('combobox').press('Escape');

  // Half a word stays where it is being typed; one that has been entered lets go.
  await parameters.field('Name').fill('isle');
  await network.pointAt(0.4, 0.9);
  await page.keyboard.type('t\n');
  await network.pointAt(0.5, 0.9);
  await page.keyboard.press('t');
  expect(await paramsOf('tiles')).toEqual({ splat: 'rock grass', target: 'unity', name: 'islet' });
  expect((await document()).layout.nodes.tiles.template).toBe(true);
});

test('Escape takes the keys from finished code to the panel under the pointer', async () => {
  const editor = await openParameters({ nodes: { lift: { type: 'wrangle' } } }, { network: 480 });
  const { page, parameters, network, document } = editor;
  await network.select('lift');
  await parameters.type('code', '@P.y = 1;');
  await network.pointAt(0.2, 0.8);
  await page.keyboard.press('Escape');
  await page.keyboard.press('Tab');
  await network.choose('line');
  expect((await document()).nodes).toEqual({
    lift: { type: 'wrangle', params: { code: '@P.y = 1;' } },
    line: { type: 'line' },
  });
});

test('from inside a subnet, an expression is worked out in the graph where it is written', async () => {
  const inner = { parameters: { size: { type: 'float', value: 1 } }, nodes: { line: LINE } };
  const graph = {
    parameters: { size: { type: 'float', value: 5 }, next: { type: 'float', value: { expr: 'size + 1' } } },
    nodes: { part: { type: 'subnet', params: { size: { expr: 'size * 2' } }, graph: inner } },
  };
  const { select, panel } = await openParameters(graph, { graph: 380 });
  await select('part/line');
  await expect.poll(() => panel('graph').locator('.param-result').allTextContents()).toEqual(['= 10', '= 6']);
});
