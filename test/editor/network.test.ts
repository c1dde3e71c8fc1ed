import { expect, test } from 'vitest';
import { drag, networkOf, parametersOf } from './support/network.ts';
import { openPanels, pasted } from './support/panels.ts';

const FLAT = { type: 'heightField', params: { size: [32, 32], spacing: 2 } };
const LINE = { type: 'line' };

async function openNetwork(graph, others = {}) {
  const editor = await openPanels({ network: 1100, ...others }, { graph });
  const network = networkOf(editor);
  await editor.panel('network').focus();
  await network.canvas.locator('.react-flow__pane').waitFor();
  const nodes = async () => (await editor.document()).nodes;
  const press = async (...keys) => {
    for (const key of keys) await editor.page.keyboard.press(key);
  };
  return { ...editor, network, nodes, press, inputsOf: async (name) => (await nodes())[name].inputs };
}

const placed = (positions) => ({
  nodes: Object.fromEntries(Object.entries(positions).map(([name, position]) => [name, { position }])),
});

test('wires are made, refused, moved, cut and healed with the mouse', async () => {
  const { page, network, inputsOf, nodes, press, document } = await openNetwork({
    nodes: {
      flat: FLAT,
      line: LINE,
      even: { type: 'resample' },
      slope: { type: 'getSlope' },
      turned: { type: 'reverse' },
    },
    layout: placed({ line: [0, 0], even: [260, 0], slope: [640, 0], flat: [0, 200], turned: [440, 200] }),
  });
  await network.wire('line', 'even');
  await drag(page, network.port('even', 'output', 'out'), network.node('slope').locator('.thumbnail'));
  expect([await inputsOf('even'), await inputsOf('slope')]).toEqual([{ in: 'line' }, { in: 'even' }]);

  const before = await document();
  await drag(page, network.port('line', 'output', 'out'), network.port('slope', 'input', 'in'), () => press('Escape'));
  await network.wire('flat', 'even');
  await page.getByText('takes geometry, but "flat" gives a height field').waitFor();
  await network.wire('slope', 'even');
  await page.getByText(/The wires form a loop: .*even/).waitFor();
  expect(await document()).toEqual(before);

  const slope = await network.port('slope', 'input', 'in').boundingBox();
  await drag(page, network.node('turned').locator('.thumbnail'), { x: slope.x - 90, y: slope.y + 20 });
  expect([await inputsOf('turned'), await inputsOf('slope')]).toEqual([{ in: 'even' }, { in: 'turned' }]);
  await press('ControlOrMeta+z');
  expect(await document()).toEqual(before);
  await press('ControlOrMeta+Shift+z');
  await network.select('turned');
  await press('Delete');
  expect(await inputsOf('slope')).toEqual({ in: 'even' });

  await drag(page, network.port('flat', 'output', 'out'), await network.spot(0.45, 0.7));
  await page.getByRole('option', { name: /^terrace/ }).waitFor();
  expect(await page.getByRole('option', { name: /^sweep/ }).count()).toBe(0);
  await network.choose('noise');
  expect((await nodes()).noise).toEqual({ type: 'noise', inputs: { in: 'flat' } });
  const colourOf = (label) =>
    page
      .getByLabel(label)
      .locator('.react-flow__edge-path')
      .evaluate((path) => getComputedStyle(path).stroke);
  expect(await colourOf('Wire from flat to noise.in')).not.toBe(await colourOf('Wire from line to even.in'));

  await drag(page, network.port('slope', 'input', 'in'), await network.spot(0.7, 0.1));
  expect(await inputsOf('slope')).toBeUndefined();
  // The second is the repeat of a key that is held.
  await page.keyboard.down('y');
  await page.keyboard.down('y');
  await drag(page, { x: slope.x - 440, y: slope.y - 40 }, { x: slope.x - 450, y: slope.y + 40 });
  await page.keyboard.up('y');
  expect([await inputsOf('even'), await inputsOf('noise')]).toEqual([undefined, { in: 'flat' }]);
});

test('the search knows other programs’ names, offers what suits a wire first, and shows what a node does', async () => {
  const nodes = { dots: { type: 'addPoints' }, line: { type: 'line' } };
  const layout = { nodes: { dots: { position: [0, 0] }, line: { position: [0, 160] } } };
  const { page, network, press, inputsOf } = await openNetwork({ nodes, layout });
  const first = page.getByRole('option').first();
  for (const name in nodes) await network.node(name).locator('.thumbnail img').waitFor();
  await drag(page, network.port('line', 'output', 'out'), await network.spot(0.8, 0.7));
  expect(await first.innerText()).toMatch(/^resample/);
  await page.getByRole('combobox').fill('polywire');
  expect(await first.innerText()).toMatch(/^sweep\s+Houdini: PolyWire/);
  for (const name of ['Before', 'After']) await page.getByRole('img', { name }).waitFor();
  await press('Escape');
  await drag(page, network.port('dots', 'output', 'out'), await network.spot(0.8, 0.3));
  await first.click();
  expect(await inputsOf('copyToPoints')).toEqual({ points: 'dots' });
});

test('a network is built, flagged, nested and walked by keyboard alone', async () => {
  const { page, network, nodes, press, document, inputsOf } = await openNetwork({ nodes: {} });
  await press('Tab');
  await page.getByRole('combobox').fill('alpine');
  await page.getByRole('option', { name: /Alpine ridges.*preset/ }).waitFor();
  await page.getByRole('combobox').fill('raySnap');
  await page.getByText(/^Takes in \(geometry\), target/).waitFor();
  await network.choose('line');
  for (const type of ['resample', 'reverse']) {
    await press('a');
    await network.choose(type);
  }
  await press('d', 'ArrowLeft', 'b', 't');
  await network.rename('even');
  expect(await nodes()).toMatchObject({
    even: { bypass: true, inputs: { in: 'line' } },
    reverse: { inputs: { in: 'even' } },
  });
  expect((await document()).layout).toMatchObject({ display: 'reverse', nodes: { even: { template: true } } });

  await press('ArrowRight', 'w');
  await network.choose('in line');
  expect(await inputsOf('reverse')).toEqual({ in: 'line' });
  await press('ControlOrMeta+z');
  const flat = await nodes();
  await press('Shift+ArrowLeft', 'ControlOrMeta+g');
  expect(Object.keys(await nodes())).toEqual(['line', 'subnet']);
  const collapsed = await document();
  await press('Enter');
  await network.node('even').waitFor();
  expect(await page.getByRole('navigation', { name: 'Breadcrumbs' }).innerText()).toContain('subnet');
  await press('u');
  await network.node('subnet').waitFor();
  expect(await document()).toEqual(collapsed);
  await press('ControlOrMeta+Shift+g');
  expect(await nodes()).toEqual(flat);

  await press('Tab');
  await network.choose('solver');
  expect((await nodes()).solver.graph.nodes.output.inputs).toEqual({ in: 'previous' });
  await press('ControlOrMeta+f');
  await network.choose('solver previous');
  await network.node('previous').waitFor();
  expect(await network.selection()).toEqual(['previous']);
});

test('a selection is copied as text, duplicated, framed, coloured and laid out', async () => {
  const { page, network, nodes, press, document } = await openNetwork({
    parameters: { step: { type: 'float', value: 3 } },
    nodes: { line: LINE, even: { type: 'resample', inputs: { in: 'line' }, params: { length: { expr: 'step' } } } },
  });
  await network.node('even').waitFor();
  expect(await page.title()).not.toContain('•');
  await drag(page, await network.spot(0.05, 0.2), await network.spot(0.8, 0.7));
  expect((await network.selection()).toSorted()).toEqual(['even', 'line']);
  await press('ControlOrMeta+c');
  await expect.poll(() => pasted(page)).toContain('"step": { "type": "float"');

  await press('ControlOrMeta+d');
  expect((await nodes()).even1.inputs).toEqual({ in: 'line1' });
  await press('c');
  await page.getByRole('button', { name: 'Violet' }).click();
  await press('Shift+f');
  await page.getByLabel('Text', { exact: true }).fill('Copies');
  await press('Enter');
  const before = (await document()).layout;
  expect(before.nodes.line1.colour).toBe('#9673d9');
  await drag(page, network.canvas.getByText('Copies'), await network.spot(0.6, 0.6));
  const after = (await document()).layout;
  const shift = (from, to) => to.position.map((value, axis) => value - from.position[axis]);
  expect(shift(before.nodes.even1, after.nodes.even1)).toEqual(
    shift(before.annotations.frame, after.annotations.frame),
  );
  expect(after.nodes.even1).not.toEqual(before.nodes.even1);
  const rest = await network.node('line').boundingBox();
  for (const key of ['Escape', 'ControlOrMeta+z']) {
    await drag(page, network.node('line').locator('.thumbnail'), await network.spot(0.2, 0.3), async () => {
      expect(await network.node('line').boundingBox()).not.toEqual(rest);
      await press(key);
    });
    expect(await network.node('line').boundingBox()).toEqual(rest);
    expect((await document()).layout).toEqual(after);
  }

  await network.pointAt(0.1, 0.1);
  await press('Shift+n');
  await page.getByLabel('Text', { exact: true }).fill('Mind the <b>gap');
  await press('ControlOrMeta+Enter');
  await network.canvas.getByText('Mind the <b>gap').waitFor();
  await drag(page, network.canvas.locator('.annotation-note .handle.bottom.right'), await network.spot(0.35, 0.35));
  expect((await document()).layout.annotations.note.size[0]).toBeGreaterThan(200);
  await press('Delete');
  await network.canvas.click({ button: 'right', position: { x: 20, y: 20 } });
  await page.getByRole('menuitem', { name: 'Lay out' }).click();
  const tidy = (await document()).layout;
  expect(Object.keys(tidy.annotations)).toEqual(['frame']);
  expect(tidy.nodes.even1.position[0]).toBe(tidy.nodes.even.position[0]);
  expect(shift(tidy.annotations.frame, tidy.nodes.line1)).toEqual(shift(before.annotations.frame, before.nodes.line1));
  await network.node('even').hover();
  await network.node('even').getByRole('button', { name: 'Template' }).click();
  await network.select('line', { button: 'right' });
  await page.getByRole('menuitem', { name: 'Display' }).click();
  expect((await document()).layout).toMatchObject({ display: 'line', nodes: { even: { template: true } } });
  expect(await page.locator('.react-flow__minimap-node').count()).toBe(5);

  await press('h');
  const nodeWidth = async () => (await network.node('even1').boundingBox()).width;
  const full = await nodeWidth();
  await page.setViewportSize({ width: 380, height: 300 });
  await expect.poll(nodeWidth).toBeLessThan(0.8 * full);
  expect(await page.locator('[data-node]').count()).toBe(4);
  await page.setViewportSize({ width: 1100, height: 640 });

  await press('Alt+n');
  await page
    .getByRole('dialog')
    .getByRole('button', { name: /Discard|Don.t save/ })
    .click();
  await page.getByText('Press Tab to add a node').waitFor();
  await network.pointAt(0.3, 0.3);
  await press('ControlOrMeta+v');
  await network.node('even').waitFor();
  expect(await document()).toMatchObject({
    parameters: { step: { value: 3 } },
    nodes: { even: { inputs: { in: 'line' } } },
  });
});

test('nodes show their status, a picture and what flows, and an error leads inside', async () => {
  const broken = { type: 'resample', inputs: { in: 'input' }, params: { length: -1 } };
  const nest = (node) => ({
    type: 'subnet',
    inputs: { in: 'input' },
    graph: { nodes: { input: { type: 'input' }, deep: node, output: { type: 'output', inputs: { in: 'deep' } } } },
  });
  const editor = await openNetwork(
    {
      nodes: {
        flat: FLAT,
        hills: { type: 'noise', inputs: { in: 'flat' } },
        line: LINE,
        outer: { ...nest(nest(broken)), inputs: { in: 'line' } },
        'a "plug-in"': { type: 'fromThePlugin', inputs: { source: 'line' } },
        endless: { type: 'wrangle', inputs: { in: 'line' }, params: { code: 'while (@P.x < 1e9) @P.y += 1;' } },
      },
      layout: { display: 'line' },
    },
    { parameters: 340, spreadsheet: 200 },
  );
  const { page, network } = editor;
  const view = async (name) => {
    await network.select(name);
    await expect.poll(() => network.node(name).locator('output').innerText()).toMatch(/\d m?s|cached/);
  };
  // On a busy machine a thumbnail of its own accord may run out of time.
  for (const name of ['hills', 'line']) await view(name);
  const pixels = (image) => {
    const pen = new OffscreenCanvas(52, 52).getContext('2d');
    pen.drawImage(image, 0, 0, 52, 52);
    return new Set(pen.getImageData(0, 0, 52, 52).data).size;
  };
  await expect.poll(() => network.node('hills').locator('img').evaluate(pixels)).toBeGreaterThan(30);
  await network.node('line').locator('img').waitFor();
  await network.port('hills', 'input', 'in').hover();
  await expect
    .poll(() => page.getByRole('tooltip').innerText())
    .toMatch(/height field[\s\S]*17 × 17 samples[\s\S]*height/);
  expect(await network.node('a "plug-in"').innerText()).toContain('fromThePlugin (unknown)');
  await page.getByLabel('Wire from line to a "plug-in".source').waitFor({ state: 'attached' });

  await network.node('outer').getByRole('button', { name: 'Go to the error' }).click();
  await expect.poll(() => page.getByRole('navigation', { name: 'Breadcrumbs' }).getByRole('button').count()).toBe(3);
  await editor.panel('parameters').getByText('"length" must be above 0').waitFor();
  await parametersOf(editor).set('Length', 2);
  await page.getByRole('navigation', { name: 'Breadcrumbs' }).getByRole('button').first().click();
  await network.node('outer').getByRole('button', { name: 'Go to the error' }).waitFor({ state: 'detached' });
  // The endless wrangle got no picture, and holds nothing up.
  await view('outer');
  expect(await network.node('endless').locator('img').count()).toBe(0);
});

test('among 500 nodes, only those in view are drawn, and a drag touches only what moves', async () => {
  const entries = Array.from({ length: 500 }, (_, at) => [
    `n${at}`,
    at % 25 === 0 ? LINE : { type: 'reverse', inputs: { in: `n${at - 1}` } },
  ]);
  const { page, network, press } = await openNetwork({ nodes: Object.fromEntries(entries) });
  await press('ControlOrMeta+f');
  await network.choose('n260');
  await expect.poll(() => page.locator('[data-node]').count()).toBeLessThan(60);
  await network.canvas.evaluate((canvas) => {
    window.touched = new Set();
    const note = ({ target }) => window.touched.add(target.closest('[data-id]')?.dataset.id);
    new MutationObserver((changes) => changes.forEach(note)).observe(canvas, {
      subtree: true,
      attributeFilter: ['style', 'd'],
    });
  });
  await drag(page, network.node('n260').locator('.thumbnail'), await network.spot(0.55, 0.6));
  const touched = await page.evaluate(() => [...window.touched].filter(Boolean).sort());
  expect(touched).toEqual(['n259/n260/in', 'n260/n261/in', 'node:n260']);
});

test('a node that is added in the corner is clear of the minimap, and its name can be read in a narrow panel', async () => {
  const editor = await openPanels({ network: 600, parameters: 340 }, { graph: { nodes: { flat: FLAT } }, height: 400 });
  const network = networkOf(editor);
  await network.add('exportTiles', { at: [0.7, 0.65] });
  const overhang = async () => {
    const node = await network.node('exportTiles').boundingBox();
    const minimap = await editor.page.locator('.react-flow__minimap').boundingBox();
    return Math.min(node.x + node.width - minimap.x, node.y + node.height - minimap.y);
  };
  await expect.poll(overhang).toBeLessThan(0);
  const name = parametersOf(editor).field('Node name');
  expect(await name.evaluate((input) => input.scrollWidth - input.clientWidth)).toBe(0);

  // A node that is held at the edge pans the network.
  const viewport = () => network.canvas.locator('.react-flow__viewport').getAttribute('style');
  const before = await viewport();
  await drag(editor.page, network.node('exportTiles').locator('.thumbnail'), await network.spot(0.01, 0.5), () =>
    expect.poll(viewport).not.toBe(before),
  );
});
