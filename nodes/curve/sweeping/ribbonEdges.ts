/**
 * The two edges of a ribbon. In a bend tighter than half its width, the inner edge would run backwards and tie a
 * loop. The loop is drawn in to the point where the edge crosses itself, so the ribbon fans round that point.
 */
import type { Vector3 } from '../../../graph-runtime/data/vector.ts';
import { cross, dot } from '../../../graph-runtime/maths/quaternion.ts';
import { addScaled } from '../polyline.ts';
import { type Frame, type FramedCurve, type FrameRule, mitreOf } from './frames.ts';

/** A crossing is looked for this many half-widths each way, and over this many points at most. */
const SEARCH_WIDTHS = 12;
const SEARCH_POINTS = 600;

const between = (from: Vector3, to: Vector3): Vector3 => addScaled(to, from, -1);
/** Positive when `second` lies to the left of `first`, seen from above `normal`. */
const turn = (first: Vector3, second: Vector3, normal: Vector3): number => dot(cross(first, second), normal);

/** How far along a-b and along c-d those two lines cross, seen from above `normal`. */
function crossing(a: Vector3, b: Vector3, c: Vector3, d: Vector3, normal: Vector3): [number, number] {
  const [first, second, gap] = [between(a, b), between(c, d), between(a, c)];
  const area = turn(first, second, normal);
  return [turn(gap, second, normal) / area, turn(gap, first, normal) / area];
}

/** `hand` is -1 for the left edge and 1 for the right. */
function edgeOf(
  { frames, closed, length }: FramedCurve,
  halfWidths: number[],
  hand: number,
  rule: FrameRule,
): Vector3[] {
  const count = frames.length;
  const segments = closed ? count : count - 1;
  const wrap = (index: number): number => (index + 2 * count) % count;
  const edge = frames.map((frame, index) =>
    addScaled(frame.centre, frame.side, hand * halfWidths[index] * mitreOf(frame, frame.side)),
  );
  // A level ribbon is judged in plan, so that its edges keep their heights.
  const normalAt = ({ up }: Frame): Vector3 =>
    rule === 'level' && Math.abs(up[1]) > 0.2 ? [0, Math.sign(up[1]), 0] : up;
  const foldsAt = (segment: number): boolean => {
    const step = between(edge[segment], edge[wrap(segment + 1)]);
    const normal = normalAt(frames[segment]);
    const isBehind = ({ centre }: Frame): boolean => hand * turn(step, between(edge[segment], centre), normal) < -1e-9;
    return isBehind(frames[segment]) || isBehind(frames[wrap(segment + 1)]);
  };

  /** Tries the pairs of segments on either side of a fold, the closest first. */
  const trim = (fold: number): boolean => {
    const normal = normalAt(frames[fold]);
    const stepsWithin = (direction: number): number => {
      const most = Math.min(closed ? (count - 2) >> 1 : direction < 0 ? fold : segments - 1 - fold, SEARCH_POINTS);
      let steps = Math.min(1, most);
      for (; steps < most; steps++) {
        const gone = direction * (frames[wrap(fold + direction * steps)].distance - frames[fold].distance);
        if ((gone + length) % length > SEARCH_WIDTHS * halfWidths[fold]) break;
      }
      return steps;
    };
    const [back, ahead] = [stepsWithin(-1), stepsWithin(1)];
    for (let span = 2; span <= back + ahead; span++) {
      for (let steps = Math.max(1, span - ahead); steps <= Math.min(back, span - 1); steps++) {
        const [early, late] = [fold - steps, fold - steps + span];
        const [a, b] = [edge[wrap(early)], edge[wrap(early + 1)]];
        const [s, t] = crossing(a, b, edge[wrap(late)], edge[wrap(late + 1)], normal);
        if (!(s >= 0 && s <= 1 && t >= 0 && t <= 1)) continue;
        const pivot = addScaled(a, between(a, b), s);
        for (let index = early + 1; index <= late; index++) {
          edge[wrap(index)] = addScaled(pivot, normal, dot(between(pivot, edge[wrap(index)]), normal));
        }
        return true;
      }
    }
    return false;
  };

  /** Where the edge never crosses itself, as in a narrow U, sections stop just short of crossing each other. */
  const narrow = (fold: number): void => {
    const ends = [fold, wrap(fold + 1)];
    const [near, far] = ends;
    const shares = crossing(frames[near].centre, edge[near], frames[far].centre, edge[far], normalAt(frames[fold]));
    for (const [end, index] of ends.entries()) {
      const share = shares[end] > 0 ? Math.min(1, 0.98 * shares[end]) : 1;
      edge[index] = addScaled(frames[index].centre, between(frames[index].centre, edge[index]), share);
    }
  };

  // A search that failed would fail again from the next segment of the same fold.
  for (let segment = 0, failed = false; segment < segments; segment++)
    failed = foldsAt(segment) && (failed || !trim(segment));
  for (let segment = 0; segment < segments; segment++) if (foldsAt(segment)) narrow(segment);
  return edge;
}

export function ribbonEdges(curve: FramedCurve, halfWidths: number[], rule: FrameRule): [Vector3[], Vector3[]] {
  return [edgeOf(curve, halfWidths, -1, rule), edgeOf(curve, halfWidths, 1, rule)];
}
