import { lerp } from './interpolate.ts';

/** Keys in ascending position, joined by straight lines: [position, value], or [position, r, g, b] for colours. */
export type Ramp = readonly (readonly number[])[];

export function rampAt(ramp: Ramp, position: number, component = 0): number {
  let next = 0;
  while (next < ramp.length && ramp[next][0] <= position) next++;
  const before = ramp[Math.max(next - 1, 0)];
  const after = ramp[Math.min(next, ramp.length - 1)];
  if (before === after) return before[component + 1];
  return lerp(before[component + 1], after[component + 1], (position - before[0]) / (after[0] - before[0]));
}
