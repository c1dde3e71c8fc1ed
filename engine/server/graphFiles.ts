/** Reading and writing the user's graphs. */
import { createHash } from 'node:crypto';
import { readFile, stat } from 'node:fs/promises';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { writeAtomically } from '../../graph-runtime/cache/atomicFile.ts';
import { messageOf } from '../../graph-runtime/errors.ts';
import { packageRoot } from '../../graph-runtime/packageRoot.ts';
import type { GraphFile, Stamp } from '../protocol/files.ts';

const LARGEST_GRAPH_MIB = 64;

export const examplesFolder = join(packageRoot, 'examples');

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return !isAbsolute(way) && way.split(sep)[0] !== '..';
}

/** Turns a system error into a sentence that names the file. */
export async function explaining<Value>(action: string, path: string, work: () => Promise<Value>): Promise<Value> {
  try {
    return await work();
  } catch (error) {
    const cause = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1] ?? messageOf(error);
    throw new Error(`Cannot ${action} ${path}: ${cause}.`);
  }
}

async function readText(path: string): Promise<string> {
  const status = await stat(path);
  if (!status.isFile()) throw new Error('it is not a file');
  if (status.size > LARGEST_GRAPH_MIB * 2 ** 20) throw new Error(`a graph may have at most ${LARGEST_GRAPH_MIB} MiB`);
  return readFile(path, 'utf8');
}

const stampOf = (text: string): Stamp => createHash('sha256').update(text).digest('hex');

export const stampOnDisk = (path: string): Promise<Stamp | undefined> => readText(path).then(stampOf, () => undefined);

export async function readGraphFile(given: string): Promise<GraphFile> {
  const path = resolve(given);
  const text = await explaining('open', path, () => readText(path));
  return { path, folder: dirname(path), text, stamp: stampOf(text), shipped: isInside(examplesFolder, path) };
}

export async function writeGraphFile(path: string, text: string): Promise<Stamp> {
  if (isInside(examplesFolder, path)) throw new Error(`Cannot save ${path}: the examples are part of Talus.`);
  // A save replaces the file, which its own permissions would not stop.
  const before = await stat(path).catch(() => undefined);
  if (before && (before.mode & 0o222) === 0) throw new Error(`Cannot save ${path}: the file is read-only.`);
  writeAtomically(path, text);
  return stampOf(text);
}
