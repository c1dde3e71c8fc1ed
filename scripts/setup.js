// Installs the packages when they are missing or out of date, then builds. It needs nothing but Node and npm.
import { spawnSync } from 'node:child_process';
import { lstatSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './sources.js';

/** @param {string} path */
const changedAt = (path) => statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

const isStale = changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json');
// `npm ci` empties the folder behind a link, which other checkouts may be using.
const isLinked = lstatSync(join(root, 'node_modules'), { throwIfNoEntry: false })?.isSymbolicLink();

if (isStale && isLinked) {
  console.error(
    'node_modules is a link, so it is left alone. If a package is missing, install it where the link leads.',
  );
} else if (isStale) {
  console.error('Installing packages...');
  // The flags override those of an outer `npm install --global`, which also lands here.
  const install = 'npm ci --global=false --location=project --include=dev --ignore-scripts';
  const { status } = spawnSync(install, { cwd: root, shell: true, stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}
await import('./build.js');
