import { blur } from './blur.ts';
import { clamp } from './clamp.ts';
import { combine } from './combine.ts';
import { crop } from './crop.ts';
import { gradient } from './gradient.ts';
import { heightField } from './heightField.ts';
import { noise } from './noise.ts';
import { remap } from './remap.ts';
import { resampleField } from './resampleField.ts';
import { sculptHeight } from './sculptHeight.ts';
import { stamp } from './stamp.ts';
import { terrace } from './terrace.ts';
import { warp } from './warp.ts';

export const terrainNodes = [
  heightField,
  noise,
  gradient,
  combine,
  stamp,
  sculptHeight,
  remap,
  clamp,
  terrace,
  blur,
  warp,
  resampleField,
  crop,
];
