/**
 * Lays texture sets on the ground, a place at a time. The viewport's textureShader.ts does the same on the screen.
 *
 * - A set is projected from above, and from the sides where the ground is steep, so that cliffs do not stretch it.
 * - It is shifted by chance in patches on a triangular grid, and a larger copy lies over it.
 * - Where layers or projections meet, each counts by its weight and a high power of its height: stones stand out of
 *   grass, and snow fills the gaps between them.
 * - A set multiplies the ground's colour by its own over its average, so from afar nothing changes.
 */
import {
  ECHO_SCALE,
  type GroundTexture,
  LEAST_WEIGHT,
  PATCH_EDGE,
  PATCHES_PER_REPEAT,
  type TextureSet,
} from '../../graph-runtime/data/textureSet.ts';
import { smoothstep } from '../../graph-runtime/maths/interpolate.ts';
import { LINEAR } from './finish.ts';

/** The first three are the colour over the set's average. */
const HEIGHT = 3;
const RIGHT = 4;
const UP = 5;
const ROUGHNESS = 6;
const OCCLUSION = 7;
const CHANNELS = 8;

/** A set averaged down to the size of the pixels that will show it. */
export interface Filtered {
  readonly side: number;
  readonly values: Float32Array;
}

export interface Garment extends GroundTexture {
  readonly near: Filtered;
  readonly echo: Filtered;
}

export function filterSet(set: TextureSet, side: number): Filtered {
  const { colour, surface, mean } = set;
  const step = set.side / side;
  const share = 1 / (step * step);
  const values = new Float32Array(side * side * CHANNELS);
  for (let row = 0, from = 0; row < set.side; row++) {
    for (let column = 0; column < set.side; column++, from += 4) {
      const to = (Math.floor(row / step) * side + Math.floor(column / step)) * CHANNELS;
      for (let part = 0; part < 3; part++) values[to + part] += (share * LINEAR[colour[from + part]]) / mean[part];
      values[to + HEIGHT] += (share * colour[from + 3]) / 255;
      values[to + RIGHT] += (share * (surface[from] - 128)) / 127;
      values[to + UP] += (share * (surface[from + 1] - 128)) / 127;
      values[to + ROUGHNESS] += (share * surface[from + 2]) / 255;
      values[to + OCCLUSION] += (share * surface[from + 3]) / 255;
    }
  }
  return { side, values };
}

const [near, echo, tapped, sums] = Array.from({ length: 4 }, () => new Float64Array(CHANNELS));
const [facing, tilt, expected] = Array.from({ length: 3 }, () => new Float64Array(3));

/** Reads a set into `tapped`, as the patch at a knot of the grid has shifted it. */
function tap({ side, values }: Filtered, u: number, v: number, knotU: number, knotV: number): void {
  const mixed = (Math.imul(knotU, 0x2c1b3c6d) + Math.imul(knotV, 0x297a2d39)) | 0;
  const chance = Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b);
  const x = (u + (chance >>> 22) / 1024) * side - 0.5;
  const y = (v + ((chance >>> 12) & 1023) / 1024) * side - 0.5;
  const column = Math.floor(x);
  const row = Math.floor(y);
  const left = (column & (side - 1)) * CHANNELS;
  const right = ((column + 1) & (side - 1)) * CHANNELS;
  const top = (row & (side - 1)) * side * CHANNELS;
  const bottom = ((row + 1) & (side - 1)) * side * CHANNELS;
  const across = x - column;
  const down = y - row;
  for (let at = 0; at < CHANNELS; at++) {
    const upper = values[top + left + at] * (1 - across) + values[top + right + at] * across;
    const lower = values[bottom + left + at] * (1 - across) + values[bottom + right + at] * across;
    tapped[at] = upper + (lower - upper) * down;
  }
}

/** Blends the patches at the three corners of the triangle that a place lies in. Mostly only one or two show. */
function readSet(set: Filtered, u: number, v: number, out: Float64Array): void {
  const skewedU = PATCHES_PER_REPEAT * (u - 0.57735 * v);
  const skewedV = PATCHES_PER_REPEAT * 1.1547 * v;
  const knotU = Math.floor(skewedU);
  const knotV = Math.floor(skewedV);
  const beyond = skewedU - knotU + (skewedV - knotV) - 1;
  const far = beyond > 0 ? 1 : 0;
  let total = 0;
  for (let corner = 0; corner < 3; corner++) {
    const along = corner === 1 ? skewedU - knotU : skewedV - knotV;
    const nearness = (corner === 0 ? Math.abs(beyond) : along - far * beyond) - PATCH_EDGE;
    if (nearness <= 0) continue;
    tap(set, u, v, knotU + (corner === 0 ? far : 2 - corner), knotV + (corner === 0 ? far : corner - 1));
    const prominence = nearness * (tapped[HEIGHT] + 0.1) ** 2;
    const weight = prominence * prominence * prominence;
    const isFirst = total === 0;
    total += weight;
    const share = weight / total;
    for (let at = 0; at < CHANNELS; at++) out[at] = isFirst ? tapped[at] : out[at] + (tapped[at] - out[at]) * share;
  }
}

function eighthPower(value: number): number {
  const fourth = value * value * value * value;
  return fourth * fourth;
}

/** A place on the ground, which is used again for each pixel. */
export interface Spot {
  readonly place: Float64Array;
  /** How much of each garment shows. */
  readonly shares: Float64Array;
  /** These go in as the bare ground's, and come out textured. */
  readonly normal: Float64Array;
  readonly colour: Float64Array;
  /** Roughness and occlusion. */
  readonly finish: Float64Array;
}

/** Adds one projection of a garment to the sums, and gives its weight. `part` is how much of it would show. */
function addProjection(garment: Garment, place: Float64Array, axis: number, part: number, pixel: number): number {
  const u = place[axis === 0 ? 2 : 0] / garment.size;
  const v = (axis === 1 ? place[2] : -place[1]) / garment.size;
  readSet(garment.near, u, v, near);
  readSet(garment.echo, u / ECHO_SCALE, v / ECHO_SCALE, echo);
  const loudness = garment.fractal ? 0.3 + 0.7 * smoothstep(0.004, 0.07, pixel) : 1;
  const height = Math.max(near[HEIGHT] + loudness * (echo[HEIGHT] - 0.5), 0.05);
  // Large pixels average the heights away, so there the weights must blend as they are.
  const weight = part * (part + 2 * pixel) ** 2 * eighthPower(height);
  for (let at = 0; at < 3; at++) {
    sums[at] += weight * (garment.colour[at] + 0.002) * near[at] * (1 + loudness * (echo[at] - 1));
  }
  tilt[axis === 0 ? 2 : 0] += weight * (near[RIGHT] + loudness * echo[RIGHT]);
  tilt[axis === 1 ? 2 : 1] += (axis === 1 ? -weight : weight) * (near[UP] + loudness * echo[UP]);
  sums[ROUGHNESS] += weight * near[ROUGHNESS];
  sums[OCCLUSION] += weight * near[OCCLUSION] * (garment.fractal ? 1 + loudness * (echo[OCCLUSION] - 1) : 1);
  return weight;
}

/** `pixel` is the width in metres of the pixel that the spot stands for. */
export function wearTextures(garments: readonly Garment[], spot: Spot, pixel: number): void {
  const { place, shares, normal, colour, finish } = spot;
  const whole = eighthPower(normal[0]) + eighthPower(normal[1]) + eighthPower(normal[2]);
  for (let axis = 0; axis < 3; axis++) {
    facing[axis] = eighthPower(normal[axis]) / whole - 0.08;
    tilt[axis] = expected[axis] = sums[axis] = 0;
  }
  sums[ROUGHNESS] = sums[OCCLUSION] = 0;
  let covered = 0;
  let total = 0;
  for (let layer = 0; layer < garments.length; layer++) {
    const garment = garments[layer];
    const share = shares[layer];
    covered += share;
    for (let axis = 0; axis < 3 && share > 0; axis++) {
      expected[axis] += share * (garment.colour[axis] + 0.002);
      if (share <= LEAST_WEIGHT || facing[axis] <= 0) continue;
      total += addProjection(garment, place, axis, (share - LEAST_WEIGHT) * facing[axis], pixel);
    }
  }
  if (total <= 0) return;
  const shown = Math.min(covered, 1);
  const outwards = tilt[0] * normal[0] + tilt[1] * normal[1] + tilt[2] * normal[2];
  for (let at = 0; at < 3; at++) {
    colour[at] *= 1 + shown * (((sums[at] / total) * covered) / expected[at] - 1);
    normal[at] += ((1.2 * shown) / total) * (tilt[at] - normal[at] * outwards);
  }
  const length = Math.sqrt(normal[0] ** 2 + normal[1] ** 2 + normal[2] ** 2);
  for (let at = 0; at < 3; at++) normal[at] /= length;
  finish[0] += shown * (sums[ROUGHNESS] / total - finish[0]);
  finish[1] *= 1 + shown * (sums[OCCLUSION] / total - 1);
}
