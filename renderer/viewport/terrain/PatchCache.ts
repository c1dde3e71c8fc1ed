import type { Patch } from './patch.ts';

/** Patches by the id of their window, within a budget. An id outlives a cook, so undo and distant edits cost nothing. */
export class PatchCache {
  bytes = 0;
  /** How many have ever been added. */
  received = 0;
  private readonly patches = new Map<string, Patch>();
  private readonly budget: number;
  private readonly onDrop: (patch: Patch) => void;

  constructor(budget: number, onDrop: (patch: Patch) => void) {
    this.budget = budget;
    this.onDrop = onDrop;
  }

  get(id: string): Patch | undefined {
    return this.patches.get(id);
  }

  add(id: string, patch: Patch): void {
    if (this.patches.has(id)) return;
    this.patches.set(id, patch);
    this.bytes += patch.bytes;
    this.received++;
  }

  /** Drops those that have gone unused for longest, and never one that is in use. */
  trim(inUse: ReadonlySet<Patch>, budget = this.budget): void {
    for (const [id, patch] of [...this.patches]) {
      if (inUse.has(patch)) {
        this.patches.delete(id);
        this.patches.set(id, patch);
      } else if (this.bytes > budget) {
        this.patches.delete(id);
        this.bytes -= patch.bytes;
        this.onDrop(patch);
      }
    }
  }
}
