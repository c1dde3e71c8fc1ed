import { atmosphere } from './atmosphere.ts';
import { clouds } from './clouds.ts';
import { groundColour } from './groundColour.ts';
import { ocean } from './ocean.ts';
import { planet } from './planet.ts';

export const lookNodes = [planet, groundColour, ocean, atmosphere, clouds];
