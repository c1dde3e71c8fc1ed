// Opens graphs in the editor, in Chromium, and saves a picture of each.
import { fork } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Command } from 'commander';
import { build } from 'esbuild';
import { root } from './sources.js';

const numbers = (/** @type {string} */ text) => text.split(/[x,]/).map(Number);

const command = new Command('node scripts/screenshots.js')
  .description('Saves a picture of each graph: by default a thumbnail of every example, in examples/thumbnails.')
  .argument('[graphs...]', 'names of examples, or paths of .talus files')
  .option('--out <path>', 'a folder, or a .png file for one graph')
  .option('--large', 'a picture of 1280 x 800')
  .option('--editor', 'the whole editor')
  .option('--size <WxH>', 'in pixels', numbers)
  .option('--node <name>', 'the node to select')
  .option('--camera <yaw,pitch,zoom>', 'degrees, and how many times nearer than the framed view', numbers)
  .option('--target <x,y,z>', 'the place to look at', numbers)
  .option(
    '--options <json>',
    'viewport options, such as {"sky":true,"sunHeight":12,"colourBy":{"name":"flow"}}',
    JSON.parse,
  )
  .option('--walk <x,y,z,east,up,south>', 'stands a walker at a place, facing along a direction', numbers)
  .option('--lights <right,up,...>', 'has the walker throw a light for each pair of angles', numbers)
  .option('--quality <name>', 'low, medium or high', 'high')
  .option('--theme <name>', 'dark or light', 'dark')
  .parse();
const flags = command.opts();

const SETTLED = '.viewport-picture[data-state=settled]';
const PICTURE_ONLY = `
  .viewport-panes { position: fixed !important; inset: 0; z-index: 1000 }
  .viewport-pane > :not(.viewport-picture), .viewport-brush, .toasts, .dv-sash { display: none !important }
  body :has(.viewport-panes) { transform: none !important; contain: none !important; will-change: auto !important }
  body * { visibility: hidden } .viewport-panes, .viewport-panes * { visibility: visible }`;

/** The launchers are TypeScript, which Node 20 does not run. */
async function loadLaunchers() {
  const outfile = join(root, 'dist', 'screenshots', 'launchers.js');
  const contents = `export * from './engine/protocol/launch.ts'; export * from './test/editor/support/browser.ts';`;
  await build({
    stdin: { contents, resolveDir: root },
    outfile,
    bundle: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
  });
  return import(pathToFileURL(outfile).href);
}

/** Runs in the page. @param {import('commander').OptionValues} wanted */
function arrange({ node, camera, target, options, editor }) {
  const { talus, talusViewport } = Object(window);
  const orbit = talusViewport.orbit.getState();
  const [yaw = orbit.yaw, pitch = orbit.pitch, zoom = 1] = camera ?? [];
  talusViewport.orbit.setState({ yaw, pitch, distance: orbit.distance / zoom, target: target ?? orbit.target });
  talusViewport.options.setState({ grid: Boolean(editor), ...Object(options) });
  if (node) talus.document.setState({ selection: [node] });
}

/** Runs in the page. @param {import('commander').OptionValues} wanted */
function stand({ walk: [x, y, z, east, up, south], lights = [] }) {
  const walk = Object(window).talusViewport.currentWalk();
  walk.goTo({ x, y, z }, { x: east, y: up, z: south });
  for (let light = 0; light < lights.length; light += 2) {
    walk.turn(lights[light], lights[light + 1]);
    walk.press('throw');
    walk.release('throw');
    walk.turn(-lights[light], -lights[light + 1]);
  }
}

/** Runs in the page. */
function hasLanded() {
  const { walker, lamps } = Object(window).talusViewport.walk.getState();
  return walker.grounded && lamps.every((/** @type {object} */ lamp) => !('flight' in lamp));
}

/** @param {import('playwright-core').Page} page @param {string} address @param {string} path */
async function photograph(page, address, path) {
  page.setDefaultTimeout(600_000);
  page.on('pageerror', (error) => console.error(error));
  page.on('console', (message) => message.type() === 'error' && console.error(message.text()));
  if (!flags.editor) {
    await page.addInitScript((css) => {
      const sheet = new CSSStyleSheet();
      sheet.replaceSync(css);
      document.adoptedStyleSheets = [sheet];
    }, PICTURE_ONLY);
  }
  await page.goto(address);
  // The camera is framed with the first picture, and it is a waste to finish that one.
  await page.locator(`${SETTLED}, .viewport-picture[data-showing]:not([data-showing=""])`).first().waitFor();
  await page.evaluate(arrange, flags);
  if (flags.walk) {
    await page.locator(SETTLED).first().hover();
    await page.keyboard.press('Shift+F');
    await page.evaluate(stand, flags);
    await page.waitForFunction(hasLanded);
  }
  await page.locator(SETTLED).first().waitFor();
  // The nodes' own pictures are made last, once the viewport rests.
  if (flags.editor) await page.waitForTimeout(15_000);
  for (const problem of await page.locator('.viewport-error').allTextContents()) {
    console.error(problem);
    process.exitCode = 1;
  }
  mkdirSync(dirname(path), { recursive: true });
  await page.screenshot({ path });
  console.log(path);
}

const examples = join(root, 'examples');
const names = command.args.length > 0 ? command.args : readdirSync(examples).filter((name) => name.endsWith('.talus'));
const files = names.map((name) =>
  existsSync(name) && name.endsWith('.talus') ? resolve(name) : join(examples, `${basename(name, '.talus')}.talus`),
);
for (const file of files) if (!existsSync(file)) command.error(`There is no graph ${file}.`);
const isThumbnail = !flags.large && !flags.editor && !flags.size;
if (!isThumbnail && !flags.out) command.error('Say where the picture goes, with --out.');
const [width, height] = flags.size ?? (flags.editor ? [1600, 1000] : flags.large ? [1280, 800] : [480, 300]);

const { superviseEngine, launchChromium } = await loadLaunchers();
const browser = await launchChromium();
try {
  for (const startFile of files) {
    const home = mkdtempSync(join(tmpdir(), 'talus-screenshot-'));
    mkdirSync(join(home, 'settings'));
    writeFileSync(
      join(home, 'settings', 'settings.json'),
      JSON.stringify({ viewportQuality: flags.quality, viewportDrafts: false, theme: flags.theme }),
    );
    const engine = await superviseEngine({
      startFile,
      onGiveUp: console.error,
      fork: (/** @type {Record<string, string>} */ launch) =>
        fork(join(root, 'dist', 'engine', 'server.js'), { env: { ...process.env, ...launch, TALUS_HOME: home } }),
    });
    const page = await browser.newPage({ viewport: { width, height } });
    const out = flags.out ?? join(examples, 'thumbnails');
    try {
      await photograph(
        page,
        engine.address,
        out.endsWith('.png') ? out : join(out, `${basename(startFile, '.talus')}.png`),
      );
    } finally {
      await page.close();
      await engine.stop();
      rmSync(home, { recursive: true, force: true, maxRetries: 5 });
    }
  }
} finally {
  await browser.close();
}
