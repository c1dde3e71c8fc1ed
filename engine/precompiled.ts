/**
 * Every thread needs the whole engine, and parsing it takes longer than most cooks do. So it is one script, which the
 * build compiles ahead. Node 20 keeps compiled code only for scripts, not for modules. Another version of V8 finds no
 * code of its own, and parses the text.
 */
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { Script } from 'node:vm';
import { setHeapFloor } from '../graph-runtime/workers/heapFloor.ts';

/** Each starts its modules when first called. */
type Entries = Record<string, () => Promise<Record<string, unknown>>>;

const address = new URL('engine.cjs', import.meta.url);
const codeFile = new URL(`engine-${process.arch}-${process.versions.v8}.code`, import.meta.url);

setHeapFloor();
export const script = new Script(readFileSync(address, 'latin1'), {
  filename: fileURLToPath(address),
  cachedData: existsSync(codeFile) ? readFileSync(codeFile) : undefined,
});

export const entries: Entries = {};
script.runInThisContext()(entries, createRequire(address), (name: string) => import(name), address.href);

/** Keeps the code of all that has run so far. */
export const saveCode = (): void => writeFileSync(codeFile, script.createCachedData());
