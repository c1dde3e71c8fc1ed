import type { TileReport, TileStatus } from '../../graph-runtime/cook/api.ts';
import { type Lattice, windowBounds } from '../../graph-runtime/data/lattice.ts';
import type { Bounds } from '../../graph-runtime/data/vector.ts';
import type { Graph } from '../../graph-runtime/document/types.ts';
import { livePaths, nodeAt } from '../inspect/inspected.ts';

/** Tiles of `tileSize` samples a side that share their edges, by row from the north-west. */
export interface Tiling {
  readonly lattice: Lattice;
  readonly tileSize: number;
  readonly columns: number;
  readonly rows: number;
}

export function tilingOf(lattice: Lattice, tileSize: number): Tiling {
  const along = (samples: number) => Math.max(1, Math.ceil((samples - 1) / (tileSize - 1)));
  return { lattice, tileSize, columns: along(lattice.columns), rows: along(lattice.rows) };
}

export function tileBounds({ lattice, tileSize, columns }: Tiling, tile: number): Bounds {
  const [column, row] = [(tile % columns) * (tileSize - 1), Math.floor(tile / columns) * (tileSize - 1)];
  return windowBounds(lattice, { column, row, slice: 0, columns: tileSize, rows: tileSize, slices: 1 });
}

/** The index of the tile at a place, if there is one. */
export function tileAt({ lattice, tileSize, columns, rows }: Tiling, x: number, z: number): number | undefined {
  const column = Math.floor((x - lattice.originX) / lattice.spacingX / (tileSize - 1));
  const row = Math.floor((z - lattice.originZ) / lattice.spacingZ / (tileSize - 1));
  return column >= 0 && column < columns && row >= 0 && row < rows ? row * columns + column : undefined;
}

export function countByStatus(statuses: readonly TileStatus[]): Record<TileStatus, number> {
  const counts = { waiting: 0, cooking: 0, cooked: 0, cached: 0, failed: 0, skipped: 0 };
  for (const status of statuses) counts[status]++;
  return counts;
}

/**
 * From the tiles cooked so far and how many cook at once. Cached tiles are left out: they come first in a resumed run,
 * and would promise an end that is far too near.
 */
export function timeLeftMs({ status, ms }: TileReport): number | undefined {
  const { cooked, cooking, waiting } = countByStatus(status);
  if (cooked === 0) return undefined;
  const spent = ms.reduce((sum, time, tile) => (status[tile] === 'cooked' ? sum + time : sum), 0);
  return ((spent / cooked) * (waiting + cooking / 2)) / Math.max(cooking, 1);
}

export const tiledNodes = (document: Graph): string[] =>
  livePaths(document).filter((path) => nodeAt(document, path)?.type === 'exportTiles');
