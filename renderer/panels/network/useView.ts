import { getViewportForBounds, useReactFlow, type Viewport } from '@xyflow/react';
import { type RefObject, useMemo } from 'react';
import { rounded } from '../../../graph-runtime/document/edits/layout.ts';
import type { Vector2 } from '../../../graph-runtime/maths/vector.ts';
import type { Size } from '../../controls/hooks.ts';
import { getSetting } from '../../state/settings.ts';
import { currentScope } from '../../state/site.ts';
import { boxOfAnnotation } from './frames.ts';
import { type Box, boxAround, overlap } from './metrics.ts';
import { boxesOf } from './placement.ts';
import type { Spot } from './state.ts';

export const LEAST_ZOOM = 0.08;
/** Below this, names cannot be read: nodes are drawn plainly and load no thumbnail. */
export const READABLE_ZOOM = 0.35;
export const MINIMAP_SIZE = { width: 132, height: 72 };
const MARGIN = 24;
/** The bottom right corner of the panel that the minimap takes. */
const CORNER = { wide: MINIMAP_SIZE.width + MARGIN, high: MINIMAP_SIZE.height + MARGIN };

/** The part of the network that is on screen, and the pointer in it. */
export interface View {
  setPointer(spot: Spot | undefined): void;
  /** Where the pointer is, or the middle of the panel when it is elsewhere. */
  spot(): Spot;
  position(spot?: Spot): Vector2;
  spotOf(position: Vector2): Spot;
  frame(box?: Box): void;
  /** Pans no further than it must to show a node, clear of the minimap. */
  keepInView(name: string): void;
  zoomBy(factor: number): void;
}

function boxOfEverything(): Box | undefined {
  const scope = currentScope();
  const boxes = [
    ...boxesOf(scope).values(),
    ...Object.values(scope.graph.layout?.annotations ?? {}).map(boxOfAnnotation),
  ];
  return boxes.length > 0 ? boxAround(boxes) : undefined;
}

/** Frames a box, leaving no node under the minimap. */
export function viewportFor({ width, height }: Size, box = boxOfEverything()): Viewport {
  if (!box) return { x: MARGIN, y: MARGIN, zoom: 1 };
  const fit = (right: number, bottom: number) => {
    const padding = { left: `${MARGIN}px`, top: `${MARGIN}px`, right: `${right}px`, bottom: `${bottom}px` } as const;
    return getViewportForBounds(box, width, height, LEAST_ZOOM, 1, padding);
  };
  const whole = fit(MARGIN, MARGIN);
  const { wide, high } = CORNER;
  const { x, y, zoom } = whole;
  const corner = {
    x: (width - wide - x) / zoom,
    y: (height - high - y) / zoom,
    width: wide / zoom,
    height: high / zoom,
  };
  const isCovered = [...boxesOf(currentScope()).values()].some((node) => overlap(node, box) && overlap(node, corner));
  if (!isCovered || !getSetting('network.minimap', true)) return whole;
  const [beside, above] = [fit(wide, MARGIN), fit(MARGIN, high)];
  return beside.zoom > above.zoom ? beside : above;
}

function showsEverything({ x, y, zoom }: Viewport, { width, height }: Size): boolean {
  const box = boxOfEverything();
  if (!box) return false;
  const [left, top] = [x + box.x * zoom, y + box.y * zoom];
  return left >= 0 && top >= 0 && left + box.width * zoom <= width && top + box.height * zoom <= height;
}

/** The middle stays in the middle. A graph that was all in view stays so, and fills a panel that is maximised. */
export function viewportAfterResize(viewport: Viewport, from: Size, to: Size): Viewport {
  const { x, y, zoom } = viewport;
  const centred = { x: x + (to.width - from.width) / 2, y: y + (to.height - from.height) / 2, zoom };
  const hasDoubled = to.width * to.height >= 2 * from.width * from.height;
  const isReframed = showsEverything(viewport, from) && (hasDoubled || !showsEverything(centred, to));
  return isReframed ? viewportFor(to) : centred;
}

export function useView(canvas: RefObject<HTMLElement | null>): View {
  const flow = useReactFlow();
  return useMemo(() => {
    let pointer: Spot | undefined;
    const panel = () => canvas.current?.getBoundingClientRect() ?? new DOMRect();
    const spot = () => pointer ?? { x: panel().x + panel().width / 2, y: panel().y + panel().height / 2 };
    return {
      spot,
      setPointer(latest) {
        pointer = latest;
      },
      position(at = spot()) {
        const { x, y } = flow.screenToFlowPosition(at);
        return rounded([x, y]);
      },
      spotOf: ([x, y]) => flow.flowToScreenPosition({ x, y }),
      frame: (box) => flow.setViewport(viewportFor(panel(), box)),
      zoomBy: (factor) => flow.zoomTo(flow.getZoom() * factor),
      keepInView(name) {
        const box = boxesOf(currentScope()).get(name);
        const { x, y, zoom } = flow.getViewport();
        if (!box) return;
        if (zoom < READABLE_ZOOM) return void flow.setViewport(viewportFor(panel(), box));
        const slide = (offset: number, start: number, size: number, room: number) =>
          Math.max(MARGIN - start * zoom, Math.min(offset, room - MARGIN - (start + size) * zoom));
        const { width, height } = panel();
        const top = slide(y, box.y, box.height, height);
        const isLow = getSetting('network.minimap', true) && top + (box.y + box.height) * zoom > height - CORNER.high;
        flow.setViewport({ x: slide(x, box.x, box.width, isLow ? width - CORNER.wide : width), y: top, zoom });
      },
    };
  }, [flow, canvas]);
}
