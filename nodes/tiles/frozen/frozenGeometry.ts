/** Frozen geometry is JSON with a line for each array, so that a diff shows which of them changed. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Geometry } from '../../../graph-runtime/data/geometry.ts';
import { own } from '../../../graph-runtime/document/types.ts';
import { checkLimit } from '../../../graph-runtime/limits.ts';
import { stage, writeStage } from '../../../graph-runtime/node/stage.ts';
import { BAKE_FILE, type BakeFiles, type BakeJob, bakeText, damaged } from './bake.ts';

const GEOMETRY_FILE = 'geometry.json';
/** The file is read as one string. */
const MOST_NUMBERS = 25_000_000;
const ARRAYS = { Float32Array, Int32Array, Uint32Array, Uint8Array };

/** Nine digits bring every float32 back exactly. */
const shortened = (value: number): number => (Number.isInteger(value) ? value : Number(value.toPrecision(9)));

function geometryText(geometry: Geometry): string {
  let numbers = 0;
  const replace = (_key: string, value: unknown): unknown => {
    if (value instanceof Map) return { map: [...value] };
    if (!ArrayBuffer.isView(value)) return value;
    numbers += (value as Float32Array).length;
    checkLimit(numbers, MOST_NUMBERS, 'numbers in one frozen file', 'Freeze less, or export it and import that.');
    return { array: value.constructor.name, numbers: Array.from(value as Float32Array, shortened).join(' ') };
  };
  return `${JSON.stringify(geometry, replace, 2)}\n`;
}

function revive(_key: string, value: { map?: [string, unknown][]; array?: string; numbers?: string } | null): unknown {
  if (Array.isArray(value) || typeof value !== 'object') return value;
  if (value?.map) return new Map(value.map);
  const kind = own(ARRAYS, value?.array ?? '');
  return kind ? new kind(value?.numbers ? value.numbers.split(' ').map(Number) : []) : value;
}

export const bakeGeometry = writeStage<{ geometry: Geometry }, BakeJob>(
  'freeze.bakeGeometry',
  async ({ geometry }, { folder, bake }, context) => {
    await context.writeFile(join(folder, GEOMETRY_FILE), geometryText(geometry));
    await context.writeFile(join(folder, BAKE_FILE), bakeText(bake));
  },
);

export const readFrozenGeometry = stage('freeze.readGeometry', (_inputs: object, files: BakeFiles) => {
  const path = join(files.path, GEOMETRY_FILE);
  try {
    const out = JSON.parse(readFileSync(path, 'utf8'), revive) as Geometry;
    if (out.kind === 'geometry') return { out };
  } catch {
    // Reported below.
  }
  throw damaged(path);
});
