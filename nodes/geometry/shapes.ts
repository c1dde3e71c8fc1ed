/** The plain shapes, as functions. */
import {
  createGeometry,
  FACE,
  fromPrimitives,
  type Geometry,
  withAttribute,
} from '../../graph-runtime/data/geometry.ts';
import type { Vector3 } from '../../graph-runtime/data/vector.ts';
import { checkLimit, limits } from '../../graph-runtime/limits.ts';
import { cos, sin } from '../../graph-runtime/maths/elementary.ts';
import { param } from '../../graph-runtime/node/param.ts';

export const centreParam = param.vector3({ default: [0, 0, 0], unit: 'metres', help: 'Where its middle is.' });

/** A curve's or a box's points pass through plain arrays, so they have a lower limit than points in general. */
export function checkSegments(points: number): void {
  checkLimit(points, limits.points / 10, 'points', 'Use fewer segments.');
}

export function runOfPoints(positions: Float32Array, shape: number): Geometry {
  const corners = new Uint32Array(positions.length / 3).map((_, point) => point);
  return createGeometry({
    positions,
    corners,
    offsets: Uint32Array.of(0, corners.length),
    shapes: Uint8Array.of(shape),
  });
}

/** The faces, facing up, of points laid out in rows from the north-west. */
export function gridFaces(columns: number, rows: number, faces: 'quads' | 'triangles'): Partial<Geometry> {
  const [northWest, northEast, southWest, southEast] = [0, 1, columns, columns + 1];
  const cell =
    faces === 'quads'
      ? [northWest, southWest, southEast, northEast]
      : [northWest, southWest, southEast, northWest, southEast, northEast];
  const corners = new Uint32Array((columns - 1) * (rows - 1) * cell.length);
  let corner = 0;
  for (let row = 0; row < rows - 1; row++) {
    for (let column = 0; column < columns - 1; column++) {
      for (const step of cell) corners[corner++] = row * columns + column + step;
    }
  }
  const sides = faces === 'quads' ? 4 : 3;
  const shapes = new Uint8Array(corners.length / sides).fill(FACE);
  return { corners, shapes, offsets: new Uint32Array(shapes.length + 1).map((_, face) => face * sides) };
}

/** From (0, 0) in the south-west to (1, 1) in the north-east. */
export function gridUvs(columns: number, rows: number): Float32Array {
  const uvs = new Float32Array(columns * rows * 2);
  for (let point = 0; point < columns * rows; point++) {
    uvs[point * 2] = (point % columns) / Math.max(1, columns - 1);
    uvs[point * 2 + 1] = 1 - Math.floor(point / columns) / Math.max(1, rows - 1);
  }
  return uvs;
}

/** Each side's corner at uv (0, 0), and the directions of u and v. */
const CUBE_SIDES: readonly (readonly [Vector3, Vector3, Vector3])[] = [
  [
    [1, 0, 1],
    [0, 0, -1],
    [0, 1, 0],
  ],
  [
    [0, 0, 0],
    [0, 0, 1],
    [0, 1, 0],
  ],
  [
    [0, 1, 1],
    [1, 0, 0],
    [0, 0, -1],
  ],
  [
    [0, 0, 0],
    [1, 0, 0],
    [0, 0, 1],
  ],
  [
    [0, 0, 1],
    [1, 0, 0],
    [0, 1, 0],
  ],
  [
    [1, 0, 0],
    [-1, 0, 0],
    [0, 1, 0],
  ],
];

/** The corners of a cell, counter-clockwise. */
const AROUND = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
];

/** A closed surface from cells of (u, v). Corners that land in one place share a point. */
function weldCells(
  patches: number,
  across: number,
  up: number,
  place: (patch: number, u: number, v: number) => Vector3,
) {
  const numbers = new Map<string, number>();
  const positions: number[] = [];
  const faces: number[][] = [];
  const uvs: number[] = [];
  for (let cell = 0; cell < patches * across * up; cell++) {
    const face: number[] = [];
    for (const [right, above] of AROUND) {
      const u = ((cell % across) + right) / across;
      const v = ((Math.floor(cell / across) % up) + above) / up;
      const position = place(Math.floor(cell / (across * up)), u, v);
      const key = position.map((value) => Math.round(value * 1e9)).join();
      const point = numbers.get(key) ?? numbers.size;
      if (point === numbers.size) positions.push(...position);
      numbers.set(key, point);
      if (face.includes(point)) continue;
      face.push(point);
      uvs.push(u, v);
    }
    faces.push(face);
  }
  const surface = fromPrimitives(positions, faces, FACE);
  return withAttribute(surface, 'corner', 'uv', { type: 'vector2', values: Float32Array.from(uvs) });
}

/** From -1 to 1 on each axis, with UVs that cover each side once. */
export function unitCube(segments: number): Geometry {
  checkSegments(6 * segments * segments);
  return weldCells(6, segments, segments, (side, u, v) => {
    const [origin, right, up] = CUBE_SIDES[side];
    const along = (axis: number): number => 2 * (origin[axis] + u * right[axis] + v * up[axis]) - 1;
    return [along(0), along(1), along(2)];
  });
}

export function unitGlobe(segments: number, rings: number): Geometry {
  checkSegments(segments * rings);
  return weldCells(1, segments, rings, (_, u, v) => {
    const longitude = 2 * Math.PI * (u % 1);
    const radius = v % 1 === 0 ? 0 : sin(Math.PI * v);
    return [radius * sin(longitude), -cos(Math.PI * v), radius * cos(longitude)];
  });
}
