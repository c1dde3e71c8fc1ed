import { heightField } from './heightField.ts';
import { noise } from './noise.ts';

export const terrainNodes = [heightField, noise];
