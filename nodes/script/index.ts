import { wrangle } from './wrangle.ts';

export const scriptNodes = [wrangle];
