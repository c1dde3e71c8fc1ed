/** A receipt says which files a key wrote. While they are intact the stage does not run, and nothing above it cooks. */
import { isAbsolute, relative, resolve, sep } from 'node:path';
import { hash } from '../cache/hash.ts';
import { inParallel } from '../concurrency.ts';
import type { WrittenFile } from '../workers/job.ts';
import type { CookContext, NodeContext } from './context.ts';
import { stampOf, statOf } from './inputFiles.ts';
import type { StageCall } from './stageCall.ts';

interface ReceiptLine {
  readonly path: string;
  readonly hash: string;
  readonly stamp: string;
}

export type Receipt = readonly ReceiptLine[];

export function stamped({ out }: CookContext, { path, hash }: Omit<ReceiptLine, 'stamp'>): ReceiptLine {
  const stats = statOf(resolve(out, path));
  return { path, hash, stamp: stats?.isFile() ? stampOf(stats) : '' };
}

export async function hashOfFile(cook: CookContext, path: string): Promise<string> {
  const { results } = await cook.store.chore({ kind: 'hashFile', path: resolve(cook.out, path) }, cook.cancellation);
  return results.hash as string;
}

/** The receipt with the files' present stamps, if they are all as it left them. */
export async function ifIntact(cook: CookContext, receipt: Receipt | undefined): Promise<Receipt | undefined> {
  if (!receipt) return undefined;
  const present = receipt.map((line) => stamped(cook, line));
  let intact = present.every(({ stamp }) => stamp !== '');
  const touched = receipt.filter((line, index) => line.stamp !== present[index].stamp);
  await inParallel(touched, cook.store.workers.size, async (line) => {
    if (intact && (await hashOfFile(cook, line.path)) !== line.hash) intact = false;
  });
  return intact ? present : undefined;
}

export function shownPath({ out }: CookContext, full: string): string {
  const within = relative(out, full);
  return within.split(sep)[0] === '..' || isAbsolute(within) ? full : within.split(sep).join('/');
}

/** Refuses a file that another node of this run writes. */
export function claimFile({ cook, log }: NodeContext, full: string, hash: string): void {
  const earlier = cook.writers.get(full);
  if (earlier)
    throw new Error(`${shownPath(cook, full)} is also written by "${earlier.node}". Give each file its own name.`);
  cook.writers.set(full, { node: log.path, hash });
}

/** A stage's files after its first, such as a manifest, may be shared with another node that gives the same bytes. */
export function reportFiles(node: NodeContext, files: readonly WrittenFile[]): void {
  const { cook } = node;
  for (const [index, file] of files.entries()) {
    const full = resolve(cook.out, file.path);
    if (index > 0 && cook.writers.get(full)?.hash === file.hash) continue;
    claimFile(node, full, file.hash);
    cook.reporter.files.push({ path: shownPath(cook, full), status: file.changed ? 'written' : 'unchanged' });
  }
}

const receiptKey = async (call: StageCall): Promise<string> => hash(`receipt${await call.key()}`);

/** The receipt of an earlier run, if its files are all as it left them. */
export async function intactReceipt(call: StageCall): Promise<Receipt | undefined> {
  const { cook } = call.node;
  return ifIntact(cook, cook.records.get<Receipt>(await receiptKey(call)));
}

export async function writeFiles(call: StageCall): Promise<{ ran: boolean; receipt: Receipt }> {
  const { node } = call;
  const { cook, log } = node;
  const earlier = await intactReceipt(call);
  let files: readonly WrittenFile[] = earlier?.map((line) => ({ ...line, changed: false })) ?? [];
  if (!earlier) {
    const result = await cook.store.runUncached(
      log,
      (pins, job) => call.prepare(pins, job, { out: cook.out }),
      cook.cancellation,
    );
    log.addNotes(result.notes);
    files = result.files ?? [];
  }
  const receipt = earlier ?? files.map((file) => stamped(cook, file));
  cook.records.set(await receiptKey(call), receipt);
  reportFiles(node, files);
  return { ran: !earlier, receipt };
}
