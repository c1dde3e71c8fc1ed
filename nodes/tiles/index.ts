import { exportTiles } from './exportTiles.ts';

export const tileNodes = [exportTiles];
