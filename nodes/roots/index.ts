import { roots } from './roots.ts';
import { rootsInVolume } from './rootsInVolume.ts';

export const rootNodes = [roots, rootsInVolume];
