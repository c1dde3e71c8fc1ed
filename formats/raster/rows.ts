/** Encoders take a raster as strips of whole rows, in the file's order, so that it never has to exist whole. */
import type { Georeference } from '../../graph-runtime/data/field.ts';
import { cutWindow, type Lattice, type Window } from '../../graph-runtime/data/lattice.ts';
import type { Vector2 } from '../../graph-runtime/maths/vector.ts';

export type Strips<Values> = AsyncIterable<Values> | Iterable<Values>;

/** What an encoder knows of the layer that it writes. */
export interface RasterInfo {
  readonly lattice: Lattice;
  readonly georeference?: Georeference;
  readonly layer: string;
  /** The values that 0 and 65535 stand for in a 16-bit file. */
  readonly range: Vector2;
  /** Repeats the value in red, green and blue, where the format has channels. */
  readonly rgb?: boolean;
}

/** A yielded array may be a view of a strip, and is then valid only until the next is taken. */
export type RasterEncoder = (strips: Strips<Float32Array>, info: RasterInfo) => AsyncIterable<Uint8Array>;

/** Little-endian, as is every machine that Node runs Talus on. */
export async function* mapStrips<From, To>(strips: Strips<From>, convert: (strip: From) => To): AsyncIterable<To> {
  for await (const strip of strips) yield convert(strip);
}

export function flipRows(values: Float32Array, columns: number): Float32Array {
  const flipped = new Float32Array(values.length);
  for (let start = 0; start < values.length; start += columns) {
    flipped.set(values.subarray(start, start + columns), values.length - start - columns);
  }
  return flipped;
}

/** Strips of at most a block's rows, and of about 16 MiB a layer in a very wide window. */
export function stripsOf(window: Window): Window[] {
  let rows = 256;
  while (rows > 1 && rows * window.columns > 2 ** 22) rows /= 2;
  return cutWindow(window, 'row', rows);
}
