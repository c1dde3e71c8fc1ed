/** Copies the part of a raster that a block covers, at any level, decoding only the chunks that it touches. */
import type { Raster } from './raster.ts';

/** Where one file lies in the field, and how its stored values become metres. */
export interface Tile {
  /** Its index among the sources. */
  readonly source: number;
  readonly column: number;
  readonly row: number;
  readonly columns: number;
  readonly rows: number;
  readonly southFirst: boolean;
  readonly scale: number;
  readonly offset: number;
  /** Stored values that mark a void: at most two. */
  readonly voidValues: readonly number[];
}

/** The field's columns and rows that are wanted, each in ascending order. */
export interface Picks {
  readonly columns: Int32Array;
  readonly rows: Int32Array;
}

/** Picks `first` to `end` fall in one chunk. */
interface Run {
  readonly chunk: number;
  readonly first: number;
  end: number;
}

/** Programs mark voids with the largest float, and often do not say so. */
const BEYOND_ANY_HEIGHT = 1e30;

function runsOf(places: Int32Array, count: number, chunkSize: number): Run[] {
  const runs: Run[] = [];
  for (let pick = 0; pick < places.length; pick++) {
    if (places[pick] < 0 || places[pick] >= count) continue;
    const chunk = Math.floor(places[pick] / chunkSize);
    const last = runs.at(-1);
    if (last?.chunk === chunk) last.end = pick + 1;
    else runs.push({ chunk, first: pick, end: pick + 1 });
  }
  return runs;
}

export function touches(tile: Tile, { columns, rows }: Picks): boolean {
  const overlaps = (picks: Int32Array, start: number, count: number): boolean =>
    picks[0] < start + count && picks[picks.length - 1] >= start;
  return overlaps(columns, tile.column, tile.columns) && overlaps(rows, tile.row, tile.rows);
}

/** Leaves `target` as it is at voids, so that an overlapping tile may fill them. Gives the samples written. */
export function copyTile(raster: Raster, tile: Tile, picks: Picks, target: Float32Array): number {
  const { chunkColumns, chunkRows } = raster;
  const { scale, offset } = tile;
  const [firstVoid = Number.NaN, secondVoid = Number.NaN] = tile.voidValues.map(Math.fround);
  const columns = picks.columns.map((column) => column - tile.column);
  const rows = picks.rows.map((row) => (tile.southFirst ? tile.row + tile.rows - 1 - row : row - tile.row));
  const runsAcross = runsOf(columns, tile.columns, chunkColumns);
  let written = 0;
  for (const down of runsOf(rows, tile.rows, chunkRows)) {
    for (const { chunk, first, end } of runsAcross) {
      const stored = raster.decode(chunk, down.chunk);
      for (let row = down.first; row < down.end; row++) {
        const read = (rows[row] - down.chunk * chunkRows - chunk) * chunkColumns;
        const write = row * columns.length;
        for (let column = first; column < end; column++) {
          const value = stored[read + columns[column]];
          if (value === firstVoid || value === secondVoid || !(Math.abs(value) < BEYOND_ANY_HEIGHT)) continue;
          target[write + column] = value * scale + offset;
          written++;
        }
      }
    }
  }
  return written;
}
