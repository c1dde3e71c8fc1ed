/** A receipt says which files a key wrote. While they are intact the stage does not run, and nothing above it cooks. */
import { isAbsolute, relative, resolve, sep } from 'node:path';
import { hash } from '../cache/hash.ts';
import { allInOrder } from '../concurrency.ts';
import type { WrittenFile } from '../workers/job.ts';
import type { CookContext, NodeContext } from './context.ts';
import { stampOf, statOf } from './inputFiles.ts';
import type { StageCall } from './stageCall.ts';

interface ReceiptLine {
  readonly path: string;
  readonly hash: string;
  readonly stamp: string;
}

function stamped({ out }: CookContext, { path, hash }: Omit<ReceiptLine, 'stamp'>): ReceiptLine {
  const stats = statOf(resolve(out, path));
  return { path, hash, stamp: stats?.isFile() ? stampOf(stats) : '' };
}

async function isIntact(cook: CookContext, line: ReceiptLine): Promise<boolean> {
  const { stamp } = stamped(cook, line);
  if (stamp === '' || stamp === line.stamp) return stamp !== '';
  const { results } = await cook.store.chore(
    { kind: 'hashFile', path: resolve(cook.out, line.path) },
    cook.cancellation,
  );
  return results.hash === line.hash;
}

/** A stage's files after its first, such as a manifest, may be shared with another node that gives the same bytes. */
function reportFile({ cook, log }: NodeContext, file: WrittenFile, shareable: boolean): void {
  const full = resolve(cook.out, file.path);
  const within = relative(cook.out, full);
  const path = within.split(sep)[0] === '..' || isAbsolute(within) ? full : within.split(sep).join('/');
  const earlier = cook.writers.get(full);
  if (shareable && earlier?.hash === file.hash) return;
  if (earlier) throw new Error(`${path} is also written by "${earlier.node}". Give each file its own name.`);
  cook.writers.set(full, { node: log.path, hash: file.hash });
  cook.reporter.files.push({ path, status: file.changed ? 'written' : 'unchanged' });
}

export async function writeFiles(call: StageCall): Promise<boolean> {
  const { node } = call;
  const { cook, log } = node;
  const key = hash(`receipt${await call.key()}`);
  const receipt = cook.records.get<ReceiptLine[]>(key);
  const intact = receipt && (await allInOrder(receipt.map((line) => isIntact(cook, line)))).every(Boolean);
  let files = receipt?.map((line) => ({ ...line, changed: false })) as {
    path: string;
    hash: string;
    changed: boolean;
  }[];
  if (!intact) {
    const result = await cook.store.runUncached(
      log,
      (pins, job) => call.prepare(pins, job, { out: cook.out }),
      cook.cancellation,
    );
    log.addNotes(result.notes);
    files = [...(result.files ?? [])];
  }
  cook.records.set(
    key,
    files.map((file) => stamped(cook, file)),
  );
  for (const [index, file] of files.entries()) reportFile(node, file, index > 0);
  return !intact;
}
