import { marchingCubes } from './marchingCubes.ts';
import { sculpt } from './sculpt.ts';
import { volume } from './volume.ts';
import { volumeBoolean } from './volumeBoolean.ts';
import { volumeBox } from './volumeBox.ts';
import { volumeCapsule } from './volumeCapsule.ts';
import { volumeSphere } from './volumeSphere.ts';

export const volumeNodes = [volume, volumeSphere, volumeBox, volumeCapsule, volumeBoolean, sculpt, marchingCubes];
