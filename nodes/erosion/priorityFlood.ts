/** Barnes, Lehman and Mulla, "Priority-Flood: an optimal depression-filling and watershed-labeling algorithm", 2014. */
import { type Grid, neighboursOf } from './grid.ts';

/** A binary heap of samples, lowest key first. */
class SampleHeap {
  size = 0;
  private readonly samples: Int32Array;
  private readonly keys: Float64Array;

  constructor(capacity: number) {
    this.samples = new Int32Array(capacity + 1);
    this.keys = new Float64Array(capacity + 1);
  }

  push(sample: number, key: number): void {
    this.rise(this.size++, sample, key);
  }

  /** Sinks the hole to a leaf before it places the last entry, which needs no branch that is hard to predict. */
  pop(): number {
    const { samples, keys } = this;
    const lowest = samples[0];
    const last = --this.size;
    let hole = 0;
    for (let child = 1; child < last; child = 2 * hole + 1) {
      child += Number(keys[child + 1] < keys[child]);
      keys[hole] = keys[child];
      samples[hole] = samples[child];
      hole = child;
    }
    this.rise(hole, samples[last], keys[last]);
    return lowest;
  }

  private rise(start: number, sample: number, key: number): void {
    const { samples, keys } = this;
    let hole = start;
    for (let parent = (hole - 1) >> 1; hole > 0 && keys[parent] > key; parent = (hole - 1) >> 1) {
      keys[hole] = keys[parent];
      samples[hole] = samples[parent];
      hole = parent;
    }
    keys[hole] = key;
    samples[hole] = sample;
  }
}

export interface Flooded {
  /** The ground with its hollows filled. */
  readonly surface: Float64Array;
  /** Every sample that is not on the edge, lowest on `surface` first. */
  readonly order: Int32Array;
}

/**
 * Floods inwards from the edge. With no `rises` the hollows are filled level. With them, each sample stands at least
 * its own rise, per metre, above the neighbour that the flood came from, so that every sample has a way down.
 */
export function priorityFlood(heights: ArrayLike<number>, grid: Grid, rises?: Float32Array): Flooded {
  const { columns, rows } = grid;
  const { offsets, distances } = neighboursOf(grid);
  const surface = Float64Array.from(heights);
  const order = new Int32Array(Math.max(columns - 2, 0) * Math.max(rows - 2, 0));
  const [waiting, reached, edge] = [0, 1, 2];
  const states = new Uint8Array(surface.length).fill(edge);
  for (let row = 1; row < rows - 1; row++) states.fill(waiting, row * columns + 1, (row + 1) * columns - 1);
  const heap = new SampleHeap(surface.length);
  for (let sample = 0; sample < states.length; sample++)
    if (states[sample] === edge) heap.push(sample, surface[sample]);

  for (let count = 0; heap.size > 0; ) {
    const sample = heap.pop();
    if (states[sample] === reached) order[count++] = sample;
    for (let direction = 0; direction < 8; direction++) {
      // A step off the side wraps round to another sample of the edge, which is passed over like any other.
      const next = sample + offsets[direction];
      if (next < 0 || next >= states.length || states[next] !== waiting) continue;
      states[next] = reached;
      const floor = surface[sample] + (rises ? rises[next] * distances[direction] : 0);
      if (surface[next] < floor) surface[next] = floor;
      heap.push(next, surface[next]);
    }
  }
  return { surface, order };
}
