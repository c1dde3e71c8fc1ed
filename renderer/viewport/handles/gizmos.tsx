/** Arrows that move, rings that turn and boxes that scale. They keep their size on the screen. */
import type { PointerEvent } from 'react';
import { Euler, MathUtils, Quaternion, Vector3 } from 'three';
import type { Vector2 } from '../../../graph-runtime/maths/vector.ts';
import type { Lens } from '../camera/lens.ts';
import { pixelOf, pixelsBetween } from '../tools/drag.ts';
import { type Changes, dragToEdit } from '../tools/editing.ts';
import { aroundCircle, outline } from './outline.ts';

const SIZE_PIXELS = 72;
const SNAP_DEGREES = 15;
const AXES = ['x', 'y', 'z'] as const;

interface GizmoProps {
  readonly lens: Lens;
  readonly centre: Vector3;
  /** The node that it edits. */
  readonly name: string;
  /** The three numbers that it edits, as they stand. */
  readonly value: readonly number[];
  changesFor(value: number[]): Changes;
}

const unit = (axis: number) => new Vector3().setComponent(axis % 3, 1);
const sizeAt = ({ lens, centre }: GizmoProps) => SIZE_PIXELS * lens.pixelSizeAt(centre);
const hundredths = (value: number) => Math.round(value * 100) / 100 + 0;

/** Degrees about X, then Y, then Z, which three calls the order ZYX. */
export function rotationOf(degrees: readonly number[]): Quaternion {
  const [x, y, z] = degrees.map(MathUtils.degToRad);
  return new Quaternion().setFromEuler(new Euler(x, y, z, 'ZYX'));
}

interface SpokesProps extends GizmoProps {
  readonly verb: 'Move' | 'Scale';
  readonly rotation?: Quaternion;
}

export function Spokes(props: SpokesProps) {
  const { lens, centre, name, value, verb, rotation = new Quaternion(), changesFor } = props;
  const size = sizeAt(props);
  return AXES.map((letter, axis) => {
    const direction = unit(axis).applyQuaternion(rotation);
    const along = (share: number) => centre.clone().addScaledVector(direction, size * share);
    const [from, to] = [lens.project(centre), lens.project(along(1))];
    // An axis that points at the eye cannot be dragged along.
    if (!from || !to || pixelsBetween(from, to) < 16) return null;
    const sizesTo = (pixel: Vector2) => {
      const nearest = new Vector3();
      lens.rayThrough(pixel).distanceSqToSegment(along(-1000), along(1000), undefined, nearest);
      return nearest.sub(centre).dot(direction) / size;
    };
    const drag = (press: PointerEvent) => {
      const grabbed = sizesTo(pixelOf(press));
      const changesAt = (pixel: Vector2, { shiftKey }: { shiftKey: boolean }) => {
        if (verb === 'Move') return changesFor(value.with(axis, value[axis] + (sizesTo(pixel) - grabbed) * size));
        const scaled = (old: number) => Number(((old * sizesTo(pixel)) / grabbed).toPrecision(3));
        return changesFor(value.map((old, index) => (shiftKey || index === axis ? scaled(old) : old)));
      };
      dragToEdit(press, { label: verb, name, changesAt });
    };
    const angle = MathUtils.radToDeg(Math.atan2(to[1] - from[1], to[0] - from[0]));
    const shaft = outline(lens, [along(0.2), along(1)]);
    return (
      <g
        key={letter}
        className="gizmo"
        data-axis={letter}
        aria-label={`${verb} along ${letter.toUpperCase()}`}
        onPointerDown={drag}
      >
        <path className="handle-grip" d={shaft} />
        <path className="gizmo-line" d={shaft} />
        <path
          className="gizmo-tip"
          d={verb === 'Move' ? 'M-3 -5.5L11 0L-3 5.5Z' : 'M-5 -5H5V5H-5Z'}
          transform={`translate(${to.join(' ')}) rotate(${angle})`}
        />
      </g>
    );
  });
}

export function Rings(props: GizmoProps) {
  const { lens, centre, name, value, changesFor } = props;
  const size = sizeAt(props);
  const middle = lens.project(centre);
  if (!middle) return null;
  const angleOf = ([x, y]: Vector2) => MathUtils.radToDeg(Math.atan2(middle[1] - y, x - middle[0]));
  const rings = AXES.map((letter, axis) => {
    const drag = (press: PointerEvent) => {
      const grabbed = angleOf(pixelOf(press));
      const sense = lens.rayThrough(middle).direction.dot(unit(axis)) > 0 ? -1 : 1;
      const changesAt = (pixel: Vector2, { shiftKey }: { shiftKey: boolean }) => {
        const swept = sense * (angleOf(pixel) - grabbed);
        const degrees = shiftKey ? Math.round(swept / SNAP_DEGREES) * SNAP_DEGREES : swept;
        const turn = new Quaternion().setFromAxisAngle(unit(axis), MathUtils.degToRad(degrees));
        const { x, y, z } = new Euler().setFromQuaternion(turn.multiply(rotationOf(value)), 'ZYX');
        return changesFor([x, y, z].map((radians) => hundredths(MathUtils.radToDeg(radians))));
      };
      dragToEdit(press, { label: 'Rotate', name, changesAt });
    };
    const places = aroundCircle((cosine, sine) =>
      centre
        .clone()
        .addScaledVector(unit(axis + 1), size * cosine)
        .addScaledVector(unit(axis + 2), size * sine),
    );
    return (
      <g
        key={letter}
        className="gizmo"
        data-axis={letter}
        aria-label={`Rotate about ${letter.toUpperCase()}`}
        onPointerDown={drag}
      >
        <path className="handle-grip" d={outline(lens, places)} />
        <path className="gizmo-line" d={outline(lens, places)} />
      </g>
    );
  });
  const down = new Vector3(0, -size, 0).applyQuaternion(rotationOf(value)).add(centre);
  return (
    <>
      <path className="handle-line" strokeDasharray="3 3" d={outline(lens, [centre, down])} />
      {rings}
    </>
  );
}
