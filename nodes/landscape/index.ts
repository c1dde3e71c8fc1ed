import { biomes } from './biomes.ts';
import { cliffs } from './cliffs.ts';
import { climate } from './climate.ts';
import { materials } from './materials.ts';

export const landscapeNodes = [cliffs, climate, biomes, materials];
