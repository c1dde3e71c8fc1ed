import type { Geometry, Instances } from '../../graph-runtime/data/geometry.ts';
import { radians } from '../../graph-runtime/maths/elementary.ts';
import { fromAxisAngle, multiplyQuaternions, NO_ROTATION } from '../../graph-runtime/maths/quaternion.ts';
import { UP } from '../../graph-runtime/maths/vector.ts';
import { steeringAttribute } from '../attribute/elements.ts';
import { decompose, frameAt, isFrame } from '../mesh/matrix.ts';
import { turnsOf } from '../mesh/orientation.ts';
import { chanceOfPoints } from './chance.ts';

interface Placing {
  readonly scale: number;
  readonly orient: boolean;
  readonly spin: number;
  readonly seed: number;
}

const SHEARED =
  'The `transform` of some points would shear their copies, which got the nearest turn and size. Scale before you rotate.';

export function placeCopies(
  points: Geometry,
  chosen: Uint32Array,
  { scale, orient, spin, seed }: Placing,
  warn: (message: string) => void,
): Pick<Instances, 'positions' | 'rotations' | 'scales'> {
  const given = points.attributes.point.get('transform');
  const frames = given && isFrame('transform', given) ? given : undefined;
  const turnOf = turnsOf(points);
  const chanceOf = chanceOfPoints(points, seed, 1);
  const sizes = steeringAttribute(points, 'pscale', 'float');
  const stretches = steeringAttribute(points, 'scale', 'vector3');
  const positions = new Float32Array(chosen.length * 3);
  const rotations = new Float32Array(chosen.length * 4);
  const scales = new Float32Array(chosen.length * 3);
  let isSheared = false;
  for (let copy = 0; copy < chosen.length; copy++) {
    const point = chosen[copy];
    const frame = frames && frameAt(frames, point);
    const parts = frame && decompose(frame);
    if (parts?.isSheared) isSheared = true;
    const turn = orient ? (parts?.turn ?? turnOf(point)) : NO_ROTATION;
    const spun = spin > 0 ? fromAxisAngle(UP, radians(spin) * (2 * chanceOf(point) - 1)) : undefined;
    rotations.set(spun ? multiplyQuaternions(turn, spun) : turn, copy * 4);
    for (let axis = 0; axis < 3; axis++) {
      positions[copy * 3 + axis] = points.positions[point * 3 + axis];
      if (frame) positions[copy * 3 + axis] += frame[3][axis];
      scales[copy * 3 + axis] = parts
        ? scale * parts.scale[axis]
        : scale * (sizes?.[point] ?? 1) * (stretches?.[point * 3 + axis] ?? 1);
    }
  }
  if (isSheared) warn(SHEARED);
  return { positions, rotations, scales };
}
