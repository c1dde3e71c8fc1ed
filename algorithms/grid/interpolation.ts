/** Reading a height field's layer between its samples. */
import { afresh } from '../../graph-runtime/data/allocate.ts';
import { layerOf, type Samples } from '../../graph-runtime/data/field.ts';
import { indexIn } from '../../graph-runtime/data/sampling.ts';
import { clamp } from '../../graph-runtime/maths/interpolate.ts';

/** The samples that any of the filters needs beyond those on either side of a place. */
export const INTERPOLATION_MARGIN = 2;

/** Each gives the value at `t` of the way from b to c. */
export const FILTERS = {
  nearest: (_a: number, b: number, c: number, _d: number, t: number): number => (t < 0.5 ? b : c),
  linear: (_a: number, b: number, c: number, _d: number, t: number): number => b + (c - b) * t,
  /** Catmull-Rom: passes through the samples with no crease, and may overshoot them. */
  cubic: (a: number, b: number, c: number, d: number, t: number): number =>
    b + 0.5 * t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a))),
  /** The cubic B-spline: smoother still, and a blur with a variance of a third of a cell squared. */
  spline: (a: number, b: number, c: number, d: number, t: number): number =>
    (a + 4 * b + c + t * (3 * (c - a) + t * (3 * (a + c) - 6 * b + t * (3 * (b - c) + d - a)))) / 6,
};

export type Interpolation = keyof typeof FILTERS;

/** Heights are read smoothly, since creases show in the shading. Other layers must stay in range. */
export const interpolationOf = (layer: string): Interpolation => (layer === 'height' ? 'cubic' : 'linear');

/** A place as a fractional sample number. Snapping lets lattices that coincide be read exactly. */
function indexAlong(place: number, origin: number, spacing: number, count: number): number {
  const index = clamp((place - origin) / spacing, 0, count - 1);
  const whole = Math.round(index);
  return Math.abs(index - whole) < 1e-7 ? whole : index;
}

/** Reads `layer` at any x and z that the samples cover. Beyond the lattice it holds the edge's value. */
export function interpolator(samples: Samples, interpolation: Interpolation, layer = 'value') {
  const { lattice, window } = samples;
  const values = layerOf(samples, layer);
  const filter = FILTERS[interpolation];
  const stride = window.columns;
  const across = (at: number, t: number): number =>
    filter(values[at - 1], values[at], values[at + 1], values[at + 2], t);
  return (x: number, z: number): number => {
    const column = indexAlong(x, lattice.originX, lattice.spacingX, lattice.columns);
    const row = indexAlong(z, lattice.originZ, lattice.spacingZ, lattice.rows);
    const at = indexIn(window, Math.floor(column), Math.floor(row));
    const t = column - Math.floor(column);
    return filter(
      across(at - stride, t),
      across(at, t),
      across(at + stride, t),
      across(at + 2 * stride, t),
      row - Math.floor(row),
    );
  };
}

/** For each place along an axis: the first of its four samples, counted from the window's start, and their weights. */
function tapsAlong(indices: Float64Array, start: number, interpolation: Interpolation) {
  const filter = FILTERS[interpolation];
  const weights = new Float64Array(indices.length * 4);
  for (const [place, index] of indices.entries()) {
    const t = index - Math.floor(index);
    weights.set(
      [filter(1, 0, 0, 0, t), filter(0, 1, 0, 0, t), filter(0, 0, 1, 0, t), filter(0, 0, 0, 1, t)],
      place * 4,
    );
  }
  return { first: Int32Array.from(indices, (index) => Math.floor(index) - 1 - start), weights };
}

/** Fills the rows of `into`, one for each of `values`. */
function weighAcross(
  values: Float32Array,
  columns: number,
  first: Int32Array,
  weights: Float64Array,
  into: Float32Array,
) {
  const width = first.length;
  for (let start = 0, index = 0; index < into.length; start += columns) {
    for (let place = 0, tap = 0; place < width; place++, tap += 4) {
      const at = start + first[place];
      const near = values[at] * weights[tap] + values[at + 1] * weights[tap + 1];
      into[index++] = near + values[at + 2] * weights[tap + 2] + values[at + 3] * weights[tap + 3];
    }
  }
}

function weighDown(values: Float32Array, width: number, first: Int32Array, weights: Float64Array, into: Float32Array) {
  for (let place = 0, index = 0; place < first.length; place++) {
    const a = weights[4 * place];
    const b = weights[4 * place + 1];
    const c = weights[4 * place + 2];
    const d = weights[4 * place + 3];
    for (let at = first[place] * width, end = at + width; at < end; at++) {
      into[index++] = values[at] * a + values[at + width] * b + values[at + 2 * width] * c + values[at + 3 * width] * d;
    }
  }
}

/** Reads `value` at every crossing of `xs` and `zs`, row by row. One axis at a time is several times quicker. */
export function interpolateGrid(
  samples: Samples,
  interpolation: Interpolation,
  xs: Float64Array,
  zs: Float64Array,
  allocate = afresh,
) {
  const { lattice, window } = samples;
  const values = layerOf(samples, 'value');
  const columns = xs.map((x) => indexAlong(x, lattice.originX, lattice.spacingX, lattice.columns));
  const rows = zs.map((z) => indexAlong(z, lattice.originZ, lattice.spacingZ, lattice.rows));
  const across = tapsAlong(columns, window.column, interpolation);
  const down = tapsAlong(rows, window.row, interpolation);
  const width = xs.length;
  const stretched = allocate(width * window.rows);
  weighAcross(values, window.columns, across.first, across.weights, stretched);
  const result = allocate(width * zs.length);
  weighDown(stretched, width, down.first, down.weights, result);
  return result;
}
