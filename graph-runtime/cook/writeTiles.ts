/**
 * Writes a set of tiles so that its manifest vouches for it: the manifest holds the recipe that every tile was made
 * by. One with another recipe goes before the first tile changes, and the new one is written by whichever run finds
 * all the tiles complete.
 */
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { fileError, removeAbandoned, writeAtomically } from '../cache/atomicFile.ts';
import { hashJson } from '../cache/hash.ts';
import { Cancelled } from '../errors.ts';
import type { TileSet } from '../node/writer.ts';
import type { NodeContext, TileSetOutcome } from './context.ts';
import { type CallInputs, StageCall } from './stageCall.ts';
import { TileLedger } from './tileLedger.ts';
import { shareOf, workThrough } from './workItems.ts';
import { claimFile, ifIntact, intactReceipt, type Receipt, reportFiles, shownPath, writeFiles } from './writeFiles.ts';

function holds(path: string, text: string): boolean {
  try {
    return readFileSync(path, 'utf8') === text;
  } catch {
    return false;
  }
}

function remove(path: string): void {
  try {
    if (existsSync(path)) rmSync(path, { force: true });
  } catch (error) {
    throw fileError('write', path, error);
  }
}

function callOf(node: NodeContext, tiles: TileSet, tile: number): StageCall {
  const { stage, inputs, args } = tiles.jobOf(tile);
  return new StageCall(node, stage, inputs as CallInputs, args);
}

function fromLedger({ cook }: NodeContext, ledger: TileLedger, tile: number): Promise<Receipt | undefined> {
  return ifIntact(cook, ledger.get(tile));
}

/** Looks from the far end, where a gap is likeliest, and at files only once no tile is plainly missing. */
async function areComplete(node: NodeContext, tiles: TileSet, ledger: TileLedger, some: number[]): Promise<boolean> {
  const inCache = async (tile: number) => (await intactReceipt(callOf(node, tiles, tile))) !== undefined;
  const listed: number[] = [];
  for (const tile of some.toReversed()) {
    if (ledger.get(tile)) listed.push(tile);
    else if (!(await inCache(tile))) return false;
  }
  for (const tile of listed) if (!(await fromLedger(node, ledger, tile)) && !(await inCache(tile))) return false;
  return true;
}

export async function writeTiles(node: NodeContext, tiles: TileSet, upstream: string): Promise<void> {
  const { cook, log } = node;
  const manifest = resolve(cook.out, tiles.manifest.path);
  const recipe = hashJson([cook.build, upstream, tiles.manifest.text('')]);
  const text = tiles.manifest.text(recipe);
  const ledger = new TileLedger(dirname(manifest), recipe);
  const all = Array.from({ length: tiles.columns * tiles.rows }, (_, tile) => tile);
  const ours = shareOf(tiles.wanted, cook.options.shard).sort(
    (first, second) => tiles.rank(first) - tiles.rank(second),
  );
  const alone = ours.length === all.length;
  claimFile(node, manifest, recipe);
  const stood = holds(manifest, text);
  if (!stood) remove(manifest);

  // With no disk cache, the ledger is also what lets a killed run resume.
  const cached = cook.store.disk !== undefined;
  async function writeTile(tile: number): Promise<boolean> {
    const done = cached ? undefined : await fromLedger(node, ledger, tile);
    if (done) {
      reportFiles(
        node,
        done.map((line) => ({ ...line, changed: false })),
      );
      return false;
    }
    const { ran, receipt } = await writeFiles(callOf(node, tiles, tile)).catch(async (error: unknown) => {
      if (!(error instanceof Cancelled)) await tiles.onFailure?.(tile);
      throw error;
    });
    if (alone ? !cached : !holds(manifest, text)) ledger.set(tile, receipt);
    return ran;
  }
  try {
    await workThrough(node, tiles, ours, writeTile);
  } catch (error) {
    if (!(error instanceof Cancelled)) remove(manifest);
    throw error;
  }

  async function finish(): Promise<TileSetOutcome['finished']> {
    const done = new Set(ours);
    const others = all.filter((tile) => !done.has(tile));
    const complete = holds(manifest, text) || (await areComplete(node, tiles, ledger, others));
    // Another shard may have finished, and cleared the ledger, while this one looked.
    const changed = !holds(manifest, text);
    if (changed && !complete) return 'not yet';
    if (changed) writeAtomically(manifest, text);
    cook.reporter.files.push({ path: shownPath(cook, manifest), status: changed ? 'written' : 'unchanged' });
    const folders = new Set([manifest, ...tiles.filesOf(0)].map((file) => dirname(resolve(cook.out, file))));
    for (const folder of folders) if (existsSync(folder)) removeAbandoned(folder);
    const cleared = ledger.remove();
    const { index = 1, count = 1 } = cook.options.shard ?? {};
    return count === 1 || (stood ? index === 1 : cleared) ? 'here' : 'elsewhere';
  }
  const finished = await finish();
  if (finished === 'not yet') log.info.set('manifest', 'waits for the other tiles');
  const files = (): string[] => all.flatMap((tile) => tiles.filesOf(tile).map((file) => resolve(cook.out, file)));
  cook.tileSets.push({ node: log.path, manifest, finished, recipe, files });
}
