import type { Bvh } from './buildBvh.ts';

/** Where a query met the geometry. */
export interface Hit {
  /** Along a ray, in lengths of its direction; to a closest point, in metres. */
  distance: number;
  primitive: number;
  readonly position: Float64Array;
  /** Of unit length, out of the front of the triangle; zero on a curve. */
  readonly normal: Float64Array;
  /** Three corners, their points, and the weights that blend their attributes into the value at `position`. */
  readonly corners: Uint32Array;
  readonly points: Uint32Array;
  readonly weights: Float64Array;
}

export function createHit(): Hit {
  return {
    distance: Infinity,
    primitive: -1,
    position: new Float64Array(3),
    normal: new Float64Array(3),
    corners: new Uint32Array(3),
    points: new Uint32Array(3),
    weights: new Float64Array(3),
  };
}

/** Fills in the rest of a hit whose distance and weights are set. */
export function completeHit(bvh: Bvh, element: number, hit: Hit): void {
  const { positions, corners } = bvh.geometry;
  const { position, normal, points, weights } = hit;
  hit.primitive = bvh.primitives[element];
  for (let corner = 0; corner < 3; corner++) {
    hit.corners[corner] = bvh.corners[element * 3 + corner];
    points[corner] = corners[hit.corners[corner]];
  }
  const a = points[0] * 3;
  const b = points[1] * 3;
  const c = points[2] * 3;
  const abX = positions[b] - positions[a];
  const abY = positions[b + 1] - positions[a + 1];
  const abZ = positions[b + 2] - positions[a + 2];
  const acX = positions[c] - positions[a];
  const acY = positions[c + 1] - positions[a + 1];
  const acZ = positions[c + 2] - positions[a + 2];
  position[0] = positions[a] + abX * weights[1] + acX * weights[2];
  position[1] = positions[a + 1] + abY * weights[1] + acY * weights[2];
  position[2] = positions[a + 2] + abZ * weights[1] + acZ * weights[2];
  const x = abY * acZ - abZ * acY;
  const y = abZ * acX - abX * acZ;
  const z = abX * acY - abY * acX;
  const scale = 1 / (Math.sqrt(x * x + y * y + z * z) || 1);
  normal[0] = x * scale;
  normal[1] = y * scale;
  normal[2] = z * scale;
}

let stack = new Uint32Array(64);

/** Room for the nodes that a query has yet to visit. Queries never overlap, so they share it. */
export function stackFor(bvh: Bvh): Uint32Array {
  if (stack.length <= bvh.depth) stack = new Uint32Array(bvh.depth + 1);
  return stack;
}
