import { caveHoles } from './caveHoles.ts';
import { caveMesh } from './caveMesh.ts';
import { chunkMesh } from './chunkMesh.ts';
import { marchingCubes } from './marchingCubes.ts';
import { removeFloating } from './removeFloating.ts';
import { sculpt } from './sculpt.ts';
import { tunnels } from './tunnels.ts';
import { volume } from './volume.ts';
import { volumeBoolean } from './volumeBoolean.ts';
import { volumeBox } from './volumeBox.ts';
import { volumeCapsule } from './volumeCapsule.ts';
import { volumeFromHeightField } from './volumeFromHeightField.ts';
import { volumeFromMesh } from './volumeFromMesh.ts';
import { volumeSphere } from './volumeSphere.ts';

export const volumeNodes = [
  volume,
  volumeSphere,
  volumeBox,
  volumeCapsule,
  volumeFromHeightField,
  volumeFromMesh,
  volumeBoolean,
  tunnels,
  removeFloating,
  sculpt,
  marchingCubes,
  caveHoles,
  caveMesh,
  chunkMesh,
];
