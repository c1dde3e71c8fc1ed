import type { Geometry } from '../../../graph-runtime/data/geometry.ts';
import { type WriteContext, writeStage } from '../../../graph-runtime/node/stage.ts';
import { extensionOf } from '../extension.ts';
import type { Target } from '../target.ts';

export interface GeometryJob {
  readonly file: string;
  readonly target: Target;
}

export type GeometryWriter = (geometry: Geometry, job: GeometryJob, context: WriteContext) => Promise<void>;

export const GEOMETRY_WRITERS: Readonly<Record<string, () => Promise<GeometryWriter>>> = {
  '.glb': async () => (await import('./writeGlb.ts')).writeGlb,
  '.obj': async () => (await import('./writeObj.ts')).writeObj,
  '.csv': async () => (await import('./writeCsv.ts')).writeCsv,
};

export const writeGeometry = writeStage<{ geometry: Geometry }, GeometryJob>(
  'export.geometry',
  async ({ geometry }, job, context) => {
    const broken = geometry.positions.findIndex((value) => !Number.isFinite(value));
    if (broken >= 0) throw new Error(`Point ${Math.floor(broken / 3)} has a position that is not a finite number.`);
    const write = await GEOMETRY_WRITERS[extensionOf(job.file)]();
    await write(geometry, job, context);
  },
);
