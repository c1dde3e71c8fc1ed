/** What a press in a pane does, by the tool in hand. Alt, and any but the left button, always move the camera. */

import type { PointerEvent } from 'react';
import type { Vector2 } from '../../../graph-runtime/maths/vector.ts';
import { pick } from '../../state/picked.ts';
import { toast } from '../../state/toasts.ts';
import { type PickDomain, pickableIn } from '../../values/pickedPatterns.ts';
import { GeometryDrawing } from '../geometry/GeometryDrawing.ts';
import { elementNear, elementsWithin } from '../geometry/picking.ts';
import { PICKED_BY, useOptions } from '../scene/options.ts';
import type { View } from '../view/View.ts';
import { currentBrush, paint } from './brush.ts';
import { addPoint } from './curveEdits.ts';
import { followDrag, pixelOf } from './drag.ts';
import { navigate } from './navigation.ts';
import { sculpt } from './sculpt.ts';
import { useActivePoint } from './toolState.ts';

export type Marquee = readonly [Vector2, Vector2];
type ShowMarquee = (marquee?: Marquee) => void;

function startPicking(view: View, press: PointerEvent, domain: PickDomain, showMarquee: ShowMarquee): boolean {
  const { main } = view.cast;
  if (!(main instanceof GeometryDrawing)) return false;
  const geometry = pickableIn(main.geometry, domain);
  const start = pixelOf(press);
  const mode = press.shiftKey ? 'add' : press.ctrlKey || press.metaKey ? 'remove' : 'replace';
  const clicked = (): number[] => {
    const { lens } = view.frame;
    const ray = lens.rayThrough(start);
    const found = elementNear(geometry, domain, lens, ray);
    return found === undefined ? [] : [found];
  };
  followDrag(press, {
    move: (pixel) => showMarquee([start, pixel]),
    end(moved, pixel) {
      showMarquee();
      const elements = moved ? elementsWithin(geometry, domain, view.frame.lens, start, pixel) : clicked();
      pick(main.subject.target, domain, elements, mode);
    },
  });
  return true;
}

export function pressWithTool(view: View, press: PointerEvent, showMarquee: ShowMarquee): void {
  const { tool } = useOptions.getState();
  const isPlain = press.button === 0 && !press.altKey;
  const picks = PICKED_BY[tool];
  if (isPlain && picks && startPicking(view, press, picks, showMarquee)) return;
  if (isPlain && !picks && !press.shiftKey && paint(view, press)) return;
  if (isPlain && !picks && sculpt(view, press)) return;
  const pixel = pixelOf(press);
  navigate(view, press, () => {
    if (isPlain && tool === 'draw') addPoint(view, pixel, !press.shiftKey);
    else if (isPlain && picks) toast('Only geometry has points, edges and primitives to pick.');
    else if (isPlain && !press.shiftKey && currentBrush()) toast('There is no ground under the brush.');
    else useActivePoint.setState({ index: undefined });
  });
}
