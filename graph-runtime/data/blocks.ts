/**
 * Blocks cut a lattice into disjoint boxes, numbered by column, then row, then slice. The last block on each axis
 * takes one sample more when that is all that is left, so a field of 2^n + 1 samples has no one-sample slivers.
 */
import { clampWindow, type Extent, type Lattice, type Window } from './lattice.ts';

export const DEFAULT_BLOCK_SIZE = 256;

export interface BlockGrid extends Extent {
  readonly lattice: Lattice;
  /** Samples along a block's side. */
  readonly side: number;
}

/** `blockSize` is the side of a height field's block; a volume's is a quarter of it. */
export function blockGrid(lattice: Lattice, blockSize = DEFAULT_BLOCK_SIZE): BlockGrid {
  return gridOfSide(lattice, lattice.slices > 1 ? Math.max(2, blockSize >> 2) : blockSize);
}

export function gridOfSide(lattice: Lattice, side: number): BlockGrid {
  const count = (samples: number): number => Math.max(1, Math.ceil((samples - 1) / side));
  return { lattice, side, columns: count(lattice.columns), rows: count(lattice.rows), slices: count(lattice.slices) };
}

export function blockWindow({ lattice, side, columns, rows, slices }: BlockGrid, block: number): Window {
  const across = block % columns;
  const down = Math.floor(block / columns) % rows;
  const up = Math.floor(block / (columns * rows));
  const length = (index: number, blocks: number, samples: number): number =>
    index === blocks - 1 ? samples - index * side : side;
  return {
    column: across * side,
    row: down * side,
    slice: up * side,
    columns: length(across, columns, lattice.columns),
    rows: length(down, rows, lattice.rows),
    slices: length(up, slices, lattice.slices),
  };
}

/** The blocks that hold the samples of `window`, or those nearest to them, in ascending order. */
export function blocksTouching(grid: BlockGrid, window: Window): number[] {
  const { column, row, slice, columns, rows, slices } = clampWindow(grid.lattice, window);
  const owner = (sample: number, blocks: number): number => Math.min(Math.floor(sample / grid.side), blocks - 1);
  const found: number[] = [];
  for (let up = owner(slice, grid.slices); up <= owner(slice + slices - 1, grid.slices); up++) {
    for (let down = owner(row, grid.rows); down <= owner(row + rows - 1, grid.rows); down++) {
      const rowStart = (up * grid.rows + down) * grid.columns;
      const last = owner(column + columns - 1, grid.columns);
      for (let across = owner(column, grid.columns); across <= last; across++) found.push(rowStart + across);
    }
  }
  return found;
}
