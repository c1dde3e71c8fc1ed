/** Which of a list of edits a window's samples depend on. Boxes are six numbers: first column, row and slice, then last. */
import type { Lattice, Window } from '../data/lattice.ts';
import { type Pieces, pieceCount } from '../data/pieces.ts';

/** The edits that reach a window, latest first, and what must be read from before the earliest of them. */
export interface Trail {
  readonly edits: readonly number[];
  readonly region: Window;
}

export type TrailFinder = (window: Window, before: number, most?: number) => Trail;

/** `before` counts the edits that have been made, and `most` stops the search after finding so many. */
export function trailFinder(pieces: Pieces, lattice: Lattice, marginOf: (edit: number) => number): TrailFinder {
  const origins = [lattice.originX, lattice.originZ, lattice.originY];
  const spacings = [lattice.spacingX, lattice.spacingZ, lattice.spacingY];
  const counts = [lattice.columns, lattice.rows, lattice.slices];
  const boxes = new Float64Array(pieces.bounds.length);
  for (const [axis, component] of [0, 2, 1].entries()) {
    for (let start = 0; start < 6 * pieceCount(pieces); start += 6) {
      boxes[start + axis] = Math.floor((pieces.bounds[start + component] - origins[axis]) / spacings[axis]);
      boxes[start + 3 + axis] = Math.ceil((pieces.bounds[start + 3 + component] - origins[axis]) / spacings[axis]);
    }
  }
  return ({ column, row, slice, columns, rows, slices }, before, most = Infinity) => {
    const low = [column, row, slice];
    const high = [column + columns - 1, row + rows - 1, slice + slices - 1];
    const edits: number[] = [];
    for (let edit = before - 1; edit >= 0; edit--) {
      const at = 6 * edit;
      if (boxes[at] > high[0] || boxes[at + 3] < low[0] || boxes[at + 1] > high[1] || boxes[at + 4] < low[1]) continue;
      if (boxes[at + 2] > high[2] || boxes[at + 5] < low[2]) continue;
      const margin = marginOf(edit);
      for (let axis = 0; margin > 0 && axis < 3; axis++) {
        low[axis] = Math.max(Math.min(low[axis], Math.max(boxes[at + axis], low[axis]) - margin), 0);
        const reach = Math.min(boxes[at + 3 + axis], high[axis]) + margin;
        high[axis] = Math.min(Math.max(high[axis], reach), counts[axis] - 1);
      }
      if (edits.push(edit) >= most) break;
    }
    const [wide, deep, tall] = high.map((last, axis) => last - low[axis] + 1);
    return { edits, region: { column: low[0], row: low[1], slice: low[2], columns: wide, rows: deep, slices: tall } };
  };
}
