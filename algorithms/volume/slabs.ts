import { cutWindow, type Lattice, type Window, wholeWindow } from '../../graph-runtime/data/lattice.ts';

const MOST_SAMPLES = 2 ** 22;

/** Cuts a volume across one axis into windows that are small enough to stream. */
export function slabsOf(lattice: Lattice, across: 'row' | 'slice'): Window[] {
  const other = across === 'row' ? 'slices' : 'rows';
  const thickness = Math.max(Math.floor(MOST_SAMPLES / (lattice.columns * lattice[other])), 1);
  return cutWindow(wholeWindow(lattice), across, thickness);
}
