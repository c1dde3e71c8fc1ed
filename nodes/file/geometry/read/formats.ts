import type { GeometryReader } from './contents.ts';

export const GEOMETRY_READERS: Readonly<Record<string, () => Promise<GeometryReader>>> = {
  '.obj': async () => (await import('./readObj.ts')).readObj,
};
