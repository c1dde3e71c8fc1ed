/** Where the hand puts things: the way from a pixel or an arrow key to a place in the world. */
import { Plane, Vector3 } from 'three';
import type { Vector2 } from '../../../graph-runtime/maths/vector.ts';
import type { Lens } from '../camera/lens.ts';
import { GeometryDrawing } from '../geometry/GeometryDrawing.ts';
import type { View } from '../view/View.ts';

/** As sines: a ray that falls less than this is at the horizon, and a camera that does looks from the side. */
const HORIZON = 0.03;
const SIDE_ON = 0.1;
/** A place that is less than this far behind the surface counts as lying on it. */
const BURIED_PIXELS = 6;

const isSideOn = ({ forward }: Lens): boolean => Math.abs(forward.y) < SIDE_ON;

/** The place under a pixel at the height of `like`, or at its depth in a view from the side. Undefined in the sky. */
export function levelUnder(lens: Lens, pixel: Vector2, like: Vector3): Vector3 | undefined {
  if (isSideOn(lens)) return lens.placeBeside(pixel, like);
  const ray = lens.rayThrough(pixel);
  if (Math.abs(ray.direction.y) < HORIZON) return undefined;
  return ray.intersectPlane(new Plane(new Vector3(0, 1, 0), -like.y), new Vector3()) ?? undefined;
}

/** The terrain under a pixel; without one, a templated mesh. */
export function surfaceUnder({ cast, frame }: View, pixel: Vector2): Vector3 | undefined {
  const templates = cast.all.filter((each) => each instanceof GeometryDrawing && each.subject.role === 'context');
  return cast.meet(frame.lens.rayThrough(pixel), cast.terrain ? [cast.terrain] : templates);
}

/** Where a point goes that is put down at a pixel: on the surface, or beside it at the height of `like`. */
export const placeUnder = (view: View, pixel: Vector2, like: Vector3): Vector3 | undefined =>
  surfaceUnder(view, pixel) ?? levelUnder(view.frame.lens, pixel, like);

/** How a point follows a drag. One that is hidden keeps its level, or it would leap onto whatever hides it. */
export function dragging(view: View, from: Vector3): (pixel: Vector2) => Vector3 | undefined {
  const { lens } = view.frame;
  const at = lens.project(from);
  const cover = at && surfaceUnder(view, at);
  const depth = cover ? lens.forward.dot(from.clone().sub(cover)) : 0;
  const isHidden = depth > BURIED_PIXELS * lens.pixelSizeAt(from);
  return (pixel) => (isHidden ? levelUnder(lens, pixel, from) : placeUnder(view, pixel, from));
}

/** A step of some pixels to the right and away, on the level. Seen from the side, a place that `canRise` goes up. */
export function nudged(lens: Lens, from: Vector3, [right, up]: Vector2, canRise: boolean): Vector3 {
  const size = lens.pixelSizeAt(from);
  const across = new Vector3(1, 0, 0).applyQuaternion(lens.camera.quaternion);
  const onwards = new Vector3(0, 1, 0);
  if (!(canRise && isSideOn(lens))) onwards.cross(across);
  return from
    .clone()
    .addScaledVector(across, right * size)
    .addScaledVector(onwards, up * size);
}

export function onGround({ cast }: View, x: number, z: number): Vector3 {
  return new Vector3(x, cast.terrain?.ground?.heightAt(x, z) ?? 0, z);
}

/** Drops the digits that are finer than the hand, so that the file stays readable. What has not moved stays exact. */
export function tidy({ frame: { lens } }: View, values: readonly number[], before: readonly number[] = []): number[] {
  const finest = lens.pixelSize(lens.orbit.distance) / 4;
  const decimals = Math.max(0, Math.min(8, Math.ceil(-Math.log10(finest))));
  return values.map((value, axis) =>
    Math.abs(value - before[axis]) < finest / 100 ? before[axis] : Number(value.toFixed(decimals)) + 0,
  );
}
