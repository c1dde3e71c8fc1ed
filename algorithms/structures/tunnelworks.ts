/** A tunnel's walls, roof and lamps. */
import type { Geometry } from '../../graph-runtime/data/geometry.ts';
import type { StageContext } from '../../graph-runtime/data/work.ts';
import { lerp } from '../../graph-runtime/maths/interpolate.ts';
import type { Vector2, Vector3 } from '../../graph-runtime/maths/vector.ts';
import { apartInPlan, headingTo, inPlan, rectangle } from '../curve/plan.ts';
import { plateOf, prism, type Surface, sweptAlong } from './solids.ts';

/** The thickness of the walls and the roof, in metres. */
export const LINING = 0.8;
/** How far walls go under the road, in metres. */
export const FOOTING = 1;
/** In metres: from one lamp to the next, and a lamp's length, width and thickness. */
const [LAMP_GAP, LAMP_LENGTH, LAMP_WIDTH, LAMP_THICKNESS] = [12, 1.6, 0.25, 0.08];

const haunchOf = (height: number): number => Math.min(1.2, height / 4);

const wallLines = ({ borders }: Surface): (readonly Vector3[])[] =>
  borders.filter(({ footing, beyond }) => footing === 'tunnel' && beyond === 'side').map(({ places }) => places);

/** A row under the roof, along each wall. */
export function lampsOf(surface: Surface, height: number): Geometry[] {
  const inset = haunchOf(height) + 0.1;
  return wallLines(surface).flatMap((places) => {
    const lamps: Geometry[] = [];
    let ahead = LAMP_GAP / 2;
    for (const [index, to] of places.slice(1).entries()) {
      const from = places[index];
      const [length, heading] = [apartInPlan(from, to), headingTo(inPlan(from), inPlan(to))];
      for (; ahead < length; ahead += LAMP_GAP) {
        const ends = [ahead - LAMP_LENGTH / 2, ahead + LAMP_LENGTH / 2];
        const roofs = ends.map((end) => lerp(from[1], to[1], end / length) + height);
        const outline = rectangle(inPlan(from), heading, ends, [-inset - LAMP_WIDTH, -inset]);
        lamps.push(prism(outline, Math.min(...roofs) - LAMP_THICKNESS, Math.max(...roofs)));
      }
      ahead -= length;
    }
    return lamps;
  });
}

export async function liningOf(surface: Surface, height: number, context: StageContext): Promise<Geometry[]> {
  const haunch = haunchOf(height);
  const wall: Vector2[] = [
    [0, -FOOTING],
    [0, height - haunch],
    [-0.3 * haunch, height - 0.3 * haunch],
    [-haunch, height + 0.05],
    [0, height + LINING],
    [LINING, height + LINING / 2],
    [LINING, -FOOTING],
  ];
  return [
    await sweptAlong(wallLines(surface), wall, context),
    plateOf(surface, 'tunnel', [height, height + LINING], true),
  ];
}
