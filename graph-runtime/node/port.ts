import type { DataKind } from '../data/field.ts';

export interface PortOptions {
  readonly optional?: boolean;
  /** Takes any number of wires, in order. */
  readonly many?: boolean;
  readonly help?: string;
}

export interface PortSpec<Kind extends DataKind = DataKind> extends PortOptions {
  readonly kinds: readonly Kind[];
  /** For an output: the input whose kind it gives out. */
  readonly sameAs?: string;
  /** Marks the mask input, which the runtime applies. */
  readonly mask?: boolean;
}

export type PortSpecs = Readonly<Record<string, PortSpec>>;

export const ALL_KINDS = ['geometry', 'heightField', 'volume'] as const;

function portOf<Kind extends DataKind>(...kinds: Kind[]) {
  return <const Options extends PortOptions = { help?: string }>(options?: Options) =>
    ({ kinds, ...options }) as unknown as PortSpec<Kind> & NoInfer<Options>;
}

export const port = {
  geometry: portOf('geometry'),
  heightField: portOf('heightField'),
  volume: portOf('volume'),
  geometryOrHeightField: portOf('geometry', 'heightField'),
  geometryOrVolume: portOf('geometry', 'volume'),
  field: portOf('heightField', 'volume'),
  any: portOf(...ALL_KINDS),
  sameAs: (input: string, help?: string): PortSpec => ({ kinds: ALL_KINDS, sameAs: input, help }),
  /** Name the port `mask`. The node gains the parameter `maskLayer`. */
  mask: () =>
    ({
      kinds: ['heightField'],
      optional: true,
      mask: true,
      help: 'Where the node acts: fully at 1, not at all at 0 or outside the mask.',
    }) as PortSpec<'heightField'> & { optional: true },
};
