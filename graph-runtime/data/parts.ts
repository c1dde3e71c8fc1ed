/** A window of a field as the blocks that it lies in, uncopied. A block of one value stays a number, and costs nothing. */
import { missingLayer } from './field.ts';
import type { Lattice, Window } from './lattice.ts';

/** One layer of one block. A number stands for a block filled with it. */
export type BlockValues = Float32Array | number;

export interface Parts {
  readonly lattice: Lattice;
  /** What was asked for, margin included. The blocks cover as much of it as lies inside the lattice. */
  readonly window: Window;
  readonly blockWindows: readonly Window[];
  readonly layers: ReadonlyMap<string, readonly BlockValues[]>;
}

export function partsOf({ layers }: Parts, name: string): readonly BlockValues[] {
  const parts = layers.get(name);
  if (!parts) throw missingLayer(name, layers.keys());
  return parts;
}
