/** Where the water of a filled surface goes, and how much of it. */
import { type Grid, neighboursOf } from '../../erosion/grid.ts';
import { labelUpstream, OUTLET, STUCK, steepestDescent } from './descent.ts';

/** Straight steps first, so that a way over a flat is diagonal only where it must be. */
const PREFERENCE = Uint8Array.of(0, 2, 4, 6, 1, 3, 5, 7);
/** Added to a direction that has just been given, so that no other sample of the flat takes it for a way off. */
const FRESH = 16;

/** Leads each stuck sample off its flat in the fewest steps, by a search outwards from where the flat drains. */
function drainFlats(directions: Uint8Array, filled: Float32Array, offsets: Int32Array): void {
  const queue = new Int32Array(directions.length);
  let count = 0;
  for (let sample = 0; sample < directions.length; sample++) {
    if (directions[sample] !== STUCK) continue;
    for (let rank = 0; rank < 8; rank++) {
      const next = sample + offsets[PREFERENCE[rank]];
      const way = directions[next];
      if (way === STUCK || way >= FRESH || filled[next] !== filled[sample]) continue;
      directions[sample] = PREFERENCE[rank] + FRESH;
      queue[count++] = sample;
      break;
    }
  }
  for (let index = 0; index < count; index++) directions[queue[index]] -= FRESH;
  for (let index = 0; index < count; index++) {
    const sample = queue[index];
    for (let rank = 0; rank < 8; rank++) {
      // Two stuck neighbours are equally high, or one would drain into the other.
      const next = sample + offsets[PREFERENCE[rank]];
      if (directions[next] !== STUCK) continue;
      directions[next] = PREFERENCE[rank] ^ 4;
      queue[count++] = next;
    }
  }
}

/** Every sample's way down a surface from `fillHollows`, with the same outlets. None is stuck. */
export function flowDirections(filled: Float32Array, grid: Grid, outlets?: Uint8Array): Uint8Array {
  const directions = steepestDescent(filled, grid, outlets);
  drainFlats(directions, filled, neighboursOf(grid).offsets);
  return directions;
}

/** How many samples drain through each, itself included. */
export function accumulate(directions: Uint8Array, grid: Grid): Int32Array {
  const { offsets } = neighboursOf(grid);
  const waiting = new Uint8Array(directions.length);
  for (let sample = 0; sample < directions.length; sample++) {
    if (directions[sample] !== OUTLET) waiting[sample + offsets[directions[sample]]]++;
  }
  const counts = new Int32Array(directions.length).fill(1);
  for (let start = 0; start < directions.length; start++) {
    // A sample hands its water on once the scan has come to it and all its donors have handed on theirs.
    for (let sample = start; sample <= start && waiting[sample] === 0 && directions[sample] !== OUTLET; ) {
      const next = sample + offsets[directions[sample]];
      counts[next] += counts[sample];
      waiting[next]--;
      sample = next;
    }
  }
  return counts;
}

/** Numbers the outlets that drain any other sample from 1, and gives each sample that of its own. The rest get 0. */
export function findWatersheds(directions: Uint8Array, grid: Grid): Int32Array {
  const { offsets } = neighboursOf(grid);
  const labels = new Int32Array(directions.length);
  for (let sample = 0; sample < labels.length; sample++) if (directions[sample] === OUTLET) labels[sample] = -1;
  let count = 0;
  for (let sample = 0; sample < labels.length; sample++) {
    if (directions[sample] === OUTLET) continue;
    const next = sample + offsets[directions[sample]];
    if (labels[next] < 0) labels[next] = ++count;
  }
  labelUpstream(labels, directions, offsets);
  return labels.map((label) => Math.max(label, 0));
}
