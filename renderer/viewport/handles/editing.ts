/** What every handle stands on: the selected node's parameters, and the surface that the hand can place things on. */
import type { PointerEvent } from 'react';
import { Plane, Vector3 } from 'three';
import { create } from 'zustand';
import type { Vector2 } from '../../../graph-runtime/data/vector.ts';
import { setParam } from '../../../graph-runtime/document/edits/nodes.ts';
import { type Graph, type Json, own } from '../../../graph-runtime/document/types.ts';
import type { Handle } from '../../../graph-runtime/node/defineNode.ts';
import type { ParamSpecs } from '../../../graph-runtime/node/param.ts';
import { beginGesture, edit, useDocument } from '../../state/document.ts';
import { getCatalogue } from '../../state/engine.ts';
import { followDrag } from '../camera/drag.ts';
import { GeometryDrawing } from '../geometry/GeometryDrawing.ts';
import { scopeAt, typeOf, valueOfParam } from '../subjects.ts';
import type { View } from '../View.ts';

export type Changes = Readonly<Record<string, Json>>;

export interface Edited {
  readonly name: string;
  readonly handles: readonly Handle[];
  readonly specs: ParamSpecs;
  /** As the document has it, with any expressions. */
  written(param: string): Json | undefined;
  /** Undefined while the parameter is unset, hidden, at fault, or driven by an expression that a drag would lose. */
  value<Value>(param: string | undefined): Value | undefined;
}

export function editedNode({ document, path, selection } = useDocument.getState()): Edited | undefined {
  const scope = scopeAt(document, path, getCatalogue());
  const name = selection.at(-1);
  const type = scope && name !== undefined ? typeOf(scope, name) : undefined;
  if (!scope || name === undefined || !type?.handles) return undefined;
  const written = (param: string) => own(scope.graph.nodes[name].params, param);
  const isShown = (param: string) =>
    Object.entries(type.params[param].showIf ?? {}).every(([other, values]) =>
      values.includes(valueOfParam(scope, name, other) ?? null),
    );
  function value<Value>(param: string | undefined): Value | undefined {
    if (param === undefined || !isShown(param) || JSON.stringify(written(param) ?? 0).includes('"expr"'))
      return undefined;
    return (valueOfParam(scope as NonNullable<typeof scope>, name as string, param) ?? undefined) as Value | undefined;
  }
  return { name, handles: type.handles, specs: type.params, written, value };
}

export function handleOf<Kind extends Handle['kind']>(kind: Kind, edited = editedNode()) {
  return edited?.handles.find((handle): handle is Extract<Handle, { kind: Kind }> => handle.kind === kind);
}

/** The point of a curve that the gizmo and the Delete key act on. */
export const useActivePoint = create<{ index?: number }>(() => ({}));

useDocument.subscribe((state, before) => {
  if (state.selection.at(-1) !== before.selection.at(-1)) useActivePoint.setState({ index: undefined });
});

export function withChanges(graph: Graph, name: string, changes: Changes): Graph {
  return Object.entries(changes).reduce((changed, [param, value]) => setParam(changed, name, param, value), graph);
}

export function applyChanges(label: string, name: string, changes: Changes): void {
  edit(label, (graph) => withChanges(graph, name, changes));
}

export interface DragEdit {
  readonly label: string;
  readonly name: string;
  /** Made with the press itself. */
  readonly first?: Changes;
  changesAt(pixel: Vector2, event: { readonly shiftKey: boolean }): Changes | undefined;
}

/** One drag is one undo step. Other buttons, and Alt, are left to the camera. */
export function dragToEdit(press: PointerEvent, { label, name, first, changesAt }: DragEdit): void {
  if (press.button !== 0 || press.altKey) return;
  press.stopPropagation();
  const gesture = beginGesture(label);
  const make = (changes?: Changes) => changes && gesture.edit((graph) => withChanges(graph, name, changes));
  make(first);
  followDrag(press, { move: (pixel, event) => make(changesAt(pixel, event)), end: () => gesture.end() });
}

/** The terrain under a pixel; without one, a templated mesh; and failing those, level ground at `height`. */
export function surfaceUnder({ cast, frame }: View, pixel: Vector2, height: number): Vector3 {
  const { lens } = frame;
  const ray = lens.rayThrough(pixel);
  const templates = cast.all.filter((each) => each instanceof GeometryDrawing && each.subject.role === 'context');
  const place = cast.meet(ray, cast.terrain ? [cast.terrain] : templates);
  if (place) return place;
  const level = ray.intersectPlane(new Plane(new Vector3(0, 1, 0), -height), new Vector3());
  const isWithinReach = level && Math.abs(ray.direction.y) > 0.03;
  return isWithinReach ? level : lens.placeBeside(pixel, new Vector3(...lens.orbit.target));
}

export function onGround({ cast }: View, x: number, z: number): Vector3 {
  return new Vector3(x, cast.terrain?.ground?.heightAt(x, z) ?? 0, z);
}

/** Drops the digits that are finer than the hand, so that the file stays readable. */
export function tidy({ frame: { lens } }: View, values: readonly number[]): number[] {
  const decimals = Math.max(0, Math.min(8, Math.ceil(-Math.log10(lens.pixelSize(lens.orbit.distance) / 4))));
  return values.map((value) => Number(value.toFixed(decimals)) + 0);
}
