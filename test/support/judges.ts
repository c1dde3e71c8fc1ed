import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { packageRoot } from '../../graph-runtime/packageRoot.ts';
import { findProgram } from './findProgram.ts';

export { findProgram };

/** Skips the test, saying why, when an outside judge is absent. CI installs them all and allows no skip. */
export function needProgram(context, name) {
  const program = findProgram(name);
  if (!program && process.env.TALUS_REQUIRE_JUDGES) throw new Error(`${name} is not installed.`);
  if (!program) context.skip(`${name} is not installed`);
  return (...args) => execFileSync(program, args, { encoding: 'utf8', maxBuffer: 2 ** 28, stdio: 'pipe' });
}

/** The path of a real public file, such as `dem/big_butte.tif`. They are not ours to ship, so they may be absent. */
export function needData(context, path) {
  const file = resolve(process.env.TALUS_TEST_DATA ?? join(packageRoot, '..', 'shared', 'data'), path);
  if (!existsSync(file)) context.skip(`${path} is absent: set TALUS_TEST_DATA to the folder of real files`);
  return file;
}
