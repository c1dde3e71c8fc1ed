/** Cache files start with a checksum of the rest, so one that is torn or damaged is a miss and never a wrong result. */
import { readFileSync, rmSync, statSync, utimesSync } from 'node:fs';
import { writeAtomically } from '../disk/atomicFile.ts';
import { HASH_LENGTH, hash } from '../keys/hash.ts';

/** Gives the bytes written. A full or read-only cache only makes later cooks slower, so that is 0 and no error. */
export function writeChecked(path: string, payload: Uint8Array): number {
  try {
    writeAtomically(path, [hash(payload), payload], { durable: false });
    return HASH_LENGTH + payload.length;
  } catch {
    return 0;
  }
}

const HOUR = 3_600_000;

export function readChecked(path: string): Buffer | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) return undefined;
    const bytes = readFileSync(path);
    const payload = bytes.subarray(HASH_LENGTH);
    if (bytes.toString('latin1', 0, HASH_LENGTH) !== hash(payload)) {
      rmSync(path, { force: true });
      return undefined;
    }
    // Pruning goes by this time.
    if (Date.now() - stats.mtimeMs > HOUR) utimesSync(path, new Date(), new Date());
    return payload;
  } catch {
    return undefined;
  }
}
