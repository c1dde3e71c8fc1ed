/** Scaling, then turning, then moving geometry, together with everything on it that has a direction. */

import { type Attribute, componentsOf } from '../../graph-runtime/data/attribute.ts';
import { bySet, copyCount, keepCopies } from '../../graph-runtime/data/copies.ts';
import {
  createGeometry,
  DOMAINS,
  type Domain,
  FACE,
  type Geometry,
  type Instances,
  pointsOf,
  withAttribute,
  withAttributes,
} from '../../graph-runtime/data/geometry.ts';
import { mergeGeometry } from '../../graph-runtime/data/mergeGeometry.ts';
import { hypot } from '../../graph-runtime/maths/elementary.ts';
import {
  fromEuler,
  lookRotation,
  multiplyQuaternions,
  quaternionAt,
  rotateVector,
} from '../../graph-runtime/maths/quaternion.ts';
import type { Vector3, Vector4 } from '../../graph-runtime/maths/vector.ts';
import { addScaled, distanceBetween, ORIGIN, times, vectorAt } from '../../graph-runtime/maths/vector.ts';
import { promote } from '../attribute/promote.ts';
import { expandInstances } from './instances.ts';
import {
  compose,
  DIRECTIONS,
  IDENTITY,
  isFrame,
  isTurn,
  type Matrix,
  mapDirection,
  mapFurtherTurns,
  mapVectors,
  moveFrames,
  multiply,
  placingOf,
} from './matrix.ts';
import { isAimed } from './orientation.ts';
import { reverseCorners } from './reversing.ts';

export interface Transform {
  readonly translate: Vector3;
  /** Degrees about X, then Y, then Z. */
  readonly rotate: Vector3;
  readonly scale: Vector3;
  readonly pivot: Vector3;
}

interface Motion {
  readonly turn: Vector4;
  readonly scale: Vector3;
  readonly matrix: Matrix;
  place(positions: Float32Array): Float32Array;
}

const scaled = (vector: Vector3, by: Vector3): Vector3 => [vector[0] * by[0], vector[1] * by[1], vector[2] * by[2]];
const mirrors = (scale: Vector3): boolean => scale[0] * scale[1] * scale[2] < 0;

/** Scales and turns each vector, which keeps its length. */
function mapDirections(values: Float32Array, turn: Vector4, scale: Vector3): Float32Array {
  const result = mapVectors(values, compose(ORIGIN, turn, scale));
  for (let start = 0; start < values.length; start += 3) {
    const length = hypot(result[start], result[start + 1], result[start + 2]);
    const factor = length > 0 ? hypot(values[start], values[start + 1], values[start + 2]) / length : 0;
    for (let axis = 0; axis < 3; axis++) result[start + axis] *= factor;
  }
  return result;
}

/** Turns each frame to where its forward and up axes go. With `scales`, also stretches those, in place. */
function mapRotations(values: Float32Array, turn: Vector4, scale: Vector3, scales?: Float32Array): Float32Array {
  const result = new Float32Array(values.length);
  const even = scale[0] > 0 && scale[0] === scale[1] && scale[0] === scale[2];
  for (let index = 0; index < values.length / 4; index++) {
    const own = quaternionAt(values, index);
    const axes = IDENTITY.slice(0, 3).map((axis) => scaled(rotateVector(own, axis), scale));
    result.set(multiplyQuaternions(turn, even ? own : lookRotation(axes[2], axes[1])), index * 4);
    if (!scales) continue;
    for (let axis = 0; axis < 3; axis++) scales[index * 3 + axis] *= even ? scale[0] : hypot(...axes[axis]);
    if (mirrors(scale)) scales[index * 3] *= -1;
  }
  return result;
}

function mapAttribute(name: string, attribute: Attribute, domain: Domain, motion: Motion): Float32Array | undefined {
  const { turn, scale } = motion;
  if (isFrame(name, attribute)) return moveFrames(attribute, motion.matrix, domain);
  if (isTurn(name, attribute)) return mapRotations(attribute.values as Float32Array, turn, scale);
  if (attribute.type !== 'vector3') return undefined;
  if (DIRECTIONS.includes(name)) return mapDirections(attribute.values, turn, scale);
  if (name === 'v') return mapVectors(attribute.values, motion.matrix);
  if (name === 'pivot') return motion.place(attribute.values);
  if (name !== 'N') return undefined;
  // Normals scale inversely. Cofactors do that without dividing, so flattening to a plane works too.
  const sign = mirrors(scale) ? -1 : 1;
  const [x, y, z] = scale;
  return mapDirections(attribute.values, turn, [sign * y * z, sign * x * z, sign * x * y]);
}

/** With `members`, only those points move. Instances stay. */
function transformPoints(geometry: Geometry, transform: Transform, members?: Uint8Array): Geometry {
  const { translate, scale, pivot } = transform;
  const turn = fromEuler(transform.rotate);
  const matrix = compose(addScaled(pivot, translate, 1), turn, scale);
  const place = (positions: Float32Array): Float32Array => mapVectors(positions, matrix, matrix[3], pivot);
  const motion = { turn, scale, place, matrix: multiply(matrix, compose(times(pivot, -1))) };
  const flip = (axis: number): number => (scale[axis] < 0 ? -1 : 1);
  const rigid = compose(ORIGIN, turn, [flip(0), flip(1), flip(2)]);
  let result = geometry;
  for (const domain of DOMAINS) {
    const moves =
      members && promote(geometry, { type: 'int', values: new Int32Array(members) }, 'point', domain, 'minimum');
    const write = (name: string, before: Attribute, values: Float32Array | undefined): void => {
      if (!values) return;
      const size = componentsOf(before.type);
      const kept = moves
        ? values.map((value, at) => (moves.values[Math.floor(at / size)] ? value : before.values[at]))
        : values;
      result = withAttribute(result, domain, name, { ...before, values: kept } as Attribute);
    };
    if (domain === 'point') write('P', { type: 'vector3', values: geometry.positions }, place(geometry.positions));
    for (const [name, before] of geometry.attributes[domain]) {
      const isFurther = name === 'rot' && before.type === 'vector4' && domain === 'point' && isAimed(geometry);
      write(
        name,
        before,
        isFurther ? mapFurtherTurns(before.values, rigid) : mapAttribute(name, before, domain, motion),
      );
    }
  }
  if (mirrors(scale)) {
    const moved = (face: number): boolean => !members || pointsOf(geometry, face).every((point) => members[point]);
    result = reverseCorners(result, (primitive) => geometry.shapes[primitive] === FACE && moved(primitive));
  }
  return result;
}

function transformCopies(copies: Instances, transform: Transform, members?: Uint8Array): Instances {
  const points = withAttributes(createGeometry({ positions: copies.positions }), 'point', copies.attributes);
  const { positions, attributes } = transformPoints(points, transform, members);
  const scales = copies.scales.slice();
  const rotations = mapRotations(copies.rotations, fromEuler(transform.rotate), transform.scale, scales);
  for (let copy = 0; members && copy < members.length; copy++) {
    if (members[copy]) continue;
    scales.set(vectorAt(copies.scales, copy), copy * 3);
    rotations.set(quaternionAt(copies.rotations, copy), copy * 4);
  }
  return { ...copies, positions, rotations, scales, attributes: attributes.point };
}

/** 1 for each copy that a stretch would shear, which no rotation and scale can express. */
function shearedCopies(copies: Instances, scale: Vector3): number[] {
  const moved = transformCopies(copies, { translate: ORIGIN, rotate: ORIGIN, pivot: ORIGIN, scale });
  const stretch = compose(ORIGIN, undefined, scale);
  const axesOf = (set: Instances, copy: number) => placingOf(set, copy).slice(0, 3);
  return Array.from({ length: copyCount(copies) }, (_, copy) => {
    const wanted = axesOf(copies, copy).map((axis) => mapDirection(stretch, axis));
    const allowed = 1e-5 * Math.max(...wanted.map((axis) => hypot(...axis)));
    return Number(axesOf(moved, copy).some((axis, index) => distanceBetween(axis, wanted[index]) > allowed));
  });
}

interface Selection {
  readonly points: Uint8Array;
  readonly copies: Uint8Array;
}

/** Copies that it would shear become ordinary geometry, and `onSheared` hears how many. */
export function transformGeometry(
  geometry: Geometry,
  transform: Transform,
  selection?: Selection,
  onSheared?: (count: number) => void,
): Geometry {
  const own = transformPoints(geometry, transform, selection?.points);
  const members = selection && bySet(geometry, selection.copies);
  const instances = geometry.instances.map((copies, set) => transformCopies(copies, transform, members?.[set]));
  const { scale } = transform;
  const isEven = scale.every((part) => Math.abs(part) === Math.abs(scale[0]));
  const sheared = Uint8Array.from(
    isEven ? [] : geometry.instances.flatMap((copies) => shearedCopies(copies, scale)),
    (isSheared, copy) => isSheared & (selection?.copies[copy] ?? 1),
  );
  if (!sheared.includes(1)) return { ...own, instances };
  onSheared?.(sheared.reduce((count, each) => count + each, 0));
  const remedy = 'An instance cannot be sheared. Scale evenly, or stretch the points before they are copied to.';
  const unpacked = expandInstances(createGeometry({ instances: keepCopies(geometry, sheared) }), remedy);
  const moved = [unpacked, ...unpacked.levels].map((level) => transformPoints(level, transform));
  const kept = keepCopies(
    { ...own, instances },
    sheared.map((isSheared) => 1 - isSheared),
  );
  return mergeGeometry([
    { ...own, instances: kept },
    { ...moved[0], levels: moved.slice(1) },
  ]);
}
