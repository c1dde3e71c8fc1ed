/**
 * A lattice places samples in the world. Columns run east (+X), rows south (+Z) and slices up (+Y); a height field
 * is a lattice with one slice. Sample (column, row, slice) of a window is at index (slice * rows + row) * columns
 * + column, counted from the window's corner.
 *
 * Always derive a position from the global index, as `xAt` does: that is what makes blocks equal the whole.
 */
import { checkLimit, limits } from '../limits.ts';
import type { Bounds, Vector2 } from '../maths/vector.ts';

export interface Extent {
  readonly columns: number;
  readonly rows: number;
  readonly slices: number;
}

export interface Lattice extends Extent {
  /** The place of sample (0, 0, 0): the north-west, lowest corner. */
  readonly originX: number;
  readonly originY: number;
  readonly originZ: number;
  readonly spacingX: number;
  readonly spacingY: number;
  readonly spacingZ: number;
}

/** A box of samples in global indices. With a margin it may reach outside its lattice. */
export interface Window extends Extent {
  readonly column: number;
  readonly row: number;
  readonly slice: number;
}

export const xAt = (lattice: Lattice, column: number): number => lattice.originX + column * lattice.spacingX;
export const yAt = (lattice: Lattice, slice: number): number => lattice.originY + slice * lattice.spacingY;
export const zAt = (lattice: Lattice, row: number): number => lattice.originZ + row * lattice.spacingZ;

export const widestSpacing = ({ spacingX, spacingZ }: Lattice): number => Math.max(spacingX, spacingZ);

export function sampleCount({ columns, rows, slices }: Extent): number {
  return columns * rows * slices;
}

/** The samples along a side of `size` metres, rounded up to whole cells. */
export function samplesAlong(size: number, spacing: number): number {
  // The allowance keeps 0.3 / 0.1 from gaining a cell.
  return Math.max(1, Math.ceil(size / spacing - 1e-9)) + 1;
}

/** The lattice of a height field centred on `centre`. */
export function centredLattice(columns: number, rows: number, spacing: Vector2, centre: Vector2 = [0, 0]): Lattice {
  checkLimit(columns * rows, limits.fieldSamples, 'samples', 'Raise the spacing or reduce the size.');
  const [spacingX, spacingZ] = spacing;
  const originX = centre[0] - ((columns - 1) * spacingX) / 2;
  const originZ = centre[1] - ((rows - 1) * spacingZ) / 2;
  return { originX, originY: 0, originZ, spacingX, spacingY: 1, spacingZ, columns, rows, slices: 1 };
}

/** Level k keeps the origin, multiplies the spacing by 2^k and rounds the counts up. */
export function latticeAtLevel(lattice: Lattice, level: number): Lattice {
  if (level === 0) return lattice;
  const step = 1 << level;
  const shrink = (count: number): number => Math.ceil((count - 1) / step) + 1;
  return {
    ...lattice,
    spacingX: lattice.spacingX * step,
    spacingY: lattice.slices > 1 ? lattice.spacingY * step : lattice.spacingY,
    spacingZ: lattice.spacingZ * step,
    columns: shrink(lattice.columns),
    rows: shrink(lattice.rows),
    slices: shrink(lattice.slices),
  };
}

/** The finest level that has at most `side` samples along every axis. */
export function levelThatFits(lattice: Lattice, side: number): number {
  const cells = Math.max(lattice.columns, lattice.rows, lattice.slices) - 1;
  let level = 0;
  while (Math.ceil(cells / (1 << level)) + 1 > Math.max(2, side)) level++;
  return level;
}

export function sameLattice(a: Lattice, b: Lattice): boolean {
  return (Object.keys(a) as (keyof Lattice)[]).every((key) => a[key] === b[key]);
}

export function wholeWindow({ columns, rows, slices }: Extent): Window {
  return { column: 0, row: 0, slice: 0, columns, rows, slices };
}

/** The lattice of just a window, where it lies in the world. */
export function latticeOfWindow(lattice: Lattice, { column, row, columns, rows }: Window): Lattice {
  return { ...lattice, originX: xAt(lattice, column), originZ: zAt(lattice, row), columns, rows };
}

/** Adds `margin` samples on every side; a height field stays one slice thick. */
export function growWindow(lattice: Lattice, window: Window, margin: number): Window {
  const vertical = lattice.slices > 1 ? margin : 0;
  return {
    column: window.column - margin,
    row: window.row - margin,
    slice: window.slice - vertical,
    columns: window.columns + 2 * margin,
    rows: window.rows + 2 * margin,
    slices: window.slices + 2 * vertical,
  };
}

/** The samples of the lattice that are nearest to those of `window`. Never empty. */
export function clampWindow(lattice: Extent, window: Window): Window {
  const clampSpan = (start: number, count: number, total: number): [number, number] => {
    const first = Math.min(Math.max(start, 0), total - 1);
    return [first, Math.min(Math.max(start + count - 1, 0), total - 1) - first + 1];
  };
  const [column, columns] = clampSpan(window.column, window.columns, lattice.columns);
  const [row, rows] = clampSpan(window.row, window.rows, lattice.rows);
  const [slice, slices] = clampSpan(window.slice, window.slices, lattice.slices);
  return { column, row, slice, columns, rows, slices };
}

export function windowBounds(lattice: Lattice, window: Window = wholeWindow(lattice)): Bounds {
  const { column, row, slice, columns, rows, slices } = window;
  return {
    min: [xAt(lattice, column), yAt(lattice, slice), zAt(lattice, row)],
    max: [xAt(lattice, column + columns - 1), yAt(lattice, slice + slices - 1), zAt(lattice, row + rows - 1)],
  };
}

/** The samples that interpolation anywhere in `bounds` needs, as far as the lattice has them. */
export function windowCovering(lattice: Lattice, { min, max }: Bounds): Window {
  const span = (axis: number, origin: number, spacing: number, total: number): [number, number] => {
    const index = (place: number): number => Math.min(Math.max((place - origin) / spacing, 0), total - 1);
    const first = Math.floor(index(min[axis]));
    return [first, Math.ceil(index(max[axis])) - first + 1];
  };
  const [column, columns] = span(0, lattice.originX, lattice.spacingX, lattice.columns);
  const [slice, slices] = span(1, lattice.originY, lattice.spacingY, lattice.slices);
  const [row, rows] = span(2, lattice.originZ, lattice.spacingZ, lattice.rows);
  return { column, row, slice, columns, rows, slices };
}

/** A window and the lattice that it lies on. */
export interface Patch {
  readonly lattice: Lattice;
  readonly window: Window;
}

/** A window in parts of `thickness` columns, rows or slices, of which the last may be thinner. */
export function cutWindow(window: Window, across: 'column' | 'row' | 'slice', thickness: number): Window[] {
  const count = `${across}s` as const;
  return Array.from({ length: Math.ceil(window[count] / thickness) }, (_, part) => ({
    ...window,
    [across]: window[across] + part * thickness,
    [count]: Math.min(thickness, window[count] - part * thickness),
  }));
}
