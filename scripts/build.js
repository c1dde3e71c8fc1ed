// Builds what is out of date into dist/. Name parts to build only those: `node scripts/build.js kernels engine`.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildEngine } from './buildEngine.js';
import { hashSources, root } from './sources.js';

const dist = join(root, 'dist');
const cookSources = ['graph-runtime', 'algorithms', 'formats', 'nodes', 'package-lock.json'];
const kernelFolders = ['algorithms/kernels/assembly', 'graph-runtime/spatial/assembly'];
const addOnFolder = 'integrations/blender/talus';

async function buildKernels() {
  const { main: compile } = await import('assemblyscript/asc');
  // Files in subfolders are libraries that the kernels import.
  const sources = kernelFolders.flatMap((folder) => readdirSync(folder).map((file) => [folder, file]));
  for (const [folder, file] of sources.filter(([, name]) => name.endsWith('.ts'))) {
    const outFile = join(dist, 'kernels', file.replace(/\.ts$/, '.wasm'));
    const flags = ['-O3', '--runtime', 'stub', '--enable', 'simd', '--noAssert', '--use', 'abort='];
    const { error, stderr } = await compile([`${folder}/${file}`, '--outFile', outFile, ...flags]);
    if (error) throw new Error(`${file}: ${stderr.toString()}`);
  }
}

async function buildTypes() {
  const flags = ['--project', 'scripts/tsconfig.types.json'];
  const { status } = spawnSync(process.execPath, ['node_modules/typescript/bin/tsc', ...flags], {
    stdio: ['ignore', 2, 2],
  });
  if (status !== 0) throw new Error('The library’s typings could not be built.');
}

/**
 * The page's content policy forbids making code from text, so an evaluation there could only fail, and in silence.
 * @type {import('vite').Plugin}
 */
const refuseEvaluation = {
  name: 'refuse-evaluation',
  generateBundle(_options, bundle) {
    const modules = Object.values(bundle).flatMap((file) =>
      file.type === 'chunk' ? Object.entries(file.modules) : [],
    );
    for (const [path, { code }] of modules) {
      if (path.includes('node_modules') || !/\b(new Function|eval)\(/.test(code ?? '')) continue;
      this.error(`The page can reach ${path}, which runs text as code. Ask the engine: cook.values or cook.evaluate.`);
    }
  },
};

async function buildRenderer() {
  const { build } = await import('vite');
  // A test runner sets this to `test`, which would bundle React's slow development build.
  process.env.NODE_ENV = 'production';
  const { default: react } = await import('@vitejs/plugin-react');
  await build({
    root: join(root, 'renderer'),
    configFile: false,
    // Relative, since the page is served under its token.
    base: './',
    plugins: [react(), refuseEvaluation],
    resolve: { alias: [{ find: /^.*\/memory\/startKernel\.ts$/, replacement: join(root, 'renderer/startKernel.ts') }] },
    logLevel: 'warn',
    build: {
      outDir: join(dist, 'renderer'),
      emptyOutDir: false,
      // The content policy allows no inlined font.
      assetsInlineLimit: 0,
      // The page comes from this machine, where size costs little.
      chunkSizeWarningLimit: 5000,
      reportCompressedSize: false,
      // A dependency's hint to the React compiler, which is not used here.
      rolldownOptions: { onwarn: (warning, warn) => warning.code === 'MODULE_LEVEL_DIRECTIVE' || warn(warning) },
    },
  });
}

async function buildElectron() {
  const { build } = await import('esbuild');
  /** @type {import('esbuild').BuildOptions} */
  const shared = { bundle: true, platform: 'node', external: ['electron'] };
  await build({ ...shared, entryPoints: ['electron/main.ts'], outfile: 'dist/electron/main.js', format: 'esm' });
  // A sandboxed preload script must be one CommonJS file.
  await build({ ...shared, entryPoints: ['electron/preload.ts'], outfile: 'dist/electron/preload.cjs', format: 'cjs' });
}

/** The add-on as Blender installs it: a zip with one folder. */
async function buildBlenderAddOn() {
  const { zipSync } = await import('fflate');
  const { version } = JSON.parse(readFileSync('package.json', 'utf8'));
  const numbers = version.split(/\D/, 3).join(', ');
  const files = readdirSync(addOnFolder)
    .filter((name) => /\.(py|toml)$/.test(name))
    .map((name) => {
      const text = readFileSync(join(addOnFolder, name), 'utf8')
        .replace('"version": (0, 0, 0)', `"version": (${numbers})`)
        .replace('\nversion = "0.0.0"', `\nversion = "${version}"`);
      return [`talus/${name}`, Buffer.from(text)];
    });
  const all = { ...Object.fromEntries(files), 'talus/LICENSE': readFileSync('LICENSE') };
  writeFileSync(join(dist, 'blender', 'talus-blender.zip'), zipSync(all));
}

/** @type {Record<string, { sources: string[], build: () => Promise<void> }>} */
const parts = {
  kernels: { sources: [...kernelFolders, 'package-lock.json'], build: buildKernels },
  engine: {
    sources: [...cookSources, 'engine', 'cli', 'package.json', 'scripts/buildEngine.js'],
    build: () => buildEngine(join(dist, 'engine'), hashSources(cookSources)),
  },
  types: { sources: ['graph-runtime', 'engine'], build: buildTypes },
  renderer: { sources: ['renderer', 'graph-runtime', 'engine/protocol', 'package-lock.json'], build: buildRenderer },
  electron: { sources: ['electron', 'engine/protocol'], build: buildElectron },
  blender: { sources: [addOnFolder, 'package.json'], build: buildBlenderAddOn },
};

process.chdir(root);
const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts);
for (const name of wanted) {
  const stampFile = join(dist, name, '.sources');
  const stamp = hashSources([...parts[name].sources, 'scripts/build.js']);
  if (existsSync(stampFile) && readFileSync(stampFile, 'utf8') === stamp) continue;
  console.error(`Building the ${name}...`);
  rmSync(join(dist, name), { recursive: true, force: true });
  mkdirSync(join(dist, name), { recursive: true });
  await parts[name].build();
  writeFileSync(stampFile, stamp);
}
