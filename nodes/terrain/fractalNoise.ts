/**
 * Fractal noise for any node: values from -1 to 1, centred near 0, with a standard deviation of about a third.
 * A value depends on the settings and the place alone.
 */
import { type Lattice, sampleCount, type Window, xAt, yAt, zAt } from '../../graph-runtime/data/lattice.ts';
import { BATCH_SIZE, createNoiseBatch, type NoiseBatch } from './noiseBatch.ts';
import type { NoiseSettings } from './noiseOctaves.ts';

export { NOISE_KINDS, type NoiseKind, type NoiseSettings } from './noiseOctaves.ts';

/** Neighbouring samples along one axis that share an anchor. */
interface Run {
  readonly start: number;
  readonly anchor: number;
  readonly places: Float32Array;
}

function runsAlong(batch: NoiseBatch, count: number, longest: number, placeAt: (index: number) => number): Run[] {
  const runs: Run[] = [];
  const places = new Float32Array(count);
  for (let start = 0, end = 0; start < count; start = end) {
    const anchor = batch.anchorOf(placeAt(start));
    do places[end] = placeAt(end++) - anchor;
    while (end < count && end - start < longest && batch.anchorOf(placeAt(end)) === anchor);
    runs.push({ start, anchor, places: places.subarray(start, end) });
  }
  return runs;
}

/** Noise at every sample of a window: in two dimensions on a height field, and in three in a volume. */
export function noiseOnWindow(settings: NoiseSettings, lattice: Lattice, window: Window): Float32Array {
  const solid = lattice.slices > 1;
  const batch = createNoiseBatch(settings, solid ? 3 : 2);
  const [xs, ys, zs] = batch.places;
  const result = new Float32Array(sampleCount(window));
  const rowsPerBatch = Math.max(1, Math.floor(BATCH_SIZE / window.columns));
  const columnRuns = runsAlong(batch, window.columns, BATCH_SIZE, (index) => xAt(lattice, window.column + index));
  const rowRuns = runsAlong(batch, window.rows, rowsPerBatch, (index) => zAt(lattice, window.row + index));
  for (let slice = 0; slice < window.slices; slice++) {
    const y = solid ? yAt(lattice, window.slice + slice) : 0;
    const anchorY = batch.anchorOf(y);
    for (const rows of rowRuns) {
      for (const columns of columnRuns) {
        const [width, height] = [columns.places.length, rows.places.length];
        if (solid) ys.fill(y - anchorY, 0, width * height);
        for (let row = 0; row < height; row++) {
          xs.set(columns.places, row * width);
          zs.fill(rows.places[row], row * width, (row + 1) * width);
        }
        const values = batch.evaluate([columns.anchor, anchorY, rows.anchor], width * height);
        for (let row = 0; row < height; row++) {
          const start = (slice * window.rows + rows.start + row) * window.columns + columns.start;
          result.set(values.subarray(row * width, (row + 1) * width), start);
        }
      }
    }
  }
  return result;
}

/** Noise at a list of places, given as x, y, z each. In two dimensions y is ignored, as on a height field. */
export function noiseAtPoints(
  settings: NoiseSettings,
  positions: ArrayLike<number>,
  dimensions: 2 | 3 = 3,
): Float32Array {
  const batch = createNoiseBatch(settings, dimensions);
  const { anchorOf } = batch;
  const [xs, ys, zs] = batch.places;
  const result = new Float32Array(positions.length / 3);
  const heightOf = (point: number): number => (dimensions === 3 ? positions[3 * point + 1] : 0);
  for (let start = 0, end = 0; start < result.length; start = end) {
    const anchor = [
      anchorOf(positions[3 * start]),
      anchorOf(heightOf(start)),
      anchorOf(positions[3 * start + 2]),
    ] as const;
    for (; end < result.length && end - start < BATCH_SIZE; end++) {
      const x = positions[3 * end];
      const y = heightOf(end);
      const z = positions[3 * end + 2];
      if (end > start && (anchorOf(x) !== anchor[0] || anchorOf(y) !== anchor[1] || anchorOf(z) !== anchor[2])) break;
      xs[end - start] = x - anchor[0];
      ys[end - start] = y - anchor[1];
      zs[end - start] = z - anchor[2];
    }
    result.set(batch.evaluate(anchor, end - start).subarray(0, end - start), start);
  }
  return result;
}
