import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { packageRoot } from '../../graph-runtime/packageRoot.ts';
import { scratchFolder } from '../support/scratch.ts';

const OPEN = [join(packageRoot, 'bin', 'talus.js'), 'open', '--no-launch'];

test('--no-launch prints an address that serves the editor until the command is killed', async () => {
  const command = spawn(process.execPath, OPEN, { env: { ...process.env, TALUS_HOME: scratchFolder() } });
  onTestFinished(() => void command.kill());
  const address = String((await once(command.stdout, 'data'))[0]).trim();
  const titleOrFailure = () =>
    fetch(address).then(
      async (response) => /<title>(.*)</.exec(await response.text())[1],
      () => 'gone',
    );
  expect(await titleOrFailure()).toBe('Talus');
  command.kill('SIGKILL');
  await expect.poll(titleOrFailure, { timeout: 30_000 }).toBe('gone');
});

test('a missing graph is refused before anything starts', () => {
  const { status, stdout, stderr } = spawnSync(process.execPath, [...OPEN, join(scratchFolder(), 'none.talus')], {
    encoding: 'utf8',
  });
  expect([status, stdout]).toEqual([1, '']);
  expect(stderr).toMatch(/^error: .*none\.talus: it does not exist\.\n$/);
});
