import { attributeFunctions } from './attributes.ts';
import type { Builtin } from './builtin.ts';
import { channelFunctions } from './channels.ts';
import { collectionFunctions } from './collections.ts';
import { editFunctions } from './edits.ts';
import { fieldFunctions } from './fields.ts';
import { numberFunctions } from './numbers.ts';
import { randomFunctions } from './randomness.ts';
import { rotationFunctions } from './rotations.ts';
import { spatialFunctions } from './spatial.ts';
import { vectorFunctions } from './vectors.ts';

/** By the headings of the reference. */
export const FUNCTION_FAMILIES: Readonly<Record<string, readonly Builtin[]>> = {
  Numbers: numberFunctions,
  Vectors: vectorFunctions,
  Rotations: rotationFunctions,
  'Randomness and noise': randomFunctions,
  'Arrays and strings': collectionFunctions,
  Channels: channelFunctions,
  'Reading attributes': attributeFunctions,
  'Neighbours and searches': spatialFunctions,
  'Height fields and volumes': fieldFunctions,
  Edits: editFunctions,
};

export const BUILTINS: ReadonlyMap<string, Builtin> = new Map(
  Object.values(FUNCTION_FAMILIES).flatMap((family) => family.map((declared) => [declared.name, declared] as const)),
);
