import { areas } from './areas.ts';
import { biomes } from './biomes.ts';
import { cliffs } from './cliffs.ts';
import { climate } from './climate.ts';
import { materials } from './materials.ts';
import { mountains } from './mountains.ts';
import { project } from './project.ts';

export const landscapeNodes = [areas, mountains, cliffs, project, climate, biomes, materials];
