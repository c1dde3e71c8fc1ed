import { readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { writeAtomically } from '../../../graph-runtime/cache/atomicFile.ts';
import { isRecord, type Json } from '../../../graph-runtime/document/types.ts';
import { packageRoot } from '../../../graph-runtime/packageRoot.ts';
import type { SessionCalls } from '../../protocol/session.ts';
import { listExamples } from '../examples.ts';
import type { Topic } from '../handlers.ts';
import { createQueue } from '../queue.ts';
import type { ServerOptions } from '../startServer.ts';

/** Settings are only conveniences, so a missing or damaged file means the defaults. */
async function readSettings(file: string): Promise<Readonly<Record<string, Json>>> {
  try {
    const settings = JSON.parse(await readFile(file, 'utf8'));
    return isRecord(settings) ? settings : {};
  } catch {
    return {};
  }
}

export function sessionTopic({ runtime, settingsFolder, startFile }: ServerOptions): Topic<SessionCalls> {
  const file = join(settingsFolder, 'settings.json');
  const inTurn = createQueue();
  return {
    calls: {
      'session.examples': listExamples,
      'session.greet': async () => ({
        version: JSON.parse(await readFile(join(packageRoot, 'package.json'), 'utf8')).version,
        types: runtime.registry.types,
        threads: runtime.threads,
        home: homedir(),
        startFile,
        settings: await inTurn(() => readSettings(file)),
      }),
      'session.remember': ({ name, value }) =>
        inTurn(async () => {
          const settings = { ...(await readSettings(file)), [name]: value };
          writeAtomically(file, JSON.stringify(settings), { durable: false });
        }),
    },
  };
}
