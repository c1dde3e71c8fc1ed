/** A bake is a folder: `freeze.json`, and either a TIFF for each chunk of each layer or `geometry.json`. */
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Georeference } from '../../../graph-runtime/data/field.ts';
import type { Lattice, Window } from '../../../graph-runtime/data/lattice.ts';
import type { Vector2 } from '../../../graph-runtime/data/vector.ts';
import { limits } from '../../../graph-runtime/limits.ts';
import type { Planner } from '../../../graph-runtime/node/plan.ts';
import { fileNamePart } from '../../file/extension.ts';

export const BAKE_FILE = 'freeze.json';
const CHUNK_SIDE = 512;

export interface Region {
  readonly centre: Vector2;
  readonly size: Vector2;
  readonly feather: number;
}

export interface FrozenLayout {
  /** Of the whole field, of which `window` was baked. */
  readonly lattice: Lattice;
  readonly window: Window;
  readonly layers: readonly string[];
  readonly georeference?: Georeference;
}

export interface Bake {
  readonly recipe: string;
  readonly region: Region | null;
  readonly field?: FrozenLayout;
}

/** A bake's folder as stages get it. Its fingerprint, not its path, enters their keys. */
export interface BakeFiles {
  readonly path: string;
  readonly fingerprint: string;
}

export interface BakeJob {
  readonly folder: string;
  readonly bake: Bake;
}

export const bakeText = (bake: Bake): string => `${JSON.stringify({ talusFreeze: 1, ...bake }, null, 2)}\n`;

export const damaged = (path: string): Error =>
  new Error(`${path} is missing or damaged. Restore the folder from version control, or empty it and bake again.`);

function isSoundLayout({ lattice, window, layers }: FrozenLayout): boolean {
  const { originX, originY, originZ, spacingX, spacingY, spacingZ, columns, rows, slices } = lattice;
  const isSpan = (first: number, count: number, total: number): boolean =>
    [first, count, total].every(Number.isInteger) && first >= 0 && count > 0 && first + count <= total;
  return (
    [originX, originY, originZ, spacingX, spacingY, spacingZ].every(Number.isFinite) &&
    Math.min(spacingX, spacingZ) > 0 &&
    columns * rows <= limits.fieldSamples &&
    slices === 1 &&
    isSpan(window.column, window.columns, columns) &&
    isSpan(window.row, window.rows, rows) &&
    isSpan(window.slice, window.slices, slices) &&
    layers.length > 0 &&
    layers.every((layer) => typeof layer === 'string')
  );
}

const isSoundRegion = ({ centre, size, feather }: Region): boolean =>
  [centre[0], centre[1], size[0], size[1], feather].every(Number.isFinite);

function readBake(path: string): Bake {
  try {
    const bake = JSON.parse(readFileSync(path, 'utf8')) as Bake & { talusFreeze: unknown };
    const { field, region } = bake;
    const isSound = (field === undefined || isSoundLayout(field)) && (region === null || isSoundRegion(region));
    if (bake.talusFreeze === 1 && isSound) return bake;
  } catch {
    // Such as a merge conflict.
  }
  throw damaged(path);
}

export async function findBake(folder: string, plan: Planner): Promise<{ bake: Bake; files: BakeFiles } | undefined> {
  if (folder === '') throw new Error('Name a folder for the baked files in `folder`.');
  const index = await plan.file(join(folder, BAKE_FILE));
  const all = index && (await plan.file(folder));
  return all && { bake: readBake(index.path), files: { path: all.path, fingerprint: all.fingerprint } };
}

/** Chunks lie on a grid fixed to the field, so a region that grows leaves the files inside it as they were. */
export function chunksOf(baked: Window, wanted: Window = baked): Window[] {
  const spans = (start: number, count: number, from: number, length: number): [number, number][] => {
    const found: [number, number][] = [];
    const end = Math.min(start + count, from + length);
    for (let edge = Math.floor(Math.max(start, from) / CHUNK_SIDE) * CHUNK_SIDE; edge < end; edge += CHUNK_SIDE) {
      const first = Math.max(edge, start);
      found.push([first, Math.min(edge + CHUNK_SIDE, start + count) - first]);
    }
    return found;
  };
  const across = spans(baked.column, baked.columns, wanted.column, wanted.columns);
  return spans(baked.row, baked.rows, wanted.row, wanted.rows).flatMap(([row, rows]) =>
    across.map(([column, columns]) => ({ column, row, slice: 0, columns, rows, slices: 1 })),
  );
}

export function chunkName(layer: string, { column, row }: Window): string {
  return `${fileNamePart(layer)}_x${Math.floor(column / CHUNK_SIDE)}_y${Math.floor(row / CHUNK_SIDE)}.tif`;
}

/** Removes the chunks of an earlier bake that the new one has no use for. */
export function removeLeftovers(folder: string, earlier: Bake, bake: Bake): void {
  const namesOf = ({ field }: Bake): string[] =>
    field ? chunksOf(field.window).flatMap((chunk) => field.layers.map((layer) => chunkName(layer, chunk))) : [];
  // Where letter case does not tell files apart, a name that differs only by case is still in use.
  const kept = new Set(namesOf(bake).map((name) => name.toLowerCase()));
  for (const name of namesOf(earlier)) if (!kept.has(name.toLowerCase())) rmSync(join(folder, name), { force: true });
}
