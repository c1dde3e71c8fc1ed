/** The masonry at a tunnel's mouth: an arch in a headwall, between piers, with wings that run into the cutting's banks. */
import type { Geometry } from '../../graph-runtime/data/geometry.ts';
import { cos, sin } from '../../graph-runtime/maths/elementary.ts';
import { lerp } from '../../graph-runtime/maths/interpolate.ts';
import { type Vector2, type Vector3, vectorsIn } from '../../graph-runtime/maths/vector.ts';
import { across, along, apartInPlan, headingTo, inPlan, mixed, rightOf, wayTo } from '../curve/plan.ts';
import type { Border } from '../paving/borders.ts';
import { prism } from './solids.ts';
import { FOOTING, LINING } from './tunnelworks.ts';

/** In metres: how far the wall stands out in front and reaches back, and how far it frames the opening. */
const [PROUD, DEPTH, FRAME] = [1.2, 1.2, 1.8];
/** In metres: the width of the arch's stones and of a pier, and the thickness of a coping and of a wing. */
const [RING, PIER, COPING, WING] = [0.7, 1, 0.3, 0.8];
/** Odd, so that there is a keystone. */
const VOUSSOIRS = 17;

export interface Portal {
  /** Rough walling. */
  readonly walls: Geometry[];
  /** The cut stone of the arch and the copings. */
  readonly dressings: Geometry[];
}

/** Its origin is at the middle of the road's lowest edge. Seen from outside, `right` is to the right. */
interface Mouth {
  readonly origin: Vector3;
  readonly outwards: Vector2;
  readonly right: Vector2;
}

/** On an outline of offsets to the right and up, which runs anticlockwise as seen from outside. */
function slab({ origin, outwards, right }: Mouth, outline: Vector2[], proud: number, depth = DEPTH): Geometry {
  const lying = prism(
    outline.map(([aside, up]) => [aside, -up]),
    -depth,
    proud,
  );
  const places = vectorsIn(lying.positions).flatMap(([aside, out, down]) => [
    origin[0] + aside * right[0] + out * outwards[0],
    origin[1] - down,
    origin[2] + aside * right[1] + out * outwards[1],
  ]);
  return { ...lying, positions: Float32Array.from(places) };
}

/** How far to one side of the middle a wall can run before it meets another road. */
function roomBeside(mouth: Mouth, side: number, half: number, height: number, borders: readonly Border[]): number {
  let room = Infinity;
  for (const { places } of borders) {
    for (let end = 1; end < places.length; end++) {
      if (Math.abs(places[end][1] - mouth.origin[1]) > 2 * height) continue;
      const [from, to] = [places[end - 1], places[end]].map((place) => wayTo(inPlan(mouth.origin), inPlan(place)));
      const [before, after] = [from, to].map((place) => across(mouth.right, place));
      if (before * after > 0 || before === after) continue;
      const aside = side * along(mouth.right, mixed(from, to, before / (before - after)));
      if (aside > half + LINING) room = Math.min(room, aside);
    }
  }
  return room;
}

/** An outline between two offsets, with its foot and its top at each. */
function panel([from, to]: number[], feet: number[], tops: number[]): Vector2[] {
  const outline: Vector2[] = [
    [from, feet[0]],
    [to, feet[1]],
    [to, tops[1]],
    [from, tops[0]],
  ];
  return from < to ? outline : outline.toReversed();
}

/** At the end `places` of a tunnel. `borders` are those of the whole road. */
export function portalAt({ places }: Border, height: number, borders: readonly Border[]): Portal {
  const [first, last] = [places[0], places[places.length - 1]];
  const [low, high] = [Math.min, Math.max].map((extreme) => extreme(...places.map((place) => place[1])));
  const [x, z] = mixed(inPlan(first), inPlan(last), 0.5);
  const right = headingTo(inPlan(first), inPlan(last));
  const mouth: Mouth = { origin: [x, low, z], outwards: rightOf(right), right };
  const half = apartInPlan(first, last) / 2;
  // The crown is above the roof, so that the arch leaves the lanes their headroom.
  const crown = high - low + height + 0.75 * LINING;
  const [spring, top] = [0.55 * crown, crown + FRAME];
  const onArch = (joint: number, beyond: number): Vector2 => {
    const angle = (Math.PI * joint) / VOUSSOIRS;
    return [(half + beyond) * cos(angle), spring + (crown - spring + beyond) * sin(angle)];
  };
  const { walls, dressings }: Portal = { walls: [], dressings: [] };
  const block = (sides: number[], foot: number, head: number) => panel(sides, [foot, foot], [head, head]);
  const cope = (sides: number[], tops: number[], proud: number, depth = DEPTH): void => {
    const heads = tops.map((level) => level + COPING);
    dressings.push(slab(mouth, panel(sides, tops, heads), proud + 0.15, depth + 0.15));
  };

  for (let stone = 0; stone < VOUSSOIRS; stone++) {
    const [from, to] = [onArch(stone, 0), onArch(stone + 1, 0)];
    walls.push(slab(mouth, panel([from[0], to[0]], [from[1], to[1]], [top, top]), PROUD));
    const reach = RING * (2 * stone + 1 === VOUSSOIRS ? 1.6 : 1 + 0.25 * (stone % 2));
    const [start, end] = [stone + 0.04, stone + 0.96];
    const outline = [onArch(start, -0.05), onArch(start, reach), onArch(end, reach), onArch(end, -0.05)];
    dressings.push(slab(mouth, outline, PROUD + 0.15 * reach, 0));
  }
  const edge = half + FRAME;
  cope([PIER - edge, edge - PIER], [top, top], PROUD);
  for (const side of [-1, 1]) {
    const sides = (from: number, to: number) => [side * from, side * to];
    walls.push(slab(mouth, block(sides(half, edge - PIER), -FOOTING, top), PROUD));
    dressings.push(slab(mouth, block(sides(half - 0.05, half + RING), -FOOTING, spring), PROUD + 0.15 * RING, 0));
    walls.push(slab(mouth, block(sides(edge - PIER, edge), -FOOTING, top + 0.6), PROUD + 0.4));
    cope(sides(edge - PIER - 0.15, edge + 0.15), [top + 0.6, top + 0.6], PROUD + 0.4);

    const longest = 1.4 * height;
    const length = Math.min(longest, roomBeside(mouth, side, half, height, borders) - edge - LINING);
    if (length <= 0) continue;
    const tops = [top - 0.6, lerp(top - 0.6, 0.4 * top, length / longest)];
    walls.push(slab(mouth, panel(sides(edge, edge + length), [-FOOTING, -FOOTING], tops), PROUD, WING - PROUD));
    cope(sides(edge, edge + length + 0.15), tops, PROUD, WING - PROUD);
  }
  return { walls, dressings };
}
