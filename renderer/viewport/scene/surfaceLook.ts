/** What terrain, meshes and volumes have in common, so that they match side by side. */
import { Color } from 'three';
import { roundStep } from '../../values/format.ts';

export const CLAY = new Color(0.36, 0.35, 0.335);
/** A legend's colours are dimmed by as much as the sun brightens them. */
export const LEGEND_DIMMING = 0.62;

const CONTOURS_IN_RELIEF = 24;

/** In metres. Level ground has 0, and so no contours. */
export const contourIntervalFor = (relief: number): number => (relief > 0 ? roundStep(relief / CONTOURS_IN_RELIEF) : 0);
