/**
 * Chooses the tiles that cover a height field: small near the camera and large far from it.
 *
 * A tile of level k is 128 cells of the lattice at that level. Tiles that touch, even at a corner, differ by one
 * level at most. Where a tile meets a coarser one it blends into its own parent, which has the coarser one's very
 * samples along their border, so heights and normals agree there whatever the levels hold.
 */
import { type Extent, type Lattice, levelThatFits, type Window } from '../../../graph-runtime/data/lattice.ts';

export const TILE_CELLS = 128;
/** Samples read beyond a tile's edge, for its normals and occlusion. */
export const APRON = 2;

export interface Tile {
  readonly level: number;
  readonly column: number;
  readonly row: number;
}

export const keyOf = ({ level, column, row }: Tile): string => `${level}/${column}/${row}`;

export const rootOf = (lattice: Lattice): Tile => ({
  level: levelThatFits(lattice, TILE_CELLS + 1),
  column: 0,
  row: 0,
});

export const parentOf = ({ level, column, row }: Tile): Tile => ({
  level: level + 1,
  column: column >> 1,
  row: row >> 1,
});

export function windowOf({ column, row }: Tile): Window {
  const side = TILE_CELLS + 1 + 2 * APRON;
  return {
    column: column * TILE_CELLS - APRON,
    row: row * TILE_CELLS - APRON,
    slice: 0,
    columns: side,
    rows: side,
    slices: 1,
  };
}

/** West, north, east and south edges in the world, cut off at the field's own. */
export function edgesOf(lattice: Lattice, { level, column, row }: Tile): [number, number, number, number] {
  const cells = TILE_CELLS * 2 ** level;
  const x = (index: number) => lattice.originX + Math.min(index * cells, lattice.columns - 1) * lattice.spacingX;
  const z = (index: number) => lattice.originZ + Math.min(index * cells, lattice.rows - 1) * lattice.spacingZ;
  return [x(column), z(row), x(column + 1), z(row + 1)];
}

function exists({ columns, rows }: Extent, { level, column, row }: Tile): boolean {
  const cells = TILE_CELLS * 2 ** level;
  return column >= 0 && row >= 0 && column * cells < columns - 1 && row * cells < rows - 1;
}

function square(extent: Extent, level: number, column: number, row: number, side: number): Tile[] {
  const tiles = Array.from({ length: side * side }, (_, index) => ({
    level,
    column: column + (index % side),
    row: row + Math.floor(index / side),
  }));
  return tiles.filter((tile) => exists(extent, tile));
}

export const childrenOf = (extent: Extent, { level, column, row }: Tile): Tile[] =>
  square(extent, level - 1, 2 * column, 2 * row, 2);

const around = (extent: Extent, { level, column, row }: Tile): Tile[] => square(extent, level, column - 1, row - 1, 3);

export interface Sight {
  sees(tile: Tile): boolean;
  /** The width on the screen of the tile's nearest cell. */
  cellPixels(tile: Tile): number;
}

export interface Plan {
  /** The tiles worth having, each after its parent. */
  readonly wanted: readonly Tile[];
  readonly split: ReadonlySet<string>;
}

function planWithin(lattice: Lattice, sight: Sight, tolerance: number, most: number): Plan | undefined {
  const root = rootOf(lattice);
  const wanted = [root];
  const split = new Set<string>();
  const divide = (tile: Tile): void => {
    if (tile.level > root.level || split.has(keyOf(tile))) return;
    split.add(keyOf(tile));
    for (const neighbour of around(lattice, tile)) {
      if (sight.sees(neighbour)) divide(parentOf(neighbour));
    }
    wanted.push(...childrenOf(lattice, tile).filter((child) => sight.sees(child)));
  };
  for (const tile of wanted) {
    if (tile.level > 0 && sight.sees(tile) && sight.cellPixels(tile) > tolerance) divide(tile);
    if (wanted.length > most) return undefined;
  }
  return { wanted, split };
}

/** Coarsens the whole picture alike until at most `most` tiles will do. */
export function planTiles(lattice: Lattice, sight: Sight, tolerance: number, most: number): Plan {
  for (let allowed = tolerance; allowed < 1e6; allowed *= 1.25) {
    const plan = planWithin(lattice, sight, allowed, most);
    if (plan) return plan;
  }
  return { wanted: [rootOf(lattice)], split: new Set() };
}

export interface Leaf extends Tile {
  /** 1 where a corner touches a coarser tile: north-west, north-east, south-west, south-east. */
  readonly corners: readonly number[];
}

/**
 * The finest cover that can be drawn from the tiles at hand. A leaf that is not at hand is one that the plan does
 * not want, as it is out of sight; it is drawn from its parent, for the shadow that it casts.
 */
export function coverOf(lattice: Lattice, plan: Plan, isAtHand: (tile: Tile) => boolean): Leaf[] {
  const root = rootOf(lattice);
  const wanted = new Set(plan.wanted.map(keyOf));
  const split = new Set<string>();
  const isMissing = (tile: Tile) => wanted.has(keyOf(tile)) && !isAtHand(tile);
  const isCoarser = (tile: Tile) => tile.level < root.level && !split.has(keyOf(parentOf(tile)));
  const leaves: Leaf[] = [];
  // Level by level, so that a tile's coarser neighbours are decided before it is.
  const queue = [root];
  for (const tile of queue) {
    const children = plan.split.has(keyOf(tile)) && isAtHand(tile) ? childrenOf(lattice, tile) : [];
    const staysBalanced = () => !around(lattice, tile).some((other) => wanted.has(keyOf(other)) && isCoarser(other));
    if (children.length > 0 && !children.some(isMissing) && staysBalanced()) {
      split.add(keyOf(tile));
      queue.push(...children);
      continue;
    }
    const touching = (corner: number) =>
      square(lattice, tile.level, tile.column - 1 + (corner & 1), tile.row - 1 + (corner >> 1), 2);
    leaves.push({ ...tile, corners: [0, 1, 2, 3].map((corner) => Number(touching(corner).some(isCoarser))) });
  }
  return leaves;
}
