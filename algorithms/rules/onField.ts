/** Rules about the layers of a height field. */
import { layerOf, type Samples } from '../../graph-runtime/data/field.ts';
import type { FieldReader } from '../../graph-runtime/data/fieldAccess.ts';
import type { Geometry } from '../../graph-runtime/data/geometry.ts';
import { cutWindow, growWindow, type Window, wholeWindow, xAt, zAt } from '../../graph-runtime/data/lattice.ts';
import { type Vector2, type Vector3, vectorAt } from '../../graph-runtime/maths/vector.ts';
import { bvhOf, closestPoint, createHit } from '../../graph-runtime/spatial/bvh.ts';
import { valuesAt } from '../grid/valuesAt.ts';
import { Faults, rounded } from './faults.ts';

function judgeValue(faults: Faults, value: number, [low, high]: Vector2, place: () => Vector3): void {
  faults.checked++;
  const excess = Math.max(Math.fround(low) - value, value - Math.fround(high));
  if (excess > 0) faults.add(place(), excess, () => String(rounded(value)));
}

export async function outOfRangeAt(places: Float32Array, field: FieldReader, layer: string, range: Vector2) {
  const [faults, values] = [new Faults(), await valuesAt(field, layer, places)];
  for (const [at, value] of values.entries()) judgeValue(faults, value, range, () => vectorAt(places, at));
  return faults;
}

const STRIP_ROWS = 64;

/** Strips and not blocks, so that the order of the faults does not follow the block size. */
function strips({ lattice }: FieldReader, margin: number): Window[] {
  return cutWindow(wholeWindow(lattice), 'row', STRIP_ROWS).map((strip) => growWindow(lattice, strip, margin));
}

function placeOf(samples: Samples, at: number): Vector3 {
  const { lattice, window } = samples;
  const [column, row] = [window.column + (at % window.columns), window.row + Math.floor(at / window.columns)];
  return [xAt(lattice, column), layerOf(samples, 'height')[at], zAt(lattice, row)];
}

export async function outOfRange(field: FieldReader, layer: string, range: Vector2): Promise<Faults> {
  const faults = new Faults();
  for await (const samples of field.stream(strips(field, 0), [...new Set([layer, 'height'])])) {
    const values = layerOf(samples, layer);
    for (let at = 0; at < values.length; at++) judgeValue(faults, values[at], range, () => placeOf(samples, at));
  }
  return faults;
}

/** The samples on the rim of a hole that no face of `cover` comes near. */
export async function openRims(field: FieldReader, cover: Geometry, distance: number): Promise<Faults> {
  const faults = new Faults();
  if (!field.layers.includes('hole')) return faults;
  const [tree, hit] = [bvhOf(cover), createHit()];
  for await (const samples of field.stream(strips(field, 1), ['hole', 'height'])) {
    const [hole, { columns }] = [layerOf(samples, 'hole'), samples.window];
    for (let at = columns; at < hole.length - columns; at++) {
      if (hole[at] < 0.5 || at % columns === 0 || at % columns === columns - 1) continue;
      if ([-1, 1, -columns, columns].every((step) => hole[at + step] >= 0.5)) continue;
      faults.checked++;
      const place = placeOf(samples, at);
      const away = closestPoint(tree, place, Infinity, hit) ? hit.distance : Infinity;
      if (away <= distance) continue;
      faults.add(place, away, () => (away === Infinity ? 'open' : `${rounded(away)} m from any face`));
    }
  }
  return faults;
}
