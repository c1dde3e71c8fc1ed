import { expect } from 'vitest';
import { layerOf } from '../../../graph-runtime/data/field.ts';

export const meanOf = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

export function expectSharesOfOne(samples, names) {
  const weights = names.map((name) => layerOf(samples, name));
  expect(weights.every((values) => values.every((weight) => weight >= 0 && weight <= 1))).toBe(true);
  const strays = weights[0].map((_, index) => Math.abs(weights.reduce((sum, values) => sum + values[index], -1)));
  expect(strays.reduce((most, stray) => Math.max(most, stray))).toBeLessThan(1e-5);
}

/** The most that a layer changes between neighbouring samples. */
export function largestStep(samples, layer = 'height') {
  const values = layerOf(samples, layer);
  const { columns } = samples.lattice;
  return values.reduce((most, value, index) => {
    const west = index % columns > 0 ? values[index - 1] : value;
    return Math.max(most, Math.abs(value - west), Math.abs(value - (values[index - columns] ?? value)));
  }, 0);
}
