import { spawn } from 'node:child_process';
import { createServer } from 'node:net';
import { expect, onTestFinished } from 'vitest';
import { startTalus } from './cook.ts';
import { findProgram, needProgram } from './judges.ts';
import { scratchFolder } from './scratch.ts';

export const PATIENTLY = { timeout: 90_000, interval: 20 };

/** A server of the test's own on loopback, which accepts connections and says nothing. */
export async function silentServer() {
  const server = createServer((socket) => socket.on('error', () => undefined).resume());
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => server.close());
  return { port: server.address().port, close: () => new Promise((resolve) => server.close(resolve)) };
}

/** Starts a real Valkey or Redis on loopback for this test. */
export async function startFarm(context) {
  const program = findProgram('valkey-server') ? 'valkey-server' : 'redis-server';
  needProgram(context, program);
  const { port, close } = await silentServer();
  await close();
  const server = spawn(program, ['--bind', '127.0.0.1', '--port', port, '--save', '', '--dir', scratchFolder()]);
  onTestFinished(() => server.kill('SIGKILL'));
  let log = '';
  server.stdout.on('data', (text) => {
    log += text;
  });
  await expect.poll(() => log, PATIENTLY).toContain('Ready to accept');
  const url = `redis://127.0.0.1:${port}`;
  return {
    url,
    async startWorker(...flags) {
      const worker = startTalus(['worker', '--farm', url, '--threads', '1', ...flags]);
      await expect.poll(worker.said, PATIENTLY).toContain('Ready for work');
      return worker;
    },
  };
}
