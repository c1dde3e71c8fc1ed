import { command } from './command.ts';
import { copyFiles } from './copyFiles.ts';
import { exportTiles } from './exportTiles.ts';
import { forEachTile } from './forEachTile.ts';
import { freeze } from './freeze.ts';

export const tileNodes = [exportTiles, forEachTile, freeze, command, copyFiles];
