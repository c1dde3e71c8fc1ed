import type { Outside } from './field.ts';
import { sampleCount, type Window } from './lattice.ts';

const AXES = [
  ['column', 'columns'],
  ['row', 'rows'],
  ['slice', 'slices'],
] as const;

function extendAxis(values: Float32Array, from: Window, to: Window, axis: number, outside: Outside): Float32Array {
  const [startKey, countKey] = AXES[axis];
  const [held, wanted, shift] = [from[countKey], to[countKey], to[startKey] - from[startKey]];
  const stride = [1, from.columns, from.columns * from.rows][axis];
  const result = new Float32Array(sampleCount(to));
  const within = (index: number): number => Math.min(Math.max(index, 0), held - 1);
  const firstInside = Math.min(Math.max(-shift, 0), wanted);
  const endInside = Math.min(Math.max(held - shift, 0), wanted);
  for (let source = 0, target = 0; source < values.length; source += held * stride, target += wanted * stride) {
    if (endInside > firstInside) {
      const inside = values.subarray(source + (firstInside + shift) * stride, source + (endInside + shift) * stride);
      result.set(inside, target + firstInside * stride);
    }
    if (outside === 'zero') continue;
    for (let index = 0; index < wanted; index++) {
      if (index === firstInside) index = endInside;
      if (index === wanted) break;
      const nearest = within(index + shift);
      const edge = source + nearest * stride;
      const mirror = outside === 'extend' ? source + within(2 * nearest - index - shift) * stride : edge;
      for (let item = 0; item < stride; item++) {
        result[target + index * stride + item] = 2 * values[edge + item] - values[mirror + item];
      }
    }
  }
  return result;
}

/** Fills the window `to` from `inner`, which is its part inside the lattice, by the rule for what lies outside. */
export function extendValues(values: Float32Array, inner: Window, to: Window, outside: Outside): Float32Array {
  let [result, from] = [values, inner];
  for (const [axis, [start, count]] of AXES.entries()) {
    if (from[start] === to[start] && from[count] === to[count]) continue;
    const next = { ...from, [start]: to[start], [count]: to[count] };
    [result, from] = [extendAxis(result, from, next, axis, outside), next];
  }
  return result;
}
