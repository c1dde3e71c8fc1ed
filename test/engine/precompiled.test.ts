import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { packageRoot } from '../../graph-runtime/packageRoot.ts';

const folder = join(packageRoot, 'dist', 'engine');

test('V8 takes the precompiled engine, on the main thread and on a worker', () => {
  const tell = `import('${pathToFileURL(join(folder, 'precompiled.js'))}').then(({ script }) => console.log(script.cachedDataRejected))`;
  const program = `${tell}.then(() => new (require('node:worker_threads').Worker)(${JSON.stringify(tell)}, { eval: true }))`;
  const env = { ...process.env, NODE_OPTIONS: '', NO_COLOR: '1', FORCE_COLOR: undefined };
  expect(execFileSync(process.execPath, ['-e', program], { encoding: 'utf8', env })).toBe('false\nfalse\n');
});

test('every package that the engine loads on demand can be required, and hides no default export', () => {
  const names = [...readFileSync(join(folder, 'engine.cjs'), 'latin1').matchAll(/requirePackage\(\s*"([^"]+)"/g)];
  expect(names.length).toBeGreaterThan(10);
  const hiding = names.filter(([, name]) => {
    const loaded = createRequire(import.meta.url)(name);
    return loaded[Symbol.toStringTag] === 'Module' && 'default' in loaded;
  });
  expect(hiding.map(([, name]) => name)).toEqual([]);
});
