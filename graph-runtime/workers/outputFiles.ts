/** The files of one stage: each is written beside its place, and all move in together once the stage has succeeded. */
import { closeSync, mkdirSync, openSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { fileError, removeAbandoned, temporaryBeside } from '../cache/atomicFile.ts';
import { hashFile, streamingHasher } from '../cache/hash.ts';
import type { WriteContext } from '../node/stage.ts';
import type { WrittenFile } from './job.ts';

type Content = Parameters<WriteContext['writeFile']>[1];

const sweptFolders = new Set<string>();

function attempt<Result>(path: string, write: () => Result): Result {
  try {
    return write();
  } catch (error) {
    throw fileError('write', path, error);
  }
}

export class OutputFiles {
  private readonly out: string;
  private readonly temporaries: string[] = [];
  private readonly written: (WrittenFile & { readonly temporary: string })[] = [];

  constructor(out: string) {
    this.out = out;
  }

  async write(path: string, content: Content, checkCancelled: () => void): Promise<void> {
    const target = resolve(this.out, path);
    const temporary = temporaryBeside(target);
    const hasher = await streamingHasher();
    const file = attempt(target, () => {
      const folder = dirname(target);
      mkdirSync(folder, { recursive: true });
      if (!sweptFolders.has(folder)) removeAbandoned(folder);
      sweptFolders.add(folder);
      return openSync(temporary, 'w');
    });
    this.temporaries.push(temporary);
    let size = 0;
    try {
      for await (const part of typeof content === 'string' || content instanceof Uint8Array ? [content] : content) {
        checkCancelled();
        const bytes = typeof part === 'string' ? Buffer.from(part) : part;
        attempt(target, () => writeFileSync(file, bytes));
        hasher.update(bytes);
        size += bytes.length;
      }
    } finally {
      closeSync(file);
    }
    const hash = hasher.digest();
    const existing = statSync(target, { throwIfNoEntry: false });
    if (existing?.isDirectory()) throw fileError('write', target, { code: 'EISDIR' });
    const changed = existing?.size !== size || (await hashFile(target)) !== hash;
    this.written.push({ path, hash, changed, temporary });
  }

  commit(): WrittenFile[] {
    return this.written.map(({ temporary, ...file }) => {
      const target = resolve(this.out, file.path);
      if (file.changed) attempt(target, () => renameSync(temporary, target));
      return file;
    });
  }

  /** Removes whatever was not moved into place. */
  cleanUp(): void {
    for (const temporary of this.temporaries) rmSync(temporary, { force: true });
  }
}
