// Bundles the engine into one script, compiles it ahead (see engine/precompiled.ts), and writes a module for each entry.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { root } from './sources.js';

const programs = { cli: 'cli/start.ts', worker: 'engine/worker.ts', server: 'engine/server/main.ts' };
const libraries = {
  library: 'engine/api/library.ts',
  drawPicture: 'engine/batch/drawPicture.ts',
  drawDemonstration: 'engine/guide/drawDemonstration.ts',
};

const BUNDLED = [
  // Every run needs these.
  ...['zod', '@exodus/bytes', 'hash-wasm', 'comlink', 'commander', 'jsonc-parser', 'fastest-levenshtein', 'earcut'],
  // `require` would hide these modules' default exports.
  ...['delaunator', 'robust-predicates', 'delatin'],
  // Users do not install it, and only its reader of EXR is taken.
  'three',
];

/**
 * Other packages load when a module that needs them starts. An `import` statement would load them all at once.
 * @type {import('esbuild').Plugin}
 */
const packagesOnDemand = {
  name: 'on-demand',
  setup(plugin) {
    plugin.onResolve({ filter: /^[^./]/ }, ({ path, kind }) => {
      if (BUNDLED.some((name) => `${path}/`.startsWith(`${name}/`))) return undefined;
      return kind === 'dynamic-import' ? { path, external: true } : { path, namespace: 'package' };
    });
    plugin.onLoad({ filter: /./, namespace: 'package' }, ({ path }) => ({
      contents: `module.exports = requirePackage('${path}');`,
    }));
  },
};

/** @type {import('esbuild').BuildOptions} */
const forNode = { bundle: true, platform: 'node', format: 'esm', target: 'node20', absWorkingDir: root };

/** @param {string} cookHash */
async function bundledScript(cookHash) {
  const starters = Object.entries({ ...programs, ...libraries }).map(
    ([name, path]) => `entries.${name} = () => import('./${path}');`,
  );
  const { outputFiles = [] } = await build({
    ...forNode,
    stdin: { contents: starters.join('\n'), resolveDir: root },
    plugins: [packagesOnDemand],
    mainFields: ['module', 'main'],
    define: { 'process.env.TALUS_BUILD': JSON.stringify(cookHash), 'import.meta.url': 'scriptAddress' },
    // Names stay, for profiles and stack traces.
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 200,
    write: false,
  });
  const body = outputFiles[0].text
    // A precompiled script cannot import by itself.
    .replace(/\bimport\(/g, 'importModule(')
    // Such characters are left only in comments and patterns. Without them the text takes a byte a character.
    .replace(/[^\0-\x7f]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
  return `(function (entries, requirePackage, importModule, scriptAddress) { 'use strict';\n${body}})`;
}

/** @param {string} folder @param {string} cookHash A hash of the code that cooks. */
export async function buildEngine(folder, cookHash) {
  writeFileSync(join(folder, 'engine.cjs'), await bundledScript(cookHash));
  const loader = join(folder, 'precompiled.js');
  await build({ ...forNode, entryPoints: ['engine/precompiled.ts'], outfile: loader });

  /** @type {typeof import('../engine/precompiled.ts')} */
  const { entries, saveCode } = await import(pathToFileURL(loader).href);
  /** @param {string} name @param {string} code */
  const writeEntry = (name, code) =>
    writeFileSync(join(folder, `${name}.js`), `import { entries } from './precompiled.js';\n${code}\n`);
  for (const name of Object.keys(programs)) writeEntry(name, `await entries.${name}();`);
  for (const name of Object.keys(libraries)) {
    const names = Object.keys(await entries[name]());
    const [taken, given] = [names.map((each) => `${each}: _${each}`), names.map((each) => `_${each} as ${each}`)];
    writeEntry(name, `const { ${taken} } = await entries.${name}();\nexport { ${given} };`);
  }
  saveCode();
}
