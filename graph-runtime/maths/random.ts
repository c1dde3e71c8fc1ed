/** Randomness is a hash of a seed and a place, never a stream, so it does not depend on the order of work. */

/** Murmur3's finaliser: every input bit reaches every output bit. */
export function avalanche(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}

/** An unsigned 32-bit hash of up to four integers. */
export function hashInts(seed: number, a = 0, b = 0, c = 0): number {
  return avalanche(avalanche(avalanche(avalanche(seed + 0x9e3779b9) + a) + b) + c) >>> 0;
}

/** Uniform in [0, 1). */
export function random(seed: number, a = 0, b = 0, c = 0): number {
  return hashInts(seed, a, b, c) / 4294967296;
}
