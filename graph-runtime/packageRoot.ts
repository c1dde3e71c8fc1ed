import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

function findRoot(folder: string): string {
  if (existsSync(join(folder, 'bin', 'talus.js'))) return folder;
  if (dirname(folder) === folder) throw new Error('Talus cannot find its own folder.');
  return findRoot(dirname(folder));
}

/** The folder that holds `dist` and `examples`, whether this code runs from source, a bundle or an unpacked app. */
export const packageRoot = findRoot(dirname(fileURLToPath(import.meta.url)));
