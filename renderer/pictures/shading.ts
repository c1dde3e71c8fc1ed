/** Pictures of a field seen from above, with a pixel per sample. */

import { layerOf, type Samples } from '../../graph-runtime/data/field.ts';
import { type Ramp, rampAt } from '../../graph-runtime/maths/ramp.ts';
import { srgbByte } from '../../graph-runtime/maths/srgb.ts';

import { rangeOf } from '../values/legend.ts';

export interface Scale {
  readonly low: number;
  readonly high: number;
  readonly logarithmic: boolean;
}

const PALETTE_SIZE = 256;
/** A logarithmic scale spreads the three decades above the lowest value. */
const LOG_SPAN = 1000;

export function shareOf(value: number, { low, high, logarithmic }: Scale): number {
  const share = high > low ? Math.min(Math.max((value - low) / (high - low), 0), 1) : 0.5;
  return logarithmic ? Math.log1p(share * LOG_SPAN) / Math.log1p(LOG_SPAN) : share;
}

export function valueAtShare(share: number, { low, high, logarithmic }: Scale): number {
  return low + (high - low) * (logarithmic ? Math.expm1(share * Math.log1p(LOG_SPAN)) / LOG_SPAN : share);
}

/** sRGB bytes, three an entry, from a ramp in linear light. */
export function paletteOf(ramp: Ramp): Uint8ClampedArray {
  return new Uint8ClampedArray(PALETTE_SIZE * 3).map((_, at) =>
    srgbByte(rampAt(ramp, Math.floor(at / 3) / (PALETTE_SIZE - 1), at % 3)),
  );
}

const entryOf = (share: number): number => 3 * Math.round(share * (PALETTE_SIZE - 1));

export function colourAt(palette: Uint8ClampedArray, share: number): string {
  return `rgb(${palette.subarray(entryOf(share), entryOf(share) + 3).join()})`;
}

/** Light from the north-west, 45° up, as a factor that is 1 on level ground. */
function hillshade({ lattice, window }: Samples, heights: Float32Array, sample: number): number {
  const { columns, rows } = window;
  const [column, row] = [sample % columns, Math.floor(sample / columns)];
  const [west, east] = [column > 0 ? 1 : 0, column < columns - 1 ? 1 : 0];
  const [north, south] = [row > 0 ? 1 : 0, row < rows - 1 ? 1 : 0];
  const dx = (heights[sample + east] - heights[sample - west]) / ((west + east || 1) * lattice.spacingX);
  const dz =
    (heights[sample + south * columns] - heights[sample - north * columns]) / ((north + south || 1) * lattice.spacingZ);
  return 0.35 + 0.65 * Math.max(0, (1 + (dx + dz) * Math.SQRT1_2) / Math.sqrt(1 + dx * dx + dz * dz));
}

export interface Look {
  readonly layer: string;
  readonly scale: Scale;
  readonly palette: Uint8ClampedArray;
  readonly relief: boolean;
}

export function pictureOf(samples: Samples, { layer, scale, palette, relief }: Look): OffscreenCanvas {
  const { columns, rows } = samples.window;
  const values = layerOf(samples, layer);
  const heights = relief ? samples.layers.get('height') : undefined;
  const image = new ImageData(columns, rows);
  for (let sample = 0; sample < columns * rows; sample++) {
    const entry = entryOf(shareOf(values[sample], scale));
    const light = heights ? hillshade(samples, heights, sample) : 1;
    for (let channel = 0; channel < 3; channel++) image.data[sample * 4 + channel] = palette[entry + channel] * light;
    image.data[sample * 4 + 3] = 255;
  }
  const picture = new OffscreenCanvas(columns, rows);
  picture.getContext('2d')?.putImageData(image, 0, 0);
  return picture;
}

export function statisticsOf(values: Float32Array) {
  return { ...rangeOf(values), mean: values.reduce((sum, value) => sum + value, 0) / values.length };
}

export function histogramOf(values: Float32Array, scale: Scale, bins: number): number[] {
  const counts = new Array<number>(bins).fill(0);
  for (const value of values) counts[Math.min(Math.floor(shareOf(value, scale) * bins), bins - 1)]++;
  return counts;
}
