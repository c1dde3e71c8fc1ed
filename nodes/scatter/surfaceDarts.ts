/** Throws darts at triangles or at the segments of curves. Each one's darts come from the places of its corners. */
import { CLOSED_CURVE, FACE, type Geometry } from '../../graph-runtime/data/geometry.ts';
import { triangulate } from '../../graph-runtime/data/triangulate.ts';
import { checkLimit } from '../../graph-runtime/limits.ts';
import { hypot } from '../../graph-runtime/maths/elementary.ts';
import { hashInts, random } from '../../graph-runtime/maths/random.ts';
import { bitsOf } from './chance.ts';
import { type Darts, MOST_DARTS } from './darts.ts';

/** Triangles, or segments whose last corner is given twice. */
export interface Targets {
  readonly on: 'surface' | 'curve';
  readonly corners: Uint32Array;
  readonly primitives: Uint32Array;
  /** Areas or lengths. */
  readonly sizes: Float64Array;
  /** A triangle's normal or a segment's direction, of any length. */
  readonly directions: Float32Array;
}

function segmentsOf({ offsets, shapes }: Geometry): Pick<Targets, 'corners' | 'primitives'> {
  const [corners, primitives]: number[][] = [[], []];
  for (let curve = 0; curve < shapes.length; curve++) {
    const [first, end] = [offsets[curve], offsets[curve + 1]];
    for (let corner = first; corner < (shapes[curve] === CLOSED_CURVE ? end : end - 1); corner++) {
      const next = corner + 1 < end ? corner + 1 : first;
      corners.push(corner, next, next);
      primitives.push(curve);
    }
  }
  return { corners: Uint32Array.from(corners), primitives: Uint32Array.from(primitives) };
}

/** The faces, or the curves where there are none. */
export function targetsOf(geometry: Geometry): Targets {
  const { positions, corners: points } = geometry;
  const on = geometry.shapes.includes(FACE) ? 'surface' : 'curve';
  const { corners, primitives } = on === 'surface' ? triangulate(geometry) : segmentsOf(geometry);
  const sizes = new Float64Array(primitives.length);
  const directions = new Float32Array(corners.length);
  for (let start = 0; start < corners.length; start += 3) {
    const a = points[corners[start]] * 3;
    const b = points[corners[start + 1]] * 3;
    const c = points[corners[start + 2]] * 3;
    const ux = positions[b] - positions[a];
    const uy = positions[b + 1] - positions[a + 1];
    const uz = positions[b + 2] - positions[a + 2];
    const vx = positions[c] - positions[a];
    const vy = positions[c + 1] - positions[a + 1];
    const vz = positions[c + 2] - positions[a + 2];
    directions[start] = on === 'curve' ? ux : (uy * vz - uz * vy) / 2;
    directions[start + 1] = on === 'curve' ? uy : (uz * vx - ux * vz) / 2;
    directions[start + 2] = on === 'curve' ? uz : (ux * vy - uy * vx) / 2;
    sizes[start / 3] = hypot(directions[start], directions[start + 1], directions[start + 2]);
  }
  return { on, corners, primitives, sizes, directions };
}

export interface SurfaceDarts extends Darts {
  readonly targets: Uint32Array;
  /** Per dart, the weights of its target's second and third corner. */
  readonly weights: Float32Array;
}

export function throwAtTargets(geometry: Geometry, all: Targets, density: number, seed: number): SurfaceDarts {
  const { on, corners, sizes } = all;
  const { positions: from, corners: points } = geometry;
  const bits = bitsOf(from);
  const pointKeys = new Int32Array(bits.length / 3);
  for (let point = 0; point < pointKeys.length; point++) {
    pointKeys[point] = hashInts(seed, bits[point * 3], bits[point * 3 + 1], bits[point * 3 + 2]);
  }
  const targetKeys = new Int32Array(sizes.length);
  const countOn = (target: number): number =>
    Math.floor(sizes[target] * density + (targetKeys[target] >>> 0) / 2 ** 32);
  let count = 0;
  for (let target = 0; target < sizes.length; target++) {
    const start = target * 3;
    const first = pointKeys[points[corners[start]]];
    targetKeys[target] = hashInts(first, pointKeys[points[corners[start + 1]]], pointKeys[points[corners[start + 2]]]);
    count += countOn(target);
  }
  checkLimit(count, MOST_DARTS, 'trial points', 'Lower the density.');

  const positions = new Float32Array(count * 3);
  const keys = new Int32Array(count);
  const targets = new Uint32Array(count);
  const weights = new Float32Array(count * 2);
  for (let target = 0, dart = 0; target < sizes.length; target++) {
    const a = points[corners[target * 3]] * 3;
    const b = points[corners[target * 3 + 1]] * 3;
    const c = points[corners[target * 3 + 2]] * 3;
    for (let left = countOn(target); left > 0; left--, dart++) {
      const key = hashInts(targetKeys[target], left) | 0;
      const first = random(key, 0, 1);
      const second = on === 'curve' ? 0 : random(key, 0, 2);
      // The far half of the parallelogram folds back onto the triangle.
      const u = first + second > 1 ? 1 - first : first;
      const v = first + second > 1 ? 1 - second : second;
      for (let axis = 0; axis < 3; axis++) {
        const origin = from[a + axis];
        positions[dart * 3 + axis] = origin + (from[b + axis] - origin) * u + (from[c + axis] - origin) * v;
      }
      keys[dart] = key;
      targets[dart] = target;
      weights[dart * 2] = u;
      weights[dart * 2 + 1] = v;
    }
  }
  return { positions, keys, targets, weights };
}
