/** One scale of fine erosion, on one window. It reads nothing beyond `DETAIL_REACH` samples from what it gets right. */
import { pow } from '../../graph-runtime/maths/elementary.ts';
import { cutGullies, GULLY_REACH } from './gullies.ts';
import { cellSize, type ErosionSettings, type Ground, gridOf, type Land, variation } from './land.ts';
import { type CoarseLand, refine } from './refine.ts';
import { slide } from './slide.ts';
import { weatheringRates } from './valleys.ts';

const SLIDE_STEPS = 8;
export const DETAIL_REACH = GULLY_REACH + SLIDE_STEPS;

/** Erosive power on a crest, and per square root of a cell upstream. */
const RETREAT = 0.1;
const CUT = 0.08;
/** Each scale is cut less sharply than the one above, or close views would be all runnels. */
const FADE = 0.85;
/** Sediment is furrowed this much beside bare rock. Talus is not at all. */
const FAN_CUT = 0.35;
/** Water runs on through a pit that the bounded routing cannot cross: this much of the coarse flow always remains. */
const LEAST_FLOW = 0.3;

/** `scale` counts the levels below the working level, from 1. */
export function addDetail(coarse: CoarseLand, ground: Ground, settings: ErosionSettings, scale: number): Land {
  const land = refine(coarse, ground, settings.seed, scale);
  const { height, flow, sediment, debris } = land;
  const { softness, rain } = ground;
  const cell = cellSize(ground);
  const area = cell * cell;
  const vigour = Math.min(1, 2 * settings.strength);
  const cut = CUT * settings.gullies * pow(FADE, scale - 1);
  const cuts = variation(ground, 'gullies', settings.seed);
  const retreats = new Float32Array(height.length);
  const rivers = new Float32Array(height.length);
  for (let sample = 0; sample < height.length; sample++) {
    const bare = cell / (cell + 4 * sediment[sample]);
    const power = (vigour * softness[sample] * cell) / (cell + 4 * debris[sample]);
    retreats[sample] = RETREAT * power * bare * rain[sample];
    cuts[sample] = cut * power * (1 + cuts[sample]) * (FAN_CUT + (1 - FAN_CUT) * bare);
    rivers[sample] = flow[sample] / area;
  }
  cutGullies(gridOf(ground), height, { rain, retreats, cuts, rivers });
  for (let sample = 0; sample < height.length; sample++) {
    flow[sample] = Math.max(rivers[sample] * area, flow[sample] * LEAST_FLOW);
  }
  const weathering = weatheringRates(ground, settings);
  slide(gridOf(ground), height, { loose: debris, weathering, restingSlope: settings.talusSlope, steps: SLIDE_STEPS });
  return land;
}
