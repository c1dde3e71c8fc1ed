/** Other programs' axes and units. Each keeps east on +X, so that geometry lines up with an exported terrain. */
import { placementsOf } from '../../algorithms/mesh/instances.ts';
import {
  applyMatrix,
  isFrame,
  isTurn,
  type Matrix,
  mapAttributes,
  mapDirection,
  mapFrames,
  mirrors,
  multiply,
} from '../../algorithms/mesh/matrix.ts';
import { type Geometry, type Instances, withAttributes } from '../../graph-runtime/data/geometry.ts';
import { hypot } from '../../graph-runtime/maths/elementary.ts';
import { mapQuaternions } from '../../graph-runtime/maths/quaternion.ts';
import { ORIGIN, times } from '../../graph-runtime/maths/vector.ts';

export const SOURCES = ['generic', 'unity', 'unreal', 'blender'] as const;
export type Source = (typeof SOURCES)[number];

/** What a program's X, Y and Z are here. */
export const AXES = {
  generic: [[1, 0, 0], [0, 1, 0], [0, 0, 1], ORIGIN],
  unity: [[1, 0, 0], [0, 1, 0], [0, 0, -1], ORIGIN],
  unreal: [[0.01, 0, 0], [0, 0, 0.01], [0, 0.01, 0], ORIGIN],
  blender: [[1, 0, 0], [0, 0, -1], [0, 1, 0], ORIGIN],
  // Both engines take a mesh file to be right-handed, and negate one axis themselves: Unity X, and Unreal Y.
  unityMeshFile: [[-1, 0, 0], [0, 1, 0], [0, 0, -1], ORIGIN],
  unrealMeshFile: [[0.01, 0, 0], [0, 0, -0.01], [0, 0.01, 0], ORIGIN],
  centimetres: [[0.01, 0, 0], [0, 0.01, 0], [0, 0, 0.01], ORIGIN],
} as const satisfies Record<string, Matrix>;

const LENGTHS = ['width', 'radius'];

export function inverseAxes([x, y, z]: Matrix): Matrix {
  const unit = hypot(...x);
  const row = (axis: number) => times([x[axis] / unit, y[axis] / unit, z[axis] / unit], 1 / unit);
  return [row(0), row(1), row(2), ORIGIN];
}

function instancesInAxes(copies: Instances, axes: Matrix): Instances {
  const { positions, attributes } = changeAxes(withAttributes(placementsOf(copies), 'point', copies.attributes), axes);
  const own = new Map([...attributes.point].filter(([name]) => copies.attributes.has(name)));
  const [rotations, scales] = ['rot', 'scale'].map((name) => attributes.point.get(name)?.values as Float32Array);
  return { ...copies, prototype: changeAxes(copies.prototype, axes), positions, rotations, scales, attributes: own };
}

/** Restates geometry in other axes. Unlike a transform, this leaves "no rotation" as no rotation. */
export function changeAxes(geometry: Geometry, axes: Matrix): Geometry {
  const unit = hypot(...axes[0]);
  const handedness = mirrors(axes) ? -1 : 1;
  const instances = geometry.instances.map((copies) => instancesInAxes(copies, axes));
  const levels = geometry.levels.map((level) => changeAxes(level, axes));
  return mapAttributes(
    { ...applyMatrix({ ...geometry, levels: [] }, axes), instances, levels },
    (name, attribute, domain) => {
      const { type } = attribute;
      const values = geometry.attributes[domain].get(name)?.values as Float32Array;
      if (type === 'float' && LENGTHS.includes(name)) return values.map((length) => length * unit);
      if (isFrame(name, attribute)) {
        return mapFrames({ ...attribute, values } as typeof attribute, (frame) =>
          multiply(axes, frame, inverseAxes(axes)),
        );
      }
      if (isTurn(name, attribute)) {
        return mapQuaternions(values, ([x, y, z, w]) => [
          ...times(mapDirection(axes, [x, y, z]), handedness / unit),
          w,
        ]);
      }
      if (type !== 'vector3' || name !== 'scale') return undefined;
      const from = [0, 1, 2].map((axis) => axes.findIndex((vector) => vector[axis] !== 0));
      return values.map((_, index) => values[index - (index % 3) + from[index % 3]]);
    },
  );
}
