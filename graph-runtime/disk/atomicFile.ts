/** A file is written beside its place and then renamed, so that a reader sees all of it or none. */
import {
  accessSync,
  chmodSync,
  chownSync,
  closeSync,
  constants,
  fsyncSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { hostname } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { threadId } from 'node:worker_threads';
import { messageOf } from '../errors.ts';

const MOST_LINKS = 40;
/** Windows refuses to replace a file while an importer or a virus scanner has it open. */
const BUSY_CODES = ['EPERM', 'EACCES', 'EBUSY'];
const BUSY_WAITS_MS = [10, 20, 40, 80, 160, 320, 640, 1280, 2560];

export const machine = hostname().replace(/\W/g, '');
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
  EBUSY: 'another program has it open',
  ELOOP: 'its links go round in a loop',
  ENAMETOOLONG: 'its name is too long',
};

export function fileError(verb: 'read' | 'write', path: string, error: unknown): Error {
  const cause = CAUSES[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error);
  return new Error(`Cannot ${verb} ${path}: ${cause.replace(/[^.?]$/, '$&.')}`);
}

/** Where a path leads once every link is followed, whether or not anything is there yet. */
export function realPathOf(path: string, realFolderOf = (folder: string): string => realPathOf(folder)): string {
  let place = resolve(path);
  for (let links = 0; links < MOST_LINKS && dirname(place) !== place; links++) {
    try {
      const stats = lstatSync(place, { throwIfNoEntry: false });
      if (stats?.isDirectory()) return realpathSync.native(place);
      const folder = realFolderOf(dirname(place));
      if (!stats?.isSymbolicLink()) return join(folder, basename(place));
      place = resolve(folder, readlinkSync(place));
    } catch {
      // Writing there will say what is wrong.
      break;
    }
  }
  return place;
}

/** Throws unless there is no file, or one that its permissions let us replace. Renaming over it would ignore them. */
export function assertReplaceable(path: string): void {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) return;
  if (!stats.isFile()) throw stats.isDirectory() ? { code: 'EISDIR' } : new Error('it is not an ordinary file');
  if ((stats.mode & 0o222) === 0) throw new Error('it is read-only. Make it writable, or check it out');
  accessSync(path, constants.W_OK);
}

/** Gives a new file the mode and the group of the one that it will replace. */
export function inheritPermissions(temporary: string, replaced: string): void {
  const stats = statSync(replaced, { throwIfNoEntry: false });
  if (!stats) return;
  try {
    chmodSync(temporary, stats.mode);
    chownSync(temporary, process.getuid?.() === 0 ? stats.uid : -1, stats.gid);
  } catch {
    // Some disks have no permissions, and only a member may give a file to a group.
  }
}

/** Tries a rename or a removal again for a few seconds, on Windows. */
export function onceFree(change: () => void, platform = process.platform): void {
  for (const wait of platform === 'win32' ? BUSY_WAITS_MS : []) {
    try {
      change();
      return;
    } catch (error) {
      if (!BUSY_CODES.includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, wait);
    }
  }
  change();
}

/** Does something to a file, and words its failure for the user. */
export function writing<Result>(path: string, write: () => Result): Result {
  try {
    return write();
  } catch (error) {
    throw fileError('write', path, error);
  }
}

type Part = Uint8Array | string;

function writeParts(path: string, parts: readonly Part[], durable: boolean): void {
  const file = openSync(path, 'w');
  try {
    for (const part of parts) writeFileSync(file, part);
    if (durable) fsyncSync(file);
  } finally {
    closeSync(file);
  }
}

/** `durable` waits for the disk, which users' work deserves and a checksummed cache entry does not need. */
export function writeAtomically(path: string, content: Part | readonly Part[], { durable = true } = {}): void {
  writing(path, () => {
    const existing = lstatSync(path, { throwIfNoEntry: false });
    const target = existing?.isSymbolicLink() ? realPathOf(path) : path;
    if (existing) assertReplaceable(target);
    mkdirSync(dirname(target), { recursive: true });
    const temporary = temporaryBeside(target);
    try {
      writeParts(temporary, [content].flat(), durable);
      if (existing) inheritPermissions(temporary, target);
      onceFree(() => renameSync(temporary, target));
    } catch (error) {
      rmSync(temporary, { force: true });
      throw error;
    }
  });
}
