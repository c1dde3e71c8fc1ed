/**
 * No ray slips between two triangles that share an edge, as both compute that edge's test from the same numbers
 * (Woop, Benthin and Wald, "Watertight Ray/Triangle Intersection", 2013).
 */
import type { Bvh } from './buildBvh.ts';
import { completeHit, type Hit, stackFor } from './hit.ts';

/** Finds the first face, front or back, within `maxDistance` lengths of `direction`. A miss leaves `hit` as it was. */
export function castRay(
  bvh: Bvh,
  origin: ArrayLike<number>,
  direction: ArrayLike<number>,
  maxDistance: number,
  hit: Hit,
): boolean {
  const { boxes, links, order, corners } = bvh;
  const { positions, corners: points } = bvh.geometry;
  // The axes are renamed so that the ray runs mostly along z; a shear then makes it the z axis itself.
  let axisZ = Math.abs(direction[0]) > Math.abs(direction[1]) ? 0 : 1;
  if (Math.abs(direction[2]) > Math.abs(direction[axisZ])) axisZ = 2;
  const axisX = (axisZ + 1) % 3;
  const axisY = (axisZ + 2) % 3;
  const originX = origin[axisX];
  const originY = origin[axisY];
  const originZ = origin[axisZ];
  const inverseX = 1 / direction[axisX];
  const inverseY = 1 / direction[axisY];
  const inverseZ = 1 / direction[axisZ];
  const shearX = direction[axisX] * inverseZ;
  const shearY = direction[axisY] * inverseZ;
  if (order.length === 0 || !Number.isFinite(originX + originY + originZ + shearX + shearY)) return false;
  const nearX = inverseX < 0 ? axisX + 3 : axisX;
  const nearY = inverseY < 0 ? axisY + 3 : axisY;
  const nearZ = inverseZ < 0 ? axisZ + 3 : axisZ;
  const farX = (nearX + 3) % 6;
  const farY = (nearY + 3) % 6;
  const farZ = (nearZ + 3) % 6;

  // Keeps rounding from losing a ray that only grazes a box.
  const graze = 1 + 1e-12;
  const stack = stackFor(bvh);
  let waiting = 1;
  stack[0] = 0;
  // The product tells V8 that this is a number; otherwise every distance compared with it is boxed.
  let nearest = maxDistance * 1;
  let found = -1;
  while (waiting > 0) {
    const node = stack[--waiting];
    const box = node * 6;
    // A ray in the plane of a box's side gives NaN, which fails each comparison and so counts as inside.
    let enter = 0;
    let leave = nearest;
    let t = (boxes[box + nearX] - originX) * inverseX;
    if (t > enter) enter = t;
    t = (boxes[box + farX] - originX) * inverseX;
    if (t < leave) leave = t;
    t = (boxes[box + nearY] - originY) * inverseY;
    if (t > enter) enter = t;
    t = (boxes[box + farY] - originY) * inverseY;
    if (t < leave) leave = t;
    if (enter > leave * graze) continue;
    t = (boxes[box + nearZ] - originZ) * inverseZ;
    if (t > enter) enter = t;
    t = (boxes[box + farZ] - originZ) * inverseZ;
    if (t < leave) leave = t;
    if (enter > leave * graze || enter === Infinity) continue;

    const link = links[node * 2];
    const count = links[node * 2 + 1];
    if (count === 0) {
      const secondIsNearer = (boxes[link * 6 + nearZ] - boxes[box + 6 + nearZ]) * inverseZ < 0;
      stack[waiting++] = secondIsNearer ? node + 1 : link;
      stack[waiting++] = secondIsNearer ? link : node + 1;
      continue;
    }
    for (let slot = link; slot < link + count; slot++) {
      const element = order[slot];
      const a = points[corners[element * 3]] * 3;
      const b = points[corners[element * 3 + 1]] * 3;
      const c = points[corners[element * 3 + 2]] * 3;
      const az = positions[a + axisZ] - originZ;
      const bz = positions[b + axisZ] - originZ;
      const cz = positions[c + axisZ] - originZ;
      const ax = positions[a + axisX] - originX - shearX * az;
      const ay = positions[a + axisY] - originY - shearY * az;
      const bx = positions[b + axisX] - originX - shearX * bz;
      const by = positions[b + axisY] - originY - shearY * bz;
      const cx = positions[c + axisX] - originX - shearX * cz;
      const cy = positions[c + axisY] - originY - shearY * cz;
      const u = cx * by - cy * bx;
      const v = ax * cy - ay * cx;
      const w = bx * ay - by * ax;
      if ((u < 0 || v < 0 || w < 0) && (u > 0 || v > 0 || w > 0)) continue;
      const area = u + v + w;
      const distance = ((u * az + v * bz + w * cz) / area) * inverseZ;
      // A curve's segment, or a face seen edge on, has no area and gives NaN.
      if (!(distance >= 0 && distance <= nearest)) continue;
      nearest = distance;
      found = element;
      hit.weights[0] = u / area;
      hit.weights[1] = v / area;
      hit.weights[2] = w / area;
    }
  }
  if (found < 0) return false;
  hit.distance = Math.abs(nearest);
  completeHit(bvh, found, hit);
  return true;
}
