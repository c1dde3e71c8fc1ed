/**
 * Runs that share only an output folder tell each other what is done through a hidden folder in it, with a receipt for
 * each finished tile. It is there only while the set is incomplete.
 */
import { readdirSync, readFileSync, rmdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { writeAtomically } from '../cache/atomicFile.ts';
import type { Receipt } from './writeFiles.ts';

export class TileLedger {
  private readonly folder: string;
  private readonly recipe: string;

  constructor(tilesFolder: string, recipe: string) {
    this.folder = join(tilesFolder, '.talus-progress');
    this.recipe = recipe;
  }

  get(tile: number): Receipt | undefined {
    try {
      const { recipe, receipt } = JSON.parse(readFileSync(join(this.folder, String(tile)), 'utf8'));
      return recipe === this.recipe ? (receipt as Receipt) : undefined;
    } catch {
      return undefined;
    }
  }

  set(tile: number, receipt: Receipt): void {
    const text = JSON.stringify({ recipe: this.recipe, receipt });
    writeAtomically(join(this.folder, String(tile)), text, { durable: false });
  }

  /** Of several runs that remove it at once, one alone is told that it did. */
  remove(): boolean {
    try {
      for (const name of readdirSync(this.folder)) rmSync(join(this.folder, name), { force: true });
      rmdirSync(this.folder);
      return true;
    } catch {
      return false;
    }
  }
}
