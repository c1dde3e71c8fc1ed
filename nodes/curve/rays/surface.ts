import type { Geometry } from '../../../graph-runtime/data/geometry.ts';
import { bvhOf, castRay, createHit } from '../../../graph-runtime/spatial/bvh.ts';

/** Something that rays can hit. */
export interface Surface {
  /** Finds the nearest hit within `reach`, and leaves it in `position` and `normal`. `direction` has length 1. */
  cast(origin: Float64Array, direction: Float64Array, reach: number, bothWays: boolean): boolean;
  readonly position: Float64Array;
  /** Of the last hit, and of unit length. */
  normal(): Float64Array;
}

export function meshSurface(mesh: Geometry): Surface {
  const bvh = bvhOf(mesh);
  const hit = createHit();
  const backwards = new Float64Array(3);
  return {
    position: hit.position,
    normal: () => hit.normal,
    cast(origin, direction, reach, bothWays) {
      const ahead = castRay(bvh, origin, direction, reach, hit);
      for (let axis = 0; axis < 3; axis++) backwards[axis] = -direction[axis];
      // On a tie the hit ahead is kept.
      const behind = bothWays && castRay(bvh, origin, backwards, ahead ? hit.distance * (1 - 1e-15) : reach, hit);
      if (!ahead && !behind) return false;
      // A ray that has no part along an axis must not move its point along it, even by rounding.
      for (let axis = 0; axis < 3; axis++) if (direction[axis] === 0) hit.position[axis] = origin[axis];
      return true;
    },
  };
}
