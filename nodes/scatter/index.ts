import { copyToPoints } from './copyToPoints.ts';

export const scatterNodes = [copyToPoints];
