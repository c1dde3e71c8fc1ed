import { DataTexture, LinearFilter, LinearMipmapLinearFilter, RepeatWrapping } from 'three';
import { lerp, smoothstep } from '../../../graph-runtime/maths/interpolate.ts';
import { random } from '../../../graph-runtime/maths/random.ts';

const SIDE = 256;

/** Fractal value noise that tiles, about 0. */
function tilingNoise(seed: number): Float32Array {
  const values = new Float32Array(SIDE * SIDE);
  for (let cells = 8, weight = 0.5; cells < SIDE; cells *= 2, weight *= 0.72) {
    const knots = Float32Array.from({ length: cells * cells }, (_, index) => random(seed, cells, index) - 0.5);
    const knot = (column: number, row: number) => knots[(row % cells) * cells + (column % cells)];
    for (let index = 0; index < values.length; index++) {
      const x = ((index % SIDE) * cells) / SIDE;
      const y = (Math.floor(index / SIDE) * cells) / SIDE;
      const column = Math.floor(x);
      const row = Math.floor(y);
      const across = smoothstep(0, 1, x - column);
      const upper = lerp(knot(column, row), knot(column + 1, row), across);
      const lower = lerp(knot(column, row + 1), knot(column + 1, row + 1), across);
      values[index] += weight * lerp(upper, lower, smoothstep(0, 1, y - row));
    }
  }
  return values;
}

/** Four unrelated noises, which break up the terrain's colours at scales finer than its samples. */
export function createGrain(): DataTexture {
  const noises = [1, 2, 3, 4].map(tilingNoise);
  const bytes = new Uint8ClampedArray(SIDE * SIDE * 4).map((_, index) => 128 + 255 * noises[index & 3][index >> 2]);
  const texture = new DataTexture(new Uint8Array(bytes.buffer), SIDE, SIDE);
  const sampling = { wrapS: RepeatWrapping, wrapT: RepeatWrapping, magFilter: LinearFilter, generateMipmaps: true };
  return Object.assign(texture, { ...sampling, minFilter: LinearMipmapLinearFilter, needsUpdate: true });
}
