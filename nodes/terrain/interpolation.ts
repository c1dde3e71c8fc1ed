/** Reading a height field's layer between its samples. */
import { layerOf, type Samples } from '../../graph-runtime/data/field.ts';
import { indexIn } from '../../graph-runtime/data/sampling.ts';
import { clamp } from '../../graph-runtime/maths/interpolate.ts';

/** The samples that any of the filters needs beyond those on either side of a place. */
export const INTERPOLATION_MARGIN = 2;

/** Each gives the value at `t` of the way from b to c. */
const FILTERS = {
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
