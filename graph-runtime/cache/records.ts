/**
 * Small facts by key: content ids, warnings, the blocks that a stage read, export receipts. Planning reads only these,
 * so it can tell that nothing needs cooking even after the data itself has been dropped.
 */
import { readChecked, writeChecked } from './checkedFile.ts';
import type { DiskCache } from './diskCache.ts';

const MEMORY_CHARACTERS = 16 * 2 ** 20;
const RECORD_OVERHEAD = 128;

export class Records {
  private readonly disk: DiskCache | undefined;
  /** As text, so that their size is known and no caller can change one. */
  private readonly recent = new Map<string, string>();
  private characters = 0;

  constructor(disk: DiskCache | undefined) {
    this.disk = disk;
  }

  get<Value>(key: string): Value | undefined {
    const text = this.recent.get(key) ?? (this.disk && readChecked(this.disk.pathOf('records', key))?.toString());
    if (text === undefined) return undefined;
    this.remember(key, text);
    return JSON.parse(text) as Value;
  }

  set(key: string, value: object | string): void {
    const text = JSON.stringify(value);
    if (this.recent.get(key) === text) return;
    this.remember(key, text);
    this.disk?.noteWritten(writeChecked(this.disk.pathOf('records', key), Buffer.from(text)));
  }

  private remember(key: string, text: string): void {
    this.forget(key);
    this.recent.set(key, text);
    this.characters += text.length + RECORD_OVERHEAD;
    if (this.characters <= MEMORY_CHARACTERS) return;
    for (const oldest of this.recent.keys()) {
      if (this.characters <= MEMORY_CHARACTERS / 2) break;
      this.forget(oldest);
    }
  }

  private forget(key: string): void {
    const text = this.recent.get(key);
    if (text !== undefined) this.characters -= text.length + RECORD_OVERHEAD;
    this.recent.delete(key);
  }
}
