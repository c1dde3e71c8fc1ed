import { carve } from './carve.ts';
import { curve } from './curve.ts';
import { getSlope } from './getSlope.ts';
import { limitSlope } from './limitSlope.ts';
import { raySnap } from './raySnap.ts';
import { resample } from './resample.ts';
import { sweep } from './sweep.ts';

export const curveNodes = [curve, resample, raySnap, getSlope, limitSlope, sweep, carve];
