import type { Attribute } from '../../graph-runtime/data/attribute.ts';
import { type Domain, FACE, type Geometry, type Instances } from '../../graph-runtime/data/geometry.ts';
import { normaliseAll } from '../../graph-runtime/data/normals.ts';
import { hypot } from '../../graph-runtime/maths/elementary.ts';
import {
  lookRotation,
  mapQuaternions,
  NO_ROTATION,
  quaternionAt,
  rotateVector,
} from '../../graph-runtime/maths/quaternion.ts';
import type { Vector3, Vector4 } from '../../graph-runtime/maths/vector.ts';
import { cross, distanceBetween, dot, normalise, ORIGIN, times, vectorAt } from '../../graph-runtime/maths/vector.ts';
import { isAimed } from './orientation.ts';
import { reverseCorners } from './reversing.ts';

/** Where the X, Y and Z axes go, and then the origin. */
export type Matrix = readonly [Vector3, Vector3, Vector3, Vector3];

export const IDENTITY: Matrix = [[1, 0, 0], [0, 1, 0], [0, 0, 1], ORIGIN];

/** The attributes that turn as directions do. */
export const DIRECTIONS = ['tangent', 'bitangent', 'up'];

export const isTurn = (name: string, { type }: Attribute): boolean =>
  type === 'vector4' && (name === 'rot' || name === 'orient');

/** Whether it is the matrix that turns and sizes what stands on a point. */
export const isFrame = (name: string, { type }: Attribute): boolean =>
  name === 'transform' && (type === 'matrix3' || type === 'matrix4');

export function frameAt({ type, values }: Attribute, element: number): Matrix {
  const side = type === 'matrix3' ? 3 : 4;
  const row = (index: number): Vector3 => vectorAt(values.subarray((element * side + index) * side), 0);
  return [row(0), row(1), row(2), side === 4 ? row(3) : ORIGIN];
}

export function mapFrames(attribute: Attribute, map: (frame: Matrix) => Matrix): Float32Array {
  const side = attribute.type === 'matrix3' ? 3 : 4;
  const result = Float32Array.from(attribute.values);
  for (let element = 0; element < result.length / (side * side); element++) {
    const rows = map(frameAt(attribute, element));
    for (let row = 0; row < side; row++) result.set(rows[row], (element * side + row) * side);
  }
  return result;
}

/** On a point, a frame's origin is an offset from the point, which has moved already. */
export function moveFrames(attribute: Attribute, matrix: Matrix, domain: Domain): Float32Array {
  const moving: Matrix = domain === 'point' ? [matrix[0], matrix[1], matrix[2], ORIGIN] : matrix;
  return mapFrames(attribute, (frame) => multiply(moving, frame));
}

/** Scales, then turns, then moves. */
export function compose(move: Vector3, turn: Vector4 = NO_ROTATION, scale: Vector3 = [1, 1, 1]): Matrix {
  const axis = (index: number): Vector3 => rotateVector(turn, times(IDENTITY[index], scale[index]));
  return [axis(0), axis(1), axis(2), move];
}

/** Undoes `compose`, as nearly as it can be where the axes are not at right angles. A mirror is a negative X. */
export function decompose(matrix: Matrix): { turn: Vector4; scale: Vector3; isSheared: boolean } {
  const turn = lookRotation(matrix[2], matrix[1]);
  const sizeAlong = (axis: number): number => dot(matrix[axis], rotateVector(turn, IDENTITY[axis]));
  const scale: Vector3 = [sizeAlong(0), sizeAlong(1), sizeAlong(2)];
  const allowed = 1e-4 * hypot(...scale);
  const isSheared = compose(matrix[3], turn, scale).some((axis, row) => distanceBetween(axis, matrix[row]) > allowed);
  return { turn, scale, isSheared };
}

export const placingOf = ({ positions, rotations, scales }: Instances, copy: number): Matrix =>
  compose(vectorAt(positions, copy), quaternionAt(rotations, copy), vectorAt(scales, copy));

export function mapDirection([a, b, c]: Matrix, [x, y, z]: Vector3): Vector3 {
  return [a[0] * x + b[0] * y + c[0] * z, a[1] * x + b[1] * y + c[1] * z, a[2] * x + b[2] * y + c[2] * z];
}

export function mapPlace(matrix: Matrix, place: Vector3): Vector3 {
  const [x, y, z] = mapDirection(matrix, place);
  return [x + matrix[3][0], y + matrix[3][1], z + matrix[3][2]];
}

/** The last acts first. */
export function multiply(...matrices: Matrix[]): Matrix {
  return matrices.reduce((outer, [x, y, z, origin]) => [
    mapDirection(outer, x),
    mapDirection(outer, y),
    mapDirection(outer, z),
    mapPlace(outer, origin),
  ]);
}

export const mirrors = ([x, y, z]: Matrix): boolean => dot(cross(x, y), z) < 0;

/** Each vector is taken from `pivot`, and the origin of the matrix is ignored unless it is given as `move`. */
export function mapVectors(values: Float32Array, [a, b, c]: Matrix, move = ORIGIN, pivot = ORIGIN): Float32Array {
  const result = new Float32Array(values.length);
  for (let start = 0; start < values.length; start += 3) {
    const x = values[start] - pivot[0];
    const y = values[start + 1] - pivot[1];
    const z = values[start + 2] - pivot[2];
    for (let axis = 0; axis < 3; axis++) result[start + axis] = a[axis] * x + b[axis] * y + c[axis] * z + move[axis];
  }
  return result;
}

/** Beside `up`, a `rot` is a further turn in the world, so only its axis follows. */
export function mapFurtherTurns(values: Float32Array, matrix: Matrix): Float32Array {
  return mapQuaternions(values, ([x, y, z, w]) => {
    const length = (mirrors(matrix) ? -1 : 1) * hypot(x, y, z);
    return [...times(normalise(mapDirection(matrix, [x, y, z])), length), w];
  });
}

function mapValues(name: string, attribute: Attribute, matrix: Matrix, isFurther: boolean): Float32Array | undefined {
  const values = attribute.values as Float32Array;
  if (isTurn(name, attribute)) {
    if (isFurther) return mapFurtherTurns(values, matrix);
    const turned = (own: Vector4, axis: number): Vector3 => mapDirection(matrix, rotateVector(own, IDENTITY[axis]));
    return mapQuaternions(values, (own) => lookRotation(turned(own, 2), turned(own, 1)));
  }
  if (attribute.type !== 'vector3') return undefined;
  if (name === 'v') return mapVectors(values, matrix);
  if (name === 'pivot') return mapVectors(values, matrix, matrix[3]);
  if (DIRECTIONS.includes(name)) return normaliseAll(mapVectors(values, matrix));
  if (name !== 'N') return undefined;
  const [x, y, z] = matrix;
  const cofactor = (first: Vector3, second: Vector3): Vector3 => times(cross(first, second), mirrors(matrix) ? -1 : 1);
  return normaliseAll(mapVectors(values, [cofactor(y, z), cofactor(z, x), cofactor(x, y), ORIGIN]));
}

/** Gives attributes of every domain new values, wherever `map` has some. */
export function mapAttributes(
  geometry: Geometry,
  map: (name: string, attribute: Attribute, domain: Domain) => Float32Array | undefined,
): Geometry {
  const on = (domain: Domain): Map<string, Attribute> => {
    const mapped = new Map(geometry.attributes[domain]);
    for (const [name, attribute] of mapped) {
      const values = map(name, attribute, domain);
      if (values) mapped.set(name, { ...attribute, values } as Attribute);
    }
    return mapped;
  };
  const attributes = { point: on('point'), corner: on('corner'), primitive: on('primitive'), detail: on('detail') };
  return { ...geometry, attributes };
}

/** Mirrored faces stay the right way out. Instances are not moved. */
export function applyMatrix(geometry: Geometry, matrix: Matrix): Geometry {
  if (matrix.every((vector, row) => vector.every((value, axis) => value === IDENTITY[row][axis]))) return geometry;
  const moved = {
    ...mapAttributes(geometry, (name, attribute, domain) =>
      isFrame(name, attribute)
        ? moveFrames(attribute, matrix, domain)
        : mapValues(name, attribute, matrix, domain === 'point' && isAimed(geometry)),
    ),
    positions: mapVectors(geometry.positions, matrix, matrix[3]),
    levels: geometry.levels.map((level) => applyMatrix(level, matrix)),
  };
  if (!mirrors(matrix)) return moved;
  return { ...reverseCorners(moved, (primitive) => geometry.shapes[primitive] === FACE), levels: moved.levels };
}
