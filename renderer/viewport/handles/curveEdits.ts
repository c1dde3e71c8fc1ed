/** Adding and removing the points of a curve, with their rotations kept in step. */

import { Vector3 } from 'three';
import type { Vector2 } from '../../../graph-runtime/data/vector.ts';
import type { View } from '../View.ts';
import {
  applyChanges,
  type Changes,
  editedNode,
  handleOf,
  onGround,
  surfaceUnder,
  tidy,
  useActivePoint,
} from './editing.ts';

type Rows = readonly (readonly number[])[];

export function editedCurve(view: View, edited = editedNode()) {
  const handle = handleOf('points', edited);
  const points = edited?.value<Rows>(handle?.points);
  if (!edited || !handle || !points) return undefined;
  const rotations = edited.value<Rows>(handle.rotations);
  const isFlat = edited.specs[handle.points].kind === 'rows' && points[0]?.length === 2;
  /** A curve with no heights is a plan, to be draped downstream: it is shown on the ground, and stays a plan. */
  const isPlan =
    view.cast.terrain !== undefined && points.length > 0 && points.every((point) => isFlat || point[1] === 0);
  const places = points.map((point) =>
    isPlan || isFlat ? onGround(view, point[0], point.at(-1) as number) : new Vector3(...point),
  );

  const spliced = (index: number, removed: number, ...added: Rows): Changes => {
    const changes = { [handle.points]: points.toSpliced(index, removed, ...added) };
    if (!handle.rotations || !rotations?.length || removed === added.length) return changes;
    const all = points.map((_, point) => rotations[point] ?? [0, 0, 0]);
    const inherited = added.map(() => all[Math.max(index - 1, 0)] ?? [0, 0, 0]);
    return { ...changes, [handle.rotations]: all.toSpliced(index, removed, ...inherited) };
  };

  /** The row for the surface under a pixel. Off the surface, it keeps the height of the point `like`. */
  const rowAt = (pixel: Vector2, like: number): number[] => {
    const { x, y, z } = surfaceUnder(view, pixel, places[like]?.y ?? 0);
    return tidy(view, isFlat ? [x, z] : [x, isPlan ? 0 : y, z]);
  };
  return {
    name: edited.name,
    handle,
    points,
    rotations,
    places,
    isPlan: isPlan || isFlat,
    closed: edited.value<boolean>(handle.closed),
    spliced,
    rowAt,
  };
}

/** Carries on from the end, or from the start if that is the active point. */
export function addPoint(view: View, pixel: Vector2): void {
  const curve = editedCurve(view);
  if (!curve) return;
  const { length } = curve.points;
  const index = useActivePoint.getState().index === 0 && length > 1 ? 0 : length;
  applyChanges('Add point', curve.name, curve.spliced(index, 0, curve.rowAt(pixel, Math.max(index - 1, 0))));
  useActivePoint.setState({ index });
}

export function deletePoint(view: View, index = useActivePoint.getState().index): void {
  const curve = editedCurve(view);
  if (!curve || index === undefined || index >= curve.points.length) return;
  applyChanges('Delete point', curve.name, curve.spliced(index, 1));
  useActivePoint.setState({ index: curve.points.length > 1 ? Math.max(index - 1, 0) : undefined });
}
