import { basename } from 'node:path';
import { counted, createEngine, loadGraphFile } from '../engine/api/index.ts';
import { collectGraph } from '../engine/collect/collectGraph.ts';
import { settingsFolder } from '../engine/userFolders.ts';
import { nodeSetFor } from './flags.ts';

export async function collectCommand(file: string, to: string, flags: { nodes?: readonly string[] }): Promise<void> {
  const nodes = await nodeSetFor(flags);
  const { document: graph, folder } = loadGraphFile(file, nodes.registry);
  const engine = createEngine({ nodes });
  const request = { graph, folder, name: basename(file), to };
  const collected = await collectGraph(request, engine, settingsFolder()).finally(engine.close);
  for (const note of collected.notes) console.error(`warning: ${note}`);
  for (const fault of collected.faults) console.error(`error: ${fault}`);
  const others = `${counted(collected.files, 'file')} that it reads`;
  console.error(`Collected ${collected.file}${collected.files > 0 ? `, with ${others}` : ''}.`);
  process.exitCode = collected.faults.length > 0 ? 1 : 0;
}
