import type { Georeference } from '../../../../graph-runtime/data/field.ts';
import { DOMAINS, type Geometry } from '../../../../graph-runtime/data/geometry.ts';
import { type ParamValues, param } from '../../../../graph-runtime/node/param.ts';
import { type WriteContext, writeStage } from '../../../../graph-runtime/node/stage.ts';
import { extensionOf, withoutExtension } from '../../extension.ts';
import type { Target } from '../../target.ts';

const section = 'Geometry';

export const geometryParams = {
  instances: param.choice({
    default: 'target',
    options: ['target', 'gpu', 'nodes'],
    section,
    help: 'How glTF holds instances: as `gpu` lists (EXT_mesh_gpu_instancing), or as `nodes` that share a mesh, which every importer reads. By `target`, engines get nodes.',
  }),
};

interface GeometryExport extends ParamValues<typeof geometryParams> {
  readonly file: string;
  readonly target: Target;
  readonly georeference?: Georeference;
}

export interface GeometryJob extends GeometryExport {
  /** The file's name without folder or extension, for whatever has no name of its own. */
  readonly name: string;
}

export type GeometryWriter = (geometry: Geometry, job: GeometryJob, context: WriteContext) => Promise<void>;

export const GEOMETRY_WRITERS: Readonly<Record<string, () => Promise<GeometryWriter>>> = {
  '.glb': async () => (await import('./writeGltf.ts')).writeGltf,
  '.gltf': async () => (await import('./writeGltf.ts')).writeGltf,
  '.obj': async () => (await import('./writeObj.ts')).writeObj,
  '.csv': async () => (await import('./writeCsv.ts')).writeCsv,
};

function checkFinite(geometry: Geometry): void {
  const isBroken = (value: number): boolean => !Number.isFinite(value);
  const broken = geometry.positions.findIndex(isBroken);
  if (broken >= 0) throw new Error(`Point ${Math.floor(broken / 3)} has a position that is not a finite number.`);
  for (const [name, { values }] of DOMAINS.flatMap((domain) => [...geometry.attributes[domain]])) {
    if (values.some(isBroken)) throw new Error(`The attribute "${name}" has a value that is not a finite number.`);
  }
  for (const { name, prototype, positions, rotations, scales } of geometry.instances) {
    if ([positions, rotations, scales].some((values) => values.some(isBroken))) {
      throw new Error(`An instance of "${name}" has a place, rotation or scale that is not a finite number.`);
    }
    checkFinite(prototype);
  }
}

export const writeGeometry = writeStage<{ geometry: Geometry }, GeometryExport>(
  'export.geometry',
  async ({ geometry }, job, context) => {
    checkFinite(geometry);
    const write = await GEOMETRY_WRITERS[extensionOf(job.file)]();
    await write(geometry, { ...job, name: withoutExtension(job.file).replace(/^.*[/\\]/, '') }, context);
  },
);
