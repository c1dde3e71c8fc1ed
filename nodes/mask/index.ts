import { blurMask } from './blurMask.ts';
import { combineMasks } from './combineMasks.ts';
import { growMask } from './growMask.ts';
import { maskByAspect } from './maskByAspect.ts';
import { maskByCurvature } from './maskByCurvature.ts';
import { maskByCurves } from './maskByCurves.ts';
import { maskByFlow } from './maskByFlow.ts';
import { maskByHeight } from './maskByHeight.ts';
import { maskByNoise } from './maskByNoise.ts';
import { maskByOcclusion } from './maskByOcclusion.ts';
import { maskBySlope } from './maskBySlope.ts';
import { maskInside } from './maskInside.ts';
import { paint } from './paint.ts';

export const maskNodes = [
  paint,
  maskByHeight,
  maskBySlope,
  maskByAspect,
  maskByCurvature,
  maskByOcclusion,
  maskByFlow,
  maskByNoise,
  maskByCurves,
  maskInside,
  growMask,
  blurMask,
  combineMasks,
];
