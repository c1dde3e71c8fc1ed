import { publicAddress } from '../engine/farm/connect.ts';
import { type FarmWorkerOptions, startFarmWorker } from '../engine/farm/farmWorker.ts';
import { nodeSetFor } from './flags.ts';

interface WorkerFlags extends Omit<FarmWorkerOptions, 'nodes' | 'allowCommands' | 'log'> {
  readonly farm: string;
  readonly nodes?: readonly string[];
  readonly allowCommands?: boolean;
}

export async function workerCommand(flags: WorkerFlags): Promise<void> {
  const nodes = await nodeSetFor(flags);
  const worker = await startFarmWorker(flags.farm, {
    ...flags,
    nodes,
    allowCommands: flags.allowCommands ?? false,
    log: console.error,
  });
  console.error(`Ready for work from ${publicAddress(flags.farm)}. Press Ctrl+C to stop.`);
  await new Promise((resolve) => process.once('SIGINT', resolve).once('SIGTERM', resolve));
  await worker.stop();
}
