/** The engine's process, as the command line and the desktop shell start it. */
import { messageOf } from '../../graph-runtime/errors.ts';
import { createEngine } from '../createEngine.ts';
import { LAUNCH_VARIABLE, type Launch, type LaunchReply } from '../protocol/launch.ts';
import { settingsFolder } from '../userFolders.ts';
import { startServer } from './startServer.ts';

function tellParent(reply: LaunchReply): void {
  // A utility process of Electron's has a port where a child process has `send`.
  const { parentPort } = process as { parentPort?: { postMessage(reply: LaunchReply): void } };
  if (parentPort) parentPort.postMessage(reply);
  else process.send?.(reply);
}

process.on('disconnect', () => process.exit());

try {
  const launch: Launch = JSON.parse(process.env[LAUNCH_VARIABLE] ?? '{}');
  delete process.env[LAUNCH_VARIABLE];
  const { address } = await startServer({ ...launch, runtime: createEngine(), settingsFolder: settingsFolder() });
  tellParent({ address });
} catch (error) {
  tellParent({ error: `The engine could not start: ${messageOf(error)}` });
}
