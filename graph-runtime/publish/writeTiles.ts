/**
 * Writes a set of tiles so that its manifest vouches for it: the manifest holds the recipe that every tile was made
 * by. One with another recipe goes before the first tile changes, and the new one is written by whichever run finds
 * all the tiles complete.
 */

import { inParallel } from '../concurrency.ts';
import { resolveOutput } from '../disk/paths.ts';
import { Cancelled } from '../errors.ts';
import { hashJson } from '../keys/hash.ts';
import type { TileSet } from '../node/writer.ts';
import type { WriterContext } from './context.ts';
import type { TileSetOutcome } from './publication.ts';
import { ifIntact, intactReceipt } from './receipts.ts';
import { holdingSet, type SetFolder } from './setFolder.ts';
import { TileLedger } from './tileLedger.ts';
import { shareOf, workThrough } from './workItems.ts';
import { callOf, discard, reportFile, withStagedFiles, writeFiles } from './writeFiles.ts';

const everyTile = ({ columns, rows }: TileSet): number[] => Array.from({ length: columns * rows }, (_, tile) => tile);

const pathsOf = ({ cook }: WriterContext, tiles: TileSet, tile: number): string[] =>
  tiles.filesOf(tile).map((file) => resolveOutput(cook.out, file));

/** Looks from the far end, where a gap is likeliest, and at files only once no tile is plainly missing. */
async function areComplete(node: WriterContext, tiles: TileSet, ledger: TileLedger, some: number[]): Promise<boolean> {
  const inCache = async (tile: number) => (await intactReceipt(callOf(node, tiles.jobOf(tile)))) !== undefined;
  const listed: number[] = [];
  for (const tile of some.toReversed()) {
    if (ledger.get(tile)) listed.push(tile);
    else if (!(await inCache(tile))) return false;
  }
  for (const tile of listed) if (!(await ifIntact(node.cook, ledger.get(tile))) && !(await inCache(tile))) return false;
  return true;
}

/** Files that no manifest lists, as after one was deleted, join the set only if they are what it would write. */
async function adoptStrangers(node: WriterContext, tiles: TileSet, folder: SetFolder): Promise<void> {
  const strangers = folder.strangers();
  if (strangers.size === 0) return;
  const doubtful = everyTile(tiles).filter((tile) => pathsOf(node, tiles, tile).some((file) => strangers.has(file)));
  await inParallel(doubtful, node.cook.store.workers.size + 1, async (tile) => {
    const call = callOf(node, tiles.jobOf(tile));
    if (await intactReceipt(call)) return;
    await withStagedFiles(call, (files) => {
      const changing = files.filter(({ temporary }) => temporary);
      folder.refuseStrangers(changing, strangers);
      discard(files);
    });
  });
}

async function writeInto(folder: SetFolder, node: WriterContext, tiles: TileSet, recipe: string): Promise<void> {
  const { cook, log } = node;
  const { shard } = cook.options;
  const ledger = new TileLedger(folder.progressFolder, recipe);
  const all = everyTile(tiles);
  const rank = tiles.rankWithin(cook.streaming.whole);
  const ours = shareOf(tiles.wanted, shard).sort((first, second) => rank(first) - rank(second));
  const alone = ours.length === all.length;
  await adoptStrangers(node, tiles, folder);
  const stood = folder.stands();
  if (!stood) folder.withdraw();
  // The first tile reports a failure.
  if (!stood && ours.includes(0) && !ledger.get(0)) tiles.cookExtras?.()?.catch(() => undefined);

  // With no disk cache, the ledger is also what lets a killed run resume.
  const cached = cook.store.disk !== undefined;
  async function writeTile(tile: number): Promise<boolean> {
    const done = cached ? undefined : await ifIntact(cook, ledger.get(tile));
    if (done) {
      for (const { path, hash } of done) reportFile(node, path, hash, false);
      return false;
    }
    const writing = writeFiles(node, callOf(node, tiles.jobOf(tile)), folder.lock.assertHeld);
    const { ran, receipt } = await writing.catch(async (error: unknown) => {
      if (!(error instanceof Cancelled)) await tiles.onFailure?.(tile);
      throw error;
    });
    if (!(alone && cached) && !folder.stands()) ledger.set(tile, receipt);
    return ran;
  }
  try {
    await workThrough(node, tiles, ours, writeTile);
  } catch (error) {
    if (!(error instanceof Cancelled) && folder.stands()) folder.withdraw();
    throw error;
  }

  async function finish(): Promise<TileSetOutcome['finished']> {
    const done = new Set(ours);
    const others = all.filter((tile) => !done.has(tile));
    const complete = folder.stands() || (await areComplete(node, tiles, ledger, others));
    // Another shard may have finished, and cleared the ledger, while this one looked.
    if (!complete && !folder.stands()) return 'not yet';
    reportFile(node, folder.manifestPath, recipe, folder.complete());
    const cleared = folder.clearProgress();
    const { index = 1, count = 1 } = shard ?? {};
    return count === 1 || (stood ? index === 1 : cleared) ? 'here' : 'elsewhere';
  }
  const finished = await finish();
  if (finished === 'not yet') log.info.set('manifest', 'waits for the other tiles');
  const files = (): string[] => all.flatMap((tile) => pathsOf(node, tiles, tile));
  cook.publication.tileSets.push({ node: log.path, manifest: folder.manifestPath, finished, recipe, files });
}

export function writeTiles(node: WriterContext, tiles: TileSet, upstream: string): Promise<void> {
  const recipe = hashJson([node.cook.build, upstream, tiles.manifest()]);
  const replacement = { claim: tiles.claim, manifest: tiles.manifest(recipe), recipe };
  return holdingSet(node, replacement, (folder) => writeInto(folder, node, tiles, recipe));
}
