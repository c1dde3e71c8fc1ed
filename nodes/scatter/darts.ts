/**
 * Scattering throws darts, and keeps each one that is far enough from those kept before it: random sequential
 * adsorption. A dart's place and turn come from a hash of the ground that it is thrown at, and a mask only removes
 * points afterwards, so no point depends on how much of the world is cooked.
 */
import { exp } from '../../graph-runtime/maths/elementary.ts';

export interface Darts {
  readonly positions: Float32Array;
  /** A hash of each dart, from which all of its chances are drawn. */
  readonly keys: Int32Array;
}

/** Darts that one job may hold. */
export const MOST_DARTS = 60_000_000;

/** The room that darts claim, as a multiple of the room that there is. Beyond this, more of them gain little. */
const MOST_THROWN = 5;
const STEP = 1 / 256;

/** The share of darts that find room on a surface: Schaaf and Talbot's fit, which jams at a cover of 0.547. */
function roomOnSurface(cover: number): number {
  const x = cover / 0.547;
  return (1 - x) * (1 - x) * (1 - x) * (1 + x * (0.812 + x * (0.4258 + x * 0.0716)));
}

export interface Throwing {
  /** Per square metre, or per metre of curve. */
  readonly darts: number;
  /** The density that is to be expected of them: the one asked for, if it fits. */
  readonly reached: number;
  /** Darts are tried in this many sweeps, each too sparse for the direction of the sweep to show. */
  readonly rounds: number;
}

/** How many darts it takes to leave `density` points that are `distance` apart. */
export function throwingFor(density: number, distance: number, on: 'surface' | 'curve'): Throwing {
  const claim = on === 'curve' ? distance : (Math.PI * distance * distance) / 4;
  const wanted = density * claim;
  if (wanted === 0) return { darts: density, reached: density, rounds: 1 };
  let [thrown, cover, blocked] = [0, 0, 0];
  while (cover < wanted && thrown < MOST_THROWN) {
    // On a line, this is Rényi's parking problem.
    const middle = thrown + STEP / 2;
    const room = on === 'curve' ? exp(-2 * blocked) : roomOnSurface(cover);
    const step = Math.min(STEP, (wanted - cover) / room);
    blocked += (step * (1 - exp(-middle))) / middle;
    cover = step < STEP ? wanted : cover + step * room;
    thrown += step;
  }
  return { darts: thrown / claim, reached: cover < wanted ? cover / claim : density, rounds: Math.ceil(thrown * 12) };
}

export interface Amount {
  readonly count: number;
  readonly density: number | null;
  readonly minDistance: number;
}

/** `size` is an area or a length. */
export const densityOver = (size: number, { count, density }: Amount): number =>
  size > 0 ? (density ?? count / size) : 0;

export const crowding = ({ reached }: Throwing, density: number): string =>
  `${Math.round((100 * reached) / density)}% of the points fit at this \`minDistance\``;
