import { unwatchFile, watchFile } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import type { FileCalls, FileTransfers } from '../../protocol/files.ts';
import { listFolder, locate, rebasePath, storeFile } from '../folders.ts';
import { explaining, readGraphFile, stampOnDisk, writeGraphFile } from '../graphFiles.ts';
import type { Caller, Topic } from '../handlers.ts';
import { createQueue } from '../queue.ts';

// Polling sees a file that is replaced by renaming, and works on network drives; change events do neither well.
const WATCH_INTERVAL_MS = 500;

export function fileTopic(): Required<Topic<FileCalls, FileTransfers>> {
  const inTurn = createQueue();
  const stopWatching = new WeakMap<Caller, () => void>();

  function watch(caller: Caller, path: string): void {
    if (!stopWatching.has(caller)) caller.onClose(() => stopWatching.get(caller)?.());
    const look = () => inTurn(async () => caller.emit('file.seen', { path, stamp: await stampOnDisk(path) }));
    watchFile(path, { interval: WATCH_INTERVAL_MS, persistent: false }, look);
    stopWatching.set(caller, () => unwatchFile(path, look));
    look();
  }

  return {
    calls: {
      'file.read': ({ path }) => readGraphFile(path),
      'file.write': ({ path, text, expect }) =>
        inTurn(async () => {
          const found = expect === undefined ? undefined : await stampOnDisk(path);
          if (found !== undefined && found !== expect) return 'conflict';
          return { stamp: await writeGraphFile(path, text) };
        }),
      'file.watch'({ path }, caller) {
        stopWatching.get(caller)?.();
        if (path !== undefined) watch(caller, path);
      },
      'file.list': ({ folder }) => listFolder(folder),
      'file.locate': ({ folder, typed }) => locate(folder, typed),
      'file.makeFolder': ({ path }) => explaining('make', path, () => mkdir(path)),
      'file.rebase': ({ paths, from, to }) => paths.map((path) => rebasePath(path, from, to)),
    },
    transfers: {
      'file.store': ({ folder, name }, { body }) => storeFile(folder, name, body),
    },
  };
}
