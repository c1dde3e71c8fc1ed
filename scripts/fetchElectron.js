// Fetches Electron's binary, once. If that fails, `talus open` says so and uses the browser.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './sources.js';

const LONGEST_WAIT_MS = 180_000;
const folder = join(root, 'node_modules', 'electron');
const hasDisplay = process.platform !== 'linux' || process.env.DISPLAY || process.env.WAYLAND_DISPLAY;

if (hasDisplay && !process.env.ELECTRON_OVERRIDE_DIST_PATH && !existsSync(join(folder, 'path.txt'))) {
  console.error('Fetching Electron...');
  spawnSync(process.execPath, [join(folder, 'install.js')], { stdio: 'ignore', timeout: LONGEST_WAIT_MS });
}
