import type { Vector2 } from '../../../graph-runtime/data/vector.ts';
import type { Station } from './stations.ts';

const sideOf = (from: Vector2, to: Vector2, [x, z]: Vector2): number =>
  (to[0] - from[0]) * (z - from[1]) - (to[1] - from[1]) * (x - from[0]);

/** A place where the road crosses itself in plan, if there is one. */
export function selfCrossing(stations: readonly Station[]): Vector2 | undefined {
  const segments = stations.slice(1).map(({ place: to }, index) => {
    const from = stations[index].place;
    return { from, to, west: Math.min(from[0], to[0]), east: Math.max(from[0], to[0]) };
  });
  segments.sort((a, b) => a.west - b.west);
  for (const [index, { from, to, east }] of segments.entries()) {
    for (let later = index + 1; later < segments.length && segments[later].west < east; later++) {
      const other = segments[later];
      const straddles = sideOf(from, to, other.from) * sideOf(from, to, other.to) < 0;
      if (straddles && sideOf(other.from, other.to, from) * sideOf(other.from, other.to, to) < 0) return from;
    }
  }
  return undefined;
}
