/** Maps of a height field as seen from above, with pixels finer than its samples. */
import { COLOUR_LAYERS, layerOf, type Samples } from '../../graph-runtime/data/field.ts';
import { type Patch, sampleCount, xAt, zAt } from '../../graph-runtime/data/lattice.ts';
import { indexIn } from '../../graph-runtime/data/sampling.ts';
import { sharesOf } from '../../graph-runtime/data/textureSet.ts';
import { hypot } from '../../graph-runtime/maths/elementary.ts';
import { byteOf, srgbByte } from '../../graph-runtime/maths/srgb.ts';
import { type Interpolation, interpolateGrid } from '../grid/interpolation.ts';
import { type Garment, type Spot, wearTextures } from './wearTextures.ts';

/** A float holds three bytes exactly, so a baked map is one layer: `finish` has occlusion, then roughness. */
export const BAKED_LAYERS = ['colour', 'normal', 'finish'] as const;

const packed = (first: number, second: number, third: number): number => first | (second << 8) | (third << 16);

/** `count` bytes of each pixel from `first` on, among `channels`. The channels left over are 255. */
export function unpacked(values: Float32Array, first: number, count: number, channels = count): Uint8Array {
  const bytes = new Uint8Array(values.length * channels).fill(255);
  for (let pixel = 0; pixel < values.length; pixel++) {
    for (let at = 0; at < count; at++) bytes[pixel * channels + at] = values[pixel] >> (8 * (first + at));
  }
  return bytes;
}

// biome-ignore format: a table
const BEARINGS = [[1, 0], [0, 1], [1, 1], [1, -1]];

/** The sum of the sines of two opposite horizons, if it is positive. */
function hiddenAlong(heights: Float32Array, at: number, step: number, length: number, reach: number): number {
  const here = heights[at];
  let ahead = -Infinity;
  let behind = -Infinity;
  for (let away = reach; away >= 1; away >>= 1) {
    const before = (heights[at + away * step] - here) / (away * length);
    const after = (heights[at - away * step] - here) / (away * length);
    if (before > ahead) ahead = before;
    if (after > behind) behind = after;
  }
  return Math.max(ahead / Math.sqrt(1 + ahead * ahead) + behind / Math.sqrt(1 + behind * behind), 0);
}

/**
 * The gradient, and the share of the sky that each sample sees within `reach` samples. Opposite horizons are taken
 * together, so that an even slope is wholly open.
 */
export function reliefOf(ground: Samples, { window }: Patch, reach: number) {
  const heights = layerOf(ground, 'height');
  const { spacingX, spacingZ } = ground.lattice;
  const stride = ground.window.columns;
  const [east, south, openness] = Array.from({ length: 3 }, () => new Float32Array(sampleCount(window)));
  const steps = Int32Array.from(BEARINGS, ([x, z]) => x + z * stride);
  const lengths = Float64Array.from(BEARINGS, ([x, z]) => hypot(x * spacingX, z * spacingZ));
  for (let row = 0, to = 0; row < window.rows; row++) {
    const start = indexIn(ground.window, window.column, window.row + row);
    for (let at = start; at < start + window.columns; at++, to++) {
      east[to] = (heights[at + 1] - heights[at - 1]) / (2 * spacingX);
      south[to] = (heights[at + stride] - heights[at - stride]) / (2 * spacingZ);
      let hidden = 0;
      for (let way = 0; way < steps.length; way++) hidden += hiddenAlong(heights, at, steps[way], lengths[way], reach);
      openness[to] = 1 - hidden / (2 * BEARINGS.length);
    }
  }
  return { east, south, openness };
}

export const weightName = (garment: number): string => `weight${garment}`;

const BARE_ROUGHNESS = 0.9;

/**
 * `ground` has `height`, the layers of `reliefOf`, a weight for each garment, and perhaps colours. With `bare`, the
 * garments change only roughness and occlusion.
 */
export function bakeGround(ground: Samples, { lattice, window }: Patch, garments: readonly Garment[], bare: boolean) {
  const xs = new Float64Array(window.columns).map((_, column) => xAt(lattice, window.column + column));
  const zs = new Float64Array(window.rows).map((_, row) => zAt(lattice, window.row + row));
  const enlarged = (values: Float32Array, how: Interpolation): Float32Array =>
    interpolateGrid({ ...ground, layers: new Map([['value', values]]) }, how, xs, zs);
  const [heights, east, south, openness] = ['height', 'east', 'south', 'openness'].map((name) =>
    enlarged(layerOf(ground, name), 'cubic'),
  );
  const coarse = sharesOf(garments.map((_, index) => layerOf(ground, weightName(index))));
  const shares = coarse.map((values) => (values.some(Boolean) ? enlarged(values, 'linear') : undefined));
  const ofGarments = (part: number): Float32Array =>
    layerOf(ground, 'height').map((_, at) =>
      garments.reduce((sum, { colour }, index) => sum + colour[part] * coarse[index][at], 0),
    );
  const colours = COLOUR_LAYERS.map((name, part) => enlarged(ground.layers.get(name) ?? ofGarments(part), 'linear'));

  const [place, normal, colour] = Array.from({ length: 3 }, () => new Float64Array(3));
  const spot: Spot = { place, normal, colour, finish: new Float64Array(2), shares: new Float64Array(garments.length) };
  const [colourMap, normalMap, finishMap] = BAKED_LAYERS.map(() => new Float32Array(heights.length));
  const pixel = Math.max(lattice.spacingX, lattice.spacingZ);
  function writeLook(at: number): void {
    colourMap[at] = packed(srgbByte(colour[0]), srgbByte(colour[1]), srgbByte(colour[2]));
    normalMap[at] = packed(byteOf(0.5 + normal[0] / 2), byteOf(0.5 - normal[2] / 2), byteOf(0.5 + normal[1] / 2));
  }
  for (let at = 0; at < heights.length; at++) {
    place[0] = xs[at % xs.length];
    place[1] = heights[at];
    place[2] = zs[Math.floor(at / xs.length)];
    normal[1] = 1 / hypot(east[at], south[at], 1);
    normal[0] = -east[at] * normal[1];
    normal[2] = -south[at] * normal[1];
    for (let part = 0; part < 3; part++) colour[part] = colours[part][at];
    for (let layer = 0; layer < shares.length; layer++) spot.shares[layer] = shares[layer]?.[at] ?? 0;
    spot.finish[0] = BARE_ROUGHNESS;
    spot.finish[1] = openness[at];
    if (bare) writeLook(at);
    wearTextures(garments, spot, pixel);
    if (!bare) writeLook(at);
    finishMap[at] = packed(byteOf(spot.finish[1]), byteOf(spot.finish[0]), 0);
  }
  return { colour: colourMap, normal: normalMap, finish: finishMap };
}
