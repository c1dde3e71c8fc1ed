/** What `talus open` needs to know before there is a server. */
import { join } from 'node:path';
import { parseDocument } from '../../graph-runtime/document/parse.ts';
import { packageRoot } from '../../graph-runtime/packageRoot.ts';
import { readGraphFile } from './graphFiles.ts';

export const installation = { root: packageRoot, serverScript: join(packageRoot, 'dist', 'engine', 'server.js') };

/** Gives the file's absolute path, or throws if the editor could not open it. */
export async function checkGraphFile(file: string): Promise<string> {
  const { path, text } = await readGraphFile(file);
  parseDocument(text, file);
  return path;
}
