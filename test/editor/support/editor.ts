/**
 * Opens the built editor in Chromium, on an engine process of its own, with its own settings and cache.
 * All tests share one browser. A test fails if the page throws or logs an error.
 */
import { fork } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { superviseEngine } from '../../../engine/protocol/launch.ts';
import { packageRoot } from '../../../graph-runtime/packageRoot.ts';
import { scratchFolder } from '../../support/scratch.ts';
import { launchChromium } from './browser.ts';

let launched: ReturnType<typeof launchChromium> | undefined;
const windows = new Map();
// Vitest ends its worker with this signal, and Playwright removes the browser and its profile on exit.
process.once('SIGTERM', () => process.exit());

// The browser logs these itself while the engine is down, and the editor recovers from them.
const CONNECTION_NOISE = /WebSocket connection to|net::ERR_(CONNECTION|EMPTY_RESPONSE|INCOMPLETE)/;

async function startEngine(home, startFile) {
  const started = { process: undefined };
  const engine = await superviseEngine({
    startFile,
    onGiveUp: (reason) => console.error(reason),
    fork(launch) {
      const env = { ...process.env, ...launch, HOME: home, USERPROFILE: home, TALUS_HOME: join(home, '.talus') };
      started.process = fork(join(packageRoot, 'dist', 'engine', 'server.js'), { env, execArgv: [] });
      return started.process;
    },
  });
  onTestFinished(engine.stop);
  return { address: engine.address, killEngine: () => started.process.kill('SIGKILL') };
}

/** A window costs Chromium five times what a tab does. Each engine has its own port, so tabs share no storage. */
async function openWindow(locale) {
  launched ??= launchChromium();
  const context = await (await launched).newContext({ locale, permissions: ['clipboard-read', 'clipboard-write'] });
  // The window would close with its last tab.
  await context.newPage();
  return context;
}

async function openPage(address, { size = { width: 1280, height: 800 }, locale = 'en-GB', beforeLoad }) {
  if (!windows.has(locale)) windows.set(locale, await openWindow(locale));
  const page = await windows.get(locale).newPage();
  await page.setViewportSize(size);
  const errors = [];
  page.setDefaultTimeout(Number(process.env.TALUS_TEST_TIMEOUT ?? 60_000));
  page.on('pageerror', (error) => errors.push(error.stack ?? error.message));
  page.on('console', (message) => {
    if (message.type() === 'error' && !CONNECTION_NOISE.test(message.text())) errors.push(message.text());
  });
  onTestFinished(async ({ task }) => {
    if (task.result?.state === 'fail' && !page.isClosed()) {
      const name = task.name.replace(/\W+/g, '-');
      await page.screenshot({ path: join(packageRoot, 'test-results', `${name}.png`) }).catch(() => {});
    }
    await page.close();
    expect(errors).toEqual([]);
  });
  if (beforeLoad) await page.addInitScript(beforeLoad);
  await page.goto(address);
  await page.locator('.status-bar').waitFor();
  return page;
}

/**
 * Options: `graph` (a document, with or without `talus`) is written to `graph.talus` and opened; or `file` names one;
 * with neither, the editor starts as it does by itself. `files` are written beside the graph, by name. `folder` reuses
 * an earlier editor's folder and settings. `size` and `locale` go to the browser, and `beforeLoad` runs in the page.
 * `without` lists panels to leave closed: `['viewport']` spares a test the seconds that software WebGL takes.
 */
export async function openEditor(options = {}) {
  const { graph, without, files = {}, folder = scratchFolder() } = options;
  const file = graph ? join(folder, 'graph.talus') : options.file;
  if (graph) writeFileSync(file, JSON.stringify({ talus: 1, ...graph }));
  const settings = without && { '.talus/settings/settings.json': JSON.stringify({ hiddenPanels: without }) };
  for (const [name, content] of Object.entries({ ...settings, ...files })) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  const { address, killEngine } = await startEngine(folder, file);
  const page = await openPage(address, options);

  return {
    page,
    folder,
    file,
    killEngine,
    panel: (id) => page.locator(`[data-panel="${id}"]`),
    /** The document as it stands in the editor. */
    document: async () =>
      JSON.parse(await page.evaluate(() => JSON.stringify(window.talus.document.getState().document))),
    /** The current cook's reports, by node path. */
    reports: () => page.evaluate(() => window.talus.cook.getState().reports),
    /** Selects nodes, for tests of panels other than the network. */
    select: (...selection) => page.evaluate((names) => window.talus.document.setState({ selection: names }), selection),
    /** Runs a command by its title, through the palette. */
    async command(title) {
      await page.keyboard.press('ControlOrMeta+k');
      await page.getByRole('combobox', { name: 'Search commands' }).fill(title);
      await page.keyboard.press('Enter');
    },
    /** Saves with the keyboard, and gives the file's text. */
    async save() {
      await page.keyboard.press('ControlOrMeta+s');
      await page.waitForFunction(() => {
        const { document, saved } = window.talus.document.getState();
        return document === saved;
      });
      return readFileSync(await page.evaluate(() => window.talus.document.getState().file), 'utf8');
    },
  };
}
