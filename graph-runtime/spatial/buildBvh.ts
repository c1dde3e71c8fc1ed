/**
 * Builds a bounding volume hierarchy by sorting elements along a Morton curve and splitting at the highest bit that
 * differs (Lauterbach et al., "Fast BVH Construction on GPUs", 2009).
 */
import { FACE, type Geometry, OPEN_CURVE } from '../data/geometry.ts';
import { triangulate } from '../data/triangulate.ts';

export interface Bvh {
  readonly geometry: Geometry;
  /** Three corners per element. A curve's segment is a triangle whose last two corners are the same. */
  readonly corners: Uint32Array;
  readonly primitives: Uint32Array;
  /** The elements, leaf after leaf. */
  readonly order: Uint32Array;
  /** Per node: min x, y, z, then max x, y, z. */
  readonly boxes: Float32Array;
  /** Per node: a leaf's start in `order` and its count, or a branch's second child and 0. The first child is next. */
  readonly links: Uint32Array;
  readonly depth: number;
}

const LEAF_SIZE = 4;
const CELLS = 1024;
/** More elements than this in one Morton cell are sorted again on a grid of their own, as a pebble on a plain needs. */
const CROWD = 32;

/** A cell's number with two zero bits after each of its own. */
const SPREAD = Uint32Array.from({ length: CELLS }, (_, cell) => {
  let spread = 0;
  for (let bit = 0; bit < 10; bit++) spread |= ((cell >> bit) & 1) << (3 * bit);
  return spread;
});

function elementsOf(geometry: Geometry): Pick<Bvh, 'corners' | 'primitives'> {
  const triangles = triangulate(geometry);
  const { offsets, shapes } = geometry;
  const segmentsOf = (curve: number): number => {
    if (shapes[curve] === FACE) return 0;
    const size = offsets[curve + 1] - offsets[curve];
    return shapes[curve] === OPEN_CURVE && size > 1 ? size - 1 : size;
  };
  let element = triangles.primitives.length;
  let total = element;
  for (let curve = 0; curve < shapes.length; curve++) total += segmentsOf(curve);
  if (total === element) return triangles;

  const corners = new Uint32Array(total * 3);
  const primitives = new Uint32Array(total);
  corners.set(triangles.corners);
  primitives.set(triangles.primitives);
  for (let curve = 0; curve < shapes.length; curve++) {
    for (let step = 0, segments = segmentsOf(curve); step < segments; step++, element++) {
      const corner = offsets[curve] + step;
      const next = corner + 1 < offsets[curve + 1] ? corner + 1 : offsets[curve];
      corners[element * 3] = corner;
      corners[element * 3 + 1] = next;
      corners[element * 3 + 2] = next;
      primitives[element] = curve;
    }
  }
  return { corners, primitives };
}

/** Writes the box around the elements `order[start]` to `order[end - 1]` at `boxes[at]`. */
function enclose(bvh: Bvh, start: number, end: number, boxes: Float32Array, at: number): void {
  const { corners, order } = bvh;
  const { positions, corners: points } = bvh.geometry;
  let minX = Infinity;
  let minY = Infinity;
  let minZ = Infinity;
  let maxX = -Infinity;
  let maxY = -Infinity;
  let maxZ = -Infinity;
  for (let slot = start; slot < end; slot++) {
    for (let corner = order[slot] * 3, last = corner + 2; corner <= last; corner++) {
      const point = points[corners[corner]] * 3;
      const x = positions[point];
      const y = positions[point + 1];
      const z = positions[point + 2];
      if (x < minX) minX = x;
      if (x > maxX) maxX = x;
      if (y < minY) minY = y;
      if (y > maxY) maxY = y;
      if (z < minZ) minZ = z;
      if (z > maxZ) maxZ = z;
    }
  }
  boxes[at] = minX;
  boxes[at + 1] = minY;
  boxes[at + 2] = minZ;
  boxes[at + 3] = maxX;
  boxes[at + 4] = maxY;
  boxes[at + 5] = maxZ;
}

/** Sorts 30-bit codes, and `order` with them, ten bits at a time. */
function radixSort(codes: Uint32Array, order: Uint32Array): void {
  let [fromCodes, fromOrder] = [codes, order];
  let toCodes: Uint32Array = new Uint32Array(codes.length);
  let toOrder: Uint32Array = new Uint32Array(codes.length);
  for (let shift = 0; shift < 30; shift += 10) {
    const starts = new Uint32Array(CELLS + 1);
    for (let slot = 0; slot < codes.length; slot++) starts[((fromCodes[slot] >> shift) & (CELLS - 1)) + 1]++;
    for (let digit = 1; digit < CELLS; digit++) starts[digit] += starts[digit - 1];
    for (let slot = 0; slot < codes.length; slot++) {
      const target = starts[(fromCodes[slot] >> shift) & (CELLS - 1)]++;
      toCodes[target] = fromCodes[slot];
      toOrder[target] = fromOrder[slot];
    }
    [fromCodes, fromOrder, toCodes, toOrder] = [toCodes, toOrder, fromCodes, fromOrder];
  }
  codes.set(fromCodes);
  order.set(fromOrder);
}

/** Sorts a run of elements by the Morton code of their centres, in cubic cells. */
function sortAlongCurve(bvh: Bvh, codes: Uint32Array, start: number, end: number): void {
  const { corners, order } = bvh;
  const { positions, corners: points } = bvh.geometry;
  const box = new Float32Array(6);
  enclose(bvh, start, end, box, 0);
  const scale = (CELLS - 0.001) / Math.max(box[3] - box[0], box[4] - box[1], box[5] - box[2], 1e-30);
  for (let slot = start; slot < end; slot++) {
    const a = points[corners[order[slot] * 3]] * 3;
    const b = points[corners[order[slot] * 3 + 1]] * 3;
    const c = points[corners[order[slot] * 3 + 2]] * 3;
    let code = 0;
    for (let axis = 0; axis < 3; axis++) {
      const centre = (positions[a + axis] + positions[b + axis] + positions[c + axis]) / 3;
      code = (code << 1) | SPREAD[((centre - box[axis]) * scale) & (CELLS - 1)];
    }
    codes[slot] = code;
  }
  radixSort(codes.subarray(start, end), order.subarray(start, end));
}

/** The first slot whose code has the highest bit in which the run differs; the middle when it does not differ. */
function splitOf(codes: Uint32Array, start: number, end: number): number {
  const difference = codes[start] ^ codes[end - 1];
  if (difference === 0) return (start + end) >>> 1;
  const bit = 1 << (31 - Math.clz32(difference));
  let low = start;
  let high = end - 1;
  while (high - low > 1) {
    const middle = (low + high) >>> 1;
    if (codes[middle] & bit) high = middle;
    else low = middle;
  }
  return high;
}

export function buildBvh(geometry: Geometry): Bvh {
  const { corners, primitives } = elementsOf(geometry);
  const count = primitives.length;
  const order = new Uint32Array(count);
  for (let element = 0; element < count; element++) order[element] = element;
  // Room for the worst case. Pages that are never written cost nothing.
  const boxes = new Float32Array(count * 12);
  const links = new Uint32Array(count * 4);
  const bvh = { geometry, corners, primitives, order, boxes, links, depth: 0 };
  const codes = new Uint32Array(count);
  let nodes = 0;

  const addNode = (start: number, end: number, depth: number): number => {
    const node = nodes++;
    if (end - start <= LEAF_SIZE) {
      links[node * 2] = start;
      links[node * 2 + 1] = end - start;
      enclose(bvh, start, end, boxes, node * 6);
      if (depth > bvh.depth) bvh.depth = depth;
      return node;
    }
    if (end - start > CROWD && codes[start] === codes[end - 1]) sortAlongCurve(bvh, codes, start, end);
    const split = splitOf(codes, start, end);
    const first = addNode(start, split, depth + 1) * 6;
    links[node * 2] = addNode(split, end, depth + 1);
    const second = links[node * 2] * 6;
    for (let low = 0, high = 3; low < 3; low++, high++) {
      boxes[node * 6 + low] = Math.min(boxes[first + low], boxes[second + low]);
      boxes[node * 6 + high] = Math.max(boxes[first + high], boxes[second + high]);
    }
    return node;
  };
  if (count > 0) {
    sortAlongCurve(bvh, codes, 0, count);
    addNode(0, count, 1);
  }
  return bvh;
}
