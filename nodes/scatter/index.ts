import { copyToPoints } from './copyToPoints.ts';
import { scatter } from './scatter.ts';

export const scatterNodes = [scatter, copyToPoints];
