/** Declarations that the root tools share. */
import type { Ramp } from '../../graph-runtime/maths/ramp.ts';
import { type ParamSpecs, param } from '../../graph-runtime/node/param.ts';
import { port } from '../../graph-runtime/node/port.ts';

// biome-ignore format: a ramp reads best on one line
export const TAPER: Ramp = [[0, 1], [0.25, 0.75], [0.7, 0.42], [1, 0.18]];

export const knots = param.fraction({ default: 0.35, help: 'How much the radius of every root swells and narrows.' });

export const rootOutputs = {
  out: port.geometry({ help: 'The mesh, with the growth colours.' }),
  spines: port.geometry({ help: 'A curve down the middle of each root, with `radius`, `progress` and `root`.' }),
};

export function inSection(section: string, specs: ParamSpecs): ParamSpecs {
  return Object.fromEntries(Object.entries(specs).map(([name, spec]) => [name, { ...spec, section }]));
}
