import { erode } from './erode.ts';
import { thermalErode } from './thermalErode.ts';

export const erosionNodes = [erode, thermalErode];
