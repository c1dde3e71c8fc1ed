/** The layers that volume nodes agree on. */
import { param } from '../../graph-runtime/node/param.ts';
import type { Field } from '../../graph-runtime/node/plan.ts';

/** About the distance to the surface in metres: negative in rock, positive in air. */
export const DENSITY = 'density';
/** The density before anything was dug. A mesh takes its `depth` from it. */
export const GROUND = 'ground';

/** Remembers the density as `ground`, unless an earlier node has. It is another name for the same blocks. */
export function withGround(volume: Field): Field {
  return volume.layers.includes(GROUND) ? volume : volume.withLayers(volume.select(new Map([[GROUND, DENSITY]])));
}

export const toleranceParam = param.length({
  default: 0.05,
  above: 0,
  soft: [0.01, 1],
  help: 'Ground that has moved by less than this counts as untouched.',
});
