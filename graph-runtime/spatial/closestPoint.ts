import type { Bvh } from './buildBvh.ts';
import { completeHit, type Hit, stackFor } from './hit.ts';

/** The corners of the element being tested, measured from the place asked about. */
const triangle = new Float64Array(9);
const weights = new Float64Array(3);

function squaredGap(boxes: Float32Array, node: number, place: ArrayLike<number>): number {
  let sum = 0;
  for (let axis = 0; axis < 3; axis++) {
    const gap = Math.max(boxes[node * 6 + axis] - place[axis], place[axis] - boxes[node * 6 + 3 + axis], 0);
    sum += gap * gap;
  }
  return sum;
}

/** The squared distance from the origin to the inside of `triangle`, or Infinity when an edge is nearer. */
function toInside(): number {
  const ux = triangle[3] - triangle[0];
  const uy = triangle[4] - triangle[1];
  const uz = triangle[5] - triangle[2];
  const vx = triangle[6] - triangle[0];
  const vy = triangle[7] - triangle[1];
  const vz = triangle[8] - triangle[2];
  const uu = ux * ux + uy * uy + uz * uz;
  const uv = ux * vx + uy * vy + uz * vz;
  const vv = vx * vx + vy * vy + vz * vz;
  const alongU = -(triangle[0] * ux + triangle[1] * uy + triangle[2] * uz);
  const alongV = -(triangle[0] * vx + triangle[1] * vy + triangle[2] * vz);
  const determinant = uu * vv - uv * uv;
  const s = (vv * alongU - uv * alongV) / determinant;
  const t = (uu * alongV - uv * alongU) / determinant;
  if (!(determinant > 1e-14 * uu * vv && s >= 0 && t >= 0 && s + t <= 1)) return Infinity;
  weights[0] = 1 - s - t;
  weights[1] = s;
  weights[2] = t;
  const x = triangle[0] + s * ux + t * vx;
  const y = triangle[1] + s * uy + t * vy;
  const z = triangle[2] + s * uz + t * vz;
  return x * x + y * y + z * z;
}

/** The squared distance from the origin to the nearest of the first `edges` edges of `triangle`. */
function toEdges(edges: number): number {
  let least = Infinity;
  for (let from = 0; from < edges; from++) {
    const to = (from + 1) % 3;
    const x = triangle[from * 3];
    const y = triangle[from * 3 + 1];
    const z = triangle[from * 3 + 2];
    const dx = triangle[to * 3] - x;
    const dy = triangle[to * 3 + 1] - y;
    const dz = triangle[to * 3 + 2] - z;
    const t = Math.min(Math.max(-(x * dx + y * dy + z * dz) / (dx * dx + dy * dy + dz * dz || 1), 0), 1);
    const squared = (x + t * dx) * (x + t * dx) + (y + t * dy) * (y + t * dy) + (z + t * dz) * (z + t * dz);
    if (squared >= least) continue;
    least = squared;
    weights[from] = 1 - t;
    weights[to] = t;
    weights[(from + 2) % 3] = 0;
  }
  return least;
}

/** Finds the nearest place on any face or curve within `maxDistance`. A miss leaves `hit` as it was. */
export function closestPoint(bvh: Bvh, place: ArrayLike<number>, maxDistance: number, hit: Hit): boolean {
  const { boxes, links, order, corners } = bvh;
  const { positions, corners: points } = bvh.geometry;
  if (order.length === 0 || !(maxDistance >= 0) || !Number.isFinite(place[0] + place[1] + place[2])) return false;
  const stack = stackFor(bvh);
  let waiting = 1;
  stack[0] = 0;
  let least = maxDistance * maxDistance;
  let found = -1;
  while (waiting > 0) {
    const node = stack[--waiting];
    if (squaredGap(boxes, node, place) > least) continue;
    const link = links[node * 2];
    const count = links[node * 2 + 1];
    if (count === 0) {
      const secondIsNearer = squaredGap(boxes, link, place) < squaredGap(boxes, node + 1, place);
      stack[waiting++] = secondIsNearer ? node + 1 : link;
      stack[waiting++] = secondIsNearer ? link : node + 1;
      continue;
    }
    for (let slot = link; slot < link + count; slot++) {
      const first = order[slot] * 3;
      for (let corner = 0; corner < 3; corner++) {
        const point = points[corners[first + corner]] * 3;
        for (let axis = 0; axis < 3; axis++) triangle[corner * 3 + axis] = positions[point + axis] - place[axis];
      }
      let squared = corners[first + 1] === corners[first + 2] ? toEdges(1) : toInside();
      if (squared === Infinity) squared = toEdges(3);
      if (!(squared <= least)) continue;
      least = squared;
      found = order[slot];
      hit.weights.set(weights);
    }
  }
  if (found < 0) return false;
  hit.distance = Math.sqrt(least);
  completeHit(bvh, found, hit);
  return true;
}
