import type { Stamp } from './files.ts';

/** Unsaved work, as one editor last reported it. */
export interface Draft {
  readonly id: string;
  readonly name: string;
  readonly file?: string;
  readonly folder: string;
  /** Of the file that the work started from. */
  readonly stamp?: Stamp;
  readonly text: string;
  readonly time: number;
}

export interface RecoveryCalls {
  'recovery.keep'(request: Draft): void;
  'recovery.drop'(request: { id: string }): void;
  /** The drafts whose editors are gone, newest first. */
  'recovery.list'(request: null): Draft[];
}
