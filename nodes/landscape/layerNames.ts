import { COLOUR_LAYERS } from '../../graph-runtime/data/field.ts';
import { param } from '../../graph-runtime/node/param.ts';

export const showColoursParam = param.toggle({
  default: true,
  help: 'Also writes `red`, `green` and `blue`, which the viewport shows.',
});

const RESERVED: readonly string[] = ['height', ...COLOUR_LAYERS];

/** The layers that a list of named records writes, each once, in order. `noun` is what a record is called. */
export function layersNamedBy(records: readonly { readonly name: string }[], noun: string): string[] {
  if (records.length === 0) throw new Error(`Add at least one ${noun}.`);
  for (const [index, { name }] of records.entries()) {
    if (name === '') throw new Error(`Give ${noun} ${index + 1} a name.`);
    if (RESERVED.includes(name))
      throw new Error(`The name of ${noun} ${index + 1} would replace the layer "${name}". Rename it.`);
  }
  return [...new Set(records.map(({ name }) => name))];
}
