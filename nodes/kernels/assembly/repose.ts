// Finds the least movement of material that leaves no slope over its limit, by accelerated projection on the dual
// (Beck and Teboulle 2009). The unknowns are what has crossed each cell's east and south sides, so no mass is lost.
import { add, div, floats, max, mul, sub } from './lib/simd';

function loaded(address: usize, factor: v128): v128 {
  return mul(v128.load(address), factor);
}

/**
 * One step for the bytes `from` to `to` of a row-major grid. `east` and `south` each have a look-ahead copy `plane`
 * bytes on. The gates hold the step size per metre of drop, and are 0 on a closed side; `limits` is the step size
 * times the steepest slope allowed.
 */
export function updateFlux(
  heights: usize,
  limits: usize,
  eastGates: usize,
  southGates: usize,
  east: usize,
  south: usize,
  plane: usize,
  from: usize,
  to: usize,
  row: usize,
  momentum: f32,
): void {
  const carry = floats(momentum);
  const tiny = floats(1e-18);
  for (let at = from; at < to; at += 16) {
    const here = v128.load(heights + at);
    const x = add(v128.load(east + plane + at), loaded(eastGates + at, sub(here, v128.load(heights + at + 4))));
    const z = add(v128.load(south + plane + at), loaded(southGates + at, sub(here, v128.load(heights + at + row))));
    const length = f32x4.sqrt(add(mul(x, x), mul(z, z)));
    const kept = div(max(sub(length, v128.load(limits + at)), f32x4.splat(0)), max(length, tiny));
    const nextX = mul(x, kept);
    const nextZ = mul(z, kept);
    v128.store(east + plane + at, add(nextX, mul(sub(nextX, v128.load(east + at)), carry)));
    v128.store(south + plane + at, add(nextZ, mul(sub(nextZ, v128.load(south + at)), carry)));
    v128.store(east + at, nextX);
    v128.store(south + at, nextZ);
  }
}

/** The ground that is left of `start` once the fluxes have moved. */
export function applyFlux(
  start: usize,
  east: usize,
  south: usize,
  heights: usize,
  from: usize,
  to: usize,
  row: usize,
  perX: f32,
  perZ: f32,
): void {
  const across = floats(perX);
  const down = floats(perZ);
  for (let at = from; at < to; at += 16) {
    const fromWest = mul(sub(v128.load(east + at - 4), v128.load(east + at)), across);
    const fromNorth = mul(sub(v128.load(south + at - row), v128.load(south + at)), down);
    v128.store(heights + at, add(v128.load(start + at), add(fromWest, fromNorth)));
  }
}
