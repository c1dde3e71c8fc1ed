import type { Samples } from '../../../graph-runtime/data/field.ts';
import { blockStage } from '../../../graph-runtime/node/stage.ts';

/** The runtime interpolates an input onto the block's lattice, so there is nothing left to do. */
export const resampleLayers = blockStage<{ source: Samples }, null>('file.resample', (_block, { source }) =>
  Object.fromEntries(source.layers),
);
