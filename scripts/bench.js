// Runs the cases in bench/cases, or those named: `npm run bench -- noise erosion`.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { root } from './sources.js';

const known = readdirSync(join(root, 'bench', 'cases')).map((file) => file.replace(/\.ts$/, ''));
const wanted = process.argv.length > 2 ? process.argv.slice(2) : known;
const unknown = wanted.find((name) => !known.includes(name));
if (unknown) {
  console.error(`There is no case "${unknown}". Choose from: ${known.join(', ')}.`);
  process.exit(2);
}

await build({
  absWorkingDir: root,
  entryPoints: ['bench/main.ts', ...wanted.map((name) => `bench/cases/${name}.ts`)],
  outdir: 'dist/bench',
  outbase: 'bench',
  bundle: true,
  splitting: true,
  packages: 'external',
  platform: 'node',
  format: 'esm',
});
// A process for each case, so that none inherits another's heap or compiled code.
for (const name of wanted) {
  const { status } = spawnSync(process.execPath, [join(root, 'dist', 'bench', 'main.js'), name], { stdio: 'inherit' });
  if (status !== 0) process.exitCode = 1;
}
