/** Dragging nodes, frames and notes, as one undo step. A frame carries what is in it; a loose node drops onto a wire. */
import type { ReactFlowProps, useReactFlowStoreApi } from '@xyflow/react';
import type { PointerEvent } from 'react';
import type { Graph } from '../../../graph-runtime/data/graph.ts';
import { own } from '../../../graph-runtime/data/json.ts';
import { moveNodes, rounded, updateAnnotation } from '../../../graph-runtime/document/edits/layout.ts';
import { insertOnLink } from '../../../graph-runtime/document/edits/wires.ts';
import type { Scope } from '../../../graph-runtime/document/wiring.ts';
import type { Vector2 } from '../../../graph-runtime/maths/vector.ts';
import { beginGesture, type Gesture, useDocument } from '../../state/document.ts';
import { currentScope } from '../../state/site.ts';
import type { FlowNode, WireEdge } from './flowElements.ts';
import { boxOfAnnotation, isInFrame } from './frames.ts';
import { type Box, boxAround, holds, overlap, wirePoints } from './metrics.ts';
import { boxesOf, endsOf, makeRoomAfter, pinned } from './placement.ts';
import { type Run, wiringOf } from './shapes.ts';
import { annotationId, isNodeId, nameOfId, nodeId, useNetwork } from './state.ts';

/** The corners of everything that moves with the grabbed items, by flow id. */
function carriedBy(scope: Scope, grabbed: readonly FlowNode[]): Map<string, Vector2> {
  const annotations = Object.entries(scope.graph.layout?.annotations ?? {});
  const everything = [
    ...[...boxesOf(scope)].map(([name, box]) => [nodeId(name), box] as const),
    ...annotations.map(([name, annotation]) => [annotationId(name), boxOfAnnotation(annotation)] as const),
  ];
  const ids = new Set(grabbed.map(({ id }) => id));
  const frames = annotations.filter(([name, { kind }]) => kind === 'frame' && ids.has(annotationId(name)));
  const isFramed = (box: Box) => frames.some(([, frame]) => isInFrame(frame, box));
  return new Map(everything.filter(([id, box]) => ids.has(id) || isFramed(box)).map(([id, { x, y }]) => [id, [x, y]]));
}

function moved(graph: Graph, corners: ReadonlyMap<string, Vector2>): Graph {
  const moves = [...corners].map(([id, position]) => ({ isNode: isNodeId(id), name: nameOfId(id), position }));
  const nodes = moves.flatMap(({ isNode, name, position }) =>
    isNode && own(graph.nodes, name) ? [[name, position] as const] : [],
  );
  return moves
    .filter(({ isNode }) => !isNode)
    .reduce((changed, { name, position }) => updateAnnotation(changed, name, { position }), moveNodes(graph, nodes));
}

function canInsert(scope: Scope, run: Run, name: string): boolean {
  try {
    insertOnLink(scope, run, name);
    return true;
  } catch {
    return false;
  }
}

/** Of the wires under a node that it could be put on, the one nearest its middle. */
function wireUnder(scope: Scope, name: string, [x, y]: Vector2): Run | undefined {
  const boxes = boxesOf(scope);
  const box = { ...(boxes.get(name) as Box), x, y };
  const near = wiringOf(scope).runs.flatMap((run) => {
    if (!overlap(box, boxAround([boxes.get(run.source) as Box, boxes.get(run.target) as Box]))) return [];
    const under = wirePoints(...endsOf(run, boxes)).filter((point) => holds(box, point));
    const distances = under.map((point) => Math.hypot(point[0] - x - box.width / 2, point[1] - y - box.height / 2));
    return under.length > 0 ? [{ run, distance: Math.min(...distances) }] : [];
  });
  return near.sort((a, b) => a.distance - b.distance).find(({ run }) => canInsert(scope, run, name))?.run;
}

function dropped(start: Scope, graph: Graph, loose: string | undefined): Graph {
  const { carried, insertOn } = useNetwork.getState();
  if (!carried) return graph;
  const scope = { ...start, graph: moved(pinned({ ...start, graph }), carried) };
  const run = wiringOf(scope).runs.find(({ id }) => id === insertOn);
  if (!run || loose === undefined) return scope.graph;
  return makeRoomAfter({ ...scope, graph: insertOnLink(scope, run, loose) }, loose);
}

interface Drag {
  readonly gesture: Gesture;
  readonly scope: Scope;
  readonly corners: ReadonlyMap<string, Vector2>;
  /** The one dragged node, if it has no wires. */
  readonly loose?: string;
}

let drag: Drag | undefined;

useDocument.subscribe(() => {
  if (!drag || drag.gesture.isActive()) return;
  drag = undefined;
  useNetwork.setState({ carried: undefined, insertOn: undefined });
});

export const DRAGGING: ReactFlowProps<FlowNode, WireEdge> = {
  onNodeDragStart(_event, { id }, grabbed) {
    const scope = currentScope();
    const name = nameOfId(id);
    const isWired = wiringOf(scope).runs.some(({ source, target }) => source === name || target === name);
    const loose = grabbed.length === 1 && isNodeId(id) && !isWired ? name : undefined;
    const gesture = beginGesture('Move', (graph) => dropped(scope, graph, loose));
    drag = { gesture, scope, corners: carriedBy(scope, grabbed), loose };
  },
  onNodeDrag(_event, { id, position }) {
    if (!drag) return;
    const { scope, corners, loose } = drag;
    const [fromX, fromY] = corners.get(id) as Vector2;
    const shifted = ([x, y]: Vector2) => rounded([x + position.x - fromX, y + position.y - fromY]);
    useNetwork.setState({
      carried: new Map([...corners].map(([each, corner]) => [each, shifted(corner)])),
      insertOn: loose === undefined ? undefined : wireUnder(scope, loose, shifted([fromX, fromY]))?.id,
    });
  },
  onNodeDragStop: () => drag?.gesture.end(),
};

/** React Flow pans while a node is held within this many pixels of the panel's edge. */
const PANNING_RIM = 40;

/**
 * Spares a drag two costs: the browser's search for what is under the pointer, and the frames that React Flow asks for
 * without pause, in case it has to pan.
 */
export function easeDrag(event: PointerEvent, { optionsStore }: ReturnType<typeof useReactFlowStoreApi>): void {
  const { buttons, clientX: x, clientY: y, currentTarget, target, pointerId } = event;
  if (buttons === 0) return;
  if (drag) (target as Element).setPointerCapture(pointerId);
  const { left, top, right, bottom } = currentTarget.getBoundingClientRect();
  const autoPanOnNodeDrag = Math.min(x - left, y - top, right - x, bottom - y) <= PANNING_RIM;
  if (autoPanOnNodeDrag !== optionsStore.getState().autoPanOnNodeDrag) optionsStore.setState({ autoPanOnNodeDrag });
}
