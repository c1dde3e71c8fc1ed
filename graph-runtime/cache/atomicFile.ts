/** A file is written beside its place and then renamed, so that a reader sees all of it or none. */
import { mkdirSync, readdirSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { dirname, join } from 'node:path';
import { threadId } from 'node:worker_threads';
import { messageOf } from '../errors.ts';

const machine = hostname().replace(/\W/g, '');
let temporaries = 0;

export function temporaryBeside(path: string): string {
  return join(dirname(path), `.talus-${machine}-${process.pid}-${threadId}_${temporaries++}.tmp`);
}

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** Removes what a killed process on this machine left half written. */
export function removeAbandoned(folder: string): void {
  for (const name of readdirSync(folder)) {
    const [, owner, pid] = /^\.talus-(\w*)-(\d+)-\w+\.tmp$/.exec(name) ?? [];
    if (owner === machine && !isRunning(Number(pid))) rmSync(join(folder, name), { force: true });
  }
}

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: 'it does not exist',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  EISDIR: 'it is a folder',
  ENOTDIR: 'part of its path is not a folder',
  EEXIST: 'part of its path is not a folder',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'it is larger than this disk allows',
  EROFS: 'the disk is read-only',
  ENAMETOOLONG: 'its name is too long',
};

export function fileError(verb: 'read' | 'write', path: string, error: unknown): Error {
  const cause = CAUSES[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error);
  return new Error(`Cannot ${verb} ${path}: ${cause}.`);
}

/** `durable` waits for the disk, which users' work deserves and a checksummed cache entry does not need. */
export function writeAtomically(path: string, content: Uint8Array | string, { durable = true } = {}): void {
  let temporary: string | undefined;
  try {
    const existing = statSync(path, { throwIfNoEntry: false });
    // Through a link, not over it.
    const target = existing ? realpathSync(path) : path;
    mkdirSync(dirname(target), { recursive: true });
    temporary = temporaryBeside(target);
    writeFileSync(temporary, content, { flush: durable, mode: existing?.mode });
    renameSync(temporary, target);
  } catch (error) {
    if (temporary) rmSync(temporary, { force: true });
    throw fileError('write', path, error);
  }
}
