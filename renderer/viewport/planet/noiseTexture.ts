import { Data3DTexture, LinearFilter, RepeatWrapping } from 'three';
import { random } from '../../../graph-runtime/maths/random.ts';

const SIDE = 64;
const CHANNELS = 4;
/** The standard deviation, in a range from -1 to 1. */
const CONTRAST = 0.3;

/** A binomial blur along one axis, which wraps around. */
function blurred(values: Float32Array, stride: number): Float32Array {
  const result = new Float32Array(values.length);
  const mask = stride * SIDE - 1;
  for (let index = 0; index < values.length; index++) {
    const at = (steps: number) => values[(index & ~mask) | ((index + steps * stride) & mask)];
    result[index] = at(-2) + 4 * at(-1) + 6 * values[index] + 4 * at(1) + at(2);
  }
  return result;
}

let made: Data3DTexture | undefined;

/** Four smooth noises that tile, with features about four texels wide. */
export function noiseTexture(): Data3DTexture {
  if (made) return made;
  const white: Float32Array = new Float32Array(SIDE ** 3 * CHANNELS).map((_, index) => random(1, index) - 0.5);
  const smooth = [CHANNELS, CHANNELS * SIDE, CHANNELS * SIDE * SIDE].reduce(blurred, white);
  // White noise has a variance of 1/12, and each blur multiplies it by the sum of its squared weights.
  const scale = CONTRAST / Math.sqrt(70 ** 3 / 12);
  const bytes = new Uint8ClampedArray(smooth.map((value) => 127.5 * (1 + value * scale)));
  made = Object.assign(new Data3DTexture(new Uint8Array(bytes.buffer), SIDE, SIDE, SIDE), {
    minFilter: LinearFilter,
    magFilter: LinearFilter,
    wrapS: RepeatWrapping,
    wrapT: RepeatWrapping,
    wrapR: RepeatWrapping,
    needsUpdate: true,
  });
  return made;
}
