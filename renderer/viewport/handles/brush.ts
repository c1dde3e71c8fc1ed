/** Painting appends a record to a node's list of strokes. Every field of the record but its path is a brush setting. */
import type { PointerEvent } from 'react';
import { create } from 'zustand';
import type { Vector2 } from '../../../graph-runtime/data/vector.ts';
import { type Json, own } from '../../../graph-runtime/document/types.ts';
import type { ParamSpecs } from '../../../graph-runtime/node/param.ts';
import { pixelOf } from '../camera/drag.ts';
import type { View } from '../View.ts';
import { dragToEdit, editedNode, handleOf, surfaceUnder, tidy } from './editing.ts';

/** A path gains a point each time that the brush has gone this share of its radius. */
const SPACING = 0.2;

/** The settings that the user has changed, by field. They carry over from node to node. */
export const useBrush = create<Readonly<Record<string, Json>>>(() => ({}));

export function currentBrush(edited = editedNode()) {
  const handle = handleOf('brush', edited) ?? handleOf('sculpt', edited);
  const list = handle && edited?.specs[handle.strokes];
  if (!edited || !handle || list?.kind !== 'list') return undefined;
  // A sculpting stroke takes its normal from the ground.
  const { points: path, normal: _, ...fields }: ParamSpecs = list.item;
  const settings = Object.fromEntries(
    Object.entries(fields).map(([field, spec]) => {
      const chosen = own(useBrush.getState(), field);
      const fits =
        spec.kind === 'choice' ? spec.options.includes(chosen as string) : typeof chosen === typeof spec.default;
      return [field, fits ? (chosen as Json) : spec.default];
    }),
  );
  const inSpace = path.kind === 'rows' && path.components.length === 3;
  return {
    edited,
    kind: handle.kind,
    param: handle.strokes,
    fields,
    settings,
    inSpace,
    radius: settings.radius as number,
  };
}

export function resizeBrush(factor: number): void {
  const radius = currentBrush()?.radius;
  if (radius) useBrush.setState({ radius: Number((radius * factor).toPrecision(3)) });
}

/** False when the selected node has no brush. */
export function paint(view: View, press: PointerEvent): boolean {
  const brush = currentBrush();
  if (brush?.kind !== 'brush') return false;
  const { edited, param, settings, inSpace, radius } = brush;
  const written = edited.written(param) ?? edited.specs[param].default;
  if (!Array.isArray(written)) return false;
  // Ctrl turns a brush into an eraser for one stroke.
  const erasing = press.ctrlKey && 'erase' in settings ? { erase: !settings.erase } : undefined;
  const points: number[][] = [];
  const changesAt = (pixel: Vector2) => {
    const place = inSpace ? view.cast.meet(view.frame.lens.rayThrough(pixel)) : surfaceUnder(view, pixel, 0);
    const row = place && tidy(view, inSpace ? place.toArray() : [place.x, place.z]);
    const last = points.at(-1);
    if (!row || (last && Math.hypot(...row.map((value, axis) => value - last[axis])) < radius * SPACING))
      return undefined;
    points.push(row);
    return { [param]: [...written, { points: [...points], ...settings, ...erasing }] };
  };
  dragToEdit(press, { label: 'Paint', name: edited.name, first: changesAt(pixelOf(press)), changesAt });
  return true;
}
