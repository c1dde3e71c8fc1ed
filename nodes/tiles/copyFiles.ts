import { createReadStream, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';
import { defineNode } from '../../graph-runtime/node/defineNode.ts';
import { param } from '../../graph-runtime/node/param.ts';
import { writeStage } from '../../graph-runtime/node/stage.ts';
import { pickNames } from '../attribute/namePattern.ts';
import { awaitUpstream, locate, step, stepStages } from './publish/steps.ts';

interface Copy {
  readonly from: string;
  readonly to: string;
  /** Brings the source's state into the key. */
  readonly stamp: string;
}

const copy = writeStage('copyFiles.copy', async (_inputs: object, copies: readonly Copy[], context) => {
  for (const { from, to } of copies) await context.writeFile(to, readInParts(from));
});

/** Opens the file only once it is read, so that a target which cannot be written leaves nothing open. */
async function* readInParts(path: string): AsyncIterable<Uint8Array> {
  yield* createReadStream(path, { highWaterMark: 2 ** 20 });
}

const isWithin = (path: string, folder: string): boolean => path.startsWith(join(folder, sep));
const isManifest = (path: string): boolean => /^map\.json$|\.manifest\.json$/.test(basename(path));

/** Hidden files, and links to folders, are left out. */
function filesUnder(folder: string): string[] {
  const visible = readdirSync(folder, { withFileTypes: true }).filter(({ name }) => !name.startsWith('.'));
  return visible.flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return filesUnder(path);
    return statSync(path, { throwIfNoEntry: false })?.isFile() ? [path] : [];
  });
}

function sourcesAt(path: string, target: string): { base: string; files: readonly string[] } {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new Error(`Cannot copy ${path}: it does not exist.`);
  if (!stats.isDirectory()) return { base: dirname(path), files: [path] };
  return { base: path, files: filesUnder(path).filter((file) => !(isWithin(target, path) && isWithin(file, target))) };
}

function sourcesAmong(files: readonly string[]): { base: string; files: readonly string[] } {
  if (files.length === 0) throw new Error('Nothing upstream writes files. Connect an export, or set `from`.');
  let base = dirname(files[0]);
  while (base !== dirname(base) && !files.every((file) => isWithin(file, base))) base = dirname(base);
  return { base, files };
}

export const copyFiles = defineNode({
  type: 'copyFiles',
  summary: 'Copies the exported files to where they are published, once they have all been written.',
  help: 'It runs only on export and with your consent. The copies appear together, manifests last, and one that is the same already is left untouched. A path may start from a root, as in `$ART/terrain`, which is set in the environment or in `roots.json` in the settings folder.',
  keywords: ['publish', 'deploy', 'install', 'sync', 'root', 'pipeline'],
  ...step,
  params: {
    to: param.outputFile({
      extensions: [],
      folder: true,
      help: 'The folder to copy into, from the output folder or a root.',
    }),
    from: param.optional(
      param.outputFile({
        default: 'tiles',
        extensions: [],
        folder: true,
        help: 'A file or folder to copy, such as what a command made. Unset, it is all that the exports upstream wrote.',
      }),
    ),
    pattern: param.text({
      default: '*',
      help: 'Which of the files to copy, by their paths: for example `*.raw map.json` or `* ^normals/*`.',
    }),
  },
  stages: [copy, ...stepStages],
  claims: ({ to }) => [to],
  async write(_inputs, { from, to, pattern }, writer) {
    const upstream = await awaitUpstream(writer);
    if (!upstream) return;
    if (to === '') throw new Error('Name the folder to copy into in `to`.');
    const target = locate(to, writer.out, writer);
    const { base, files } =
      from === null ? sourcesAmong(upstream.files) : sourcesAt(locate(from, writer.out, writer), target);
    if (base === target) throw new Error(`The files are in ${target} already. Choose another folder in \`to\`.`);
    const names = pickNames(
      pattern,
      files.map((file) => relative(base, file).replaceAll(sep, '/')).sort(),
      writer.warn,
    );
    if (names.length === 0) throw new Error(`No file in ${base} matches "${pattern}".`);
    const copies = [...names.filter((name) => !isManifest(name)), ...names.filter(isManifest)].map((name) => {
      const { size, mtimeMs, ctimeMs } = statSync(join(base, name));
      return { from: join(base, name), to: join(target, name), stamp: `${size}:${mtimeMs}:${ctimeMs}` };
    });
    await writer.write(copy, {}, copies);
  },
});
