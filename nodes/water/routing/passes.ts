import type { Grid } from '../../erosion/grid.ts';

const RECENT_BITS = 15;

/** The lowest crossings between basins. A pair of basins may be listed more than once. */
export class Passes {
  count = 0;
  /** Two to a pass. */
  basins = new Int32Array(2048);
  heights = new Float32Array(1024);
  /** Passes by a hash of their basins. A border is met within a few rows, so a small table that forgets will do. */
  private readonly recent = new Int32Array(1 << RECENT_BITS);

  add(one: number, other: number, height: number): void {
    const first = Math.min(one, other);
    const second = Math.max(one, other);
    const slot = Math.imul(Math.imul(first, 0x2c1b3c6d) + second, 0x297a2d39) >>> (32 - RECENT_BITS);
    const known = this.recent[slot];
    if (this.basins[2 * known] === first && this.basins[2 * known + 1] === second) {
      if (height < this.heights[known]) this.heights[known] = height;
      return;
    }
    if (this.count === this.heights.length) this.grow();
    const pass = this.count++;
    this.basins[2 * pass] = first;
    this.basins[2 * pass + 1] = second;
    this.heights[pass] = height;
    this.recent[slot] = pass;
  }

  private grow(): void {
    const [basins, heights] = [new Int32Array(8 * this.count), new Float32Array(4 * this.count)];
    basins.set(this.basins);
    heights.set(this.heights);
    [this.basins, this.heights] = [basins, heights];
  }
}

function addRow(passes: Passes, basins: Int32Array, heights: Float32Array, first: number, columns: number): void {
  // A step off the side wraps round from one outlet to another, and so stays in its basin.
  const end = Math.min(first + columns, basins.length - columns - 1);
  for (let sample = first; sample < end; sample++) {
    const basin = basins[sample];
    const below = sample + columns;
    const east = basins[sample + 1];
    const southWest = basins[below - 1];
    const south = basins[below];
    const southEast = basins[below + 1];
    if (((east ^ basin) | (southWest ^ basin) | (south ^ basin) | (southEast ^ basin)) === 0) continue;
    const height = heights[sample];
    if (east !== basin) passes.add(basin, east, Math.max(height, heights[sample + 1]));
    if (southWest !== basin) passes.add(basin, southWest, Math.max(height, heights[below - 1]));
    if (south !== basin) passes.add(basin, south, Math.max(height, heights[below]));
    if (southEast !== basin) passes.add(basin, southEast, Math.max(height, heights[below + 1]));
  }
}

export function passesBetween(basins: Int32Array, heights: Float32Array, { columns, rows }: Grid): Passes {
  const passes = new Passes();
  for (let row = 0; row < rows - 1; row++) addRow(passes, basins, heights, row * columns, columns);
  return passes;
}
