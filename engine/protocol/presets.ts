import type { Preset } from '../../graph-runtime/document/presets.ts';

/** Beside the graph, in the user's library, or part of Talus. The first to have a name wins. */
export const SHELVES = ['project', 'library', 'shipped'] as const;
export type Shelf = (typeof SHELVES)[number];

export interface StoredPreset extends Preset {
  readonly shelf: Shelf;
  readonly file: string;
  /** When its thumbnail was written, if it has one. */
  readonly thumbnailTime?: number;
}

export interface PresetListing {
  readonly presets: readonly StoredPreset[];
  /** Why some files could not be read. */
  readonly faults: readonly string[];
}

export interface PresetAddress {
  /** The graph's folder; unset while it is untitled. */
  readonly folder?: string;
  readonly shelf: Shelf;
  readonly name: string;
}

export interface PresetCalls {
  'presets.list'(request: { folder?: string }): PresetListing;
  /** `thumbnail` is a PNG in base 64. */
  'presets.save'(request: PresetAddress & Preset & { thumbnail?: string }): void;
  'presets.rename'(request: PresetAddress & { newName: string; description: string }): void;
  'presets.delete'(request: PresetAddress): void;
  /** A data address. */
  'presets.thumbnail'(request: PresetAddress): string;
}
