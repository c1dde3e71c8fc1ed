/** From a parameter change to the new picture's data in the editor's hands, through the real server and protocol. */
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { WebSocket } from 'ws';
import { createEngine, loadGraphFile, packageRoot } from '../../engine/index.ts';
import { type Connection, connect } from '../../engine/protocol/connect.ts';
import { registry } from '../../engine/registry.ts';
import { startServer } from '../../engine/server/startServer.ts';
import { withSetting } from '../../graph-runtime/document/setting.ts';
import type { Graph } from '../../graph-runtime/document/types.ts';
import { fastest, type Row, time, withRuntime } from '../measure.ts';

const { document: road, folder } = loadGraphFile(join(packageRoot, 'examples', 'road.talus'));

/** Fetches what the example shows: the road, and the ground, unless the editor already holds them. */
async function fetchPicture(engine: Connection, graph: Graph, held: Set<string>): Promise<void> {
  const cook = crypto.randomUUID();
  await engine.call('cook.open', { cook, graph, folder });
  const fetchIfNew = async (target: string) => {
    const { id, kind } = await engine.call('cook.describe', { cook, target });
    if (held.has(id)) return;
    held.add(id);
    if (kind === 'geometry') await engine.transfer('cook.geometry', { cook, target });
    else await engine.transfer('cook.window', { cook, target, window: {} });
  };
  await Promise.all(['road', 'carved'].map(fetchIfNew));
  await engine.call('cook.close', { cook });
}

function withEditor<Result>(use: (engine: Connection) => Promise<Result>): Promise<Result> {
  return withRuntime(createEngine({ cache: false }), async (runtime) => {
    const settingsFolder = mkdtempSync(join(tmpdir(), 'talus-bench-'));
    const server = await startServer({ runtime, settingsFolder });
    try {
      return await use(await connect(server.address, { Socket: WebSocket as never }));
    } finally {
      await server.close();
      rmSync(settingsFolder, { recursive: true });
    }
  });
}

export async function run(): Promise<Row[]> {
  const cold = await fastest(3, () => withEditor((engine) => time(() => fetchPicture(engine, road, new Set()))));
  return withEditor(async (engine) => {
    const held = new Set<string>();
    await fetchPicture(engine, road, held);
    const warm = await fastest(9, (attempt) => {
      const graph = withSetting(road, 'road.width', () => 13 + attempt, registry);
      return time(() => fetchPicture(engine, graph, held));
    });
    return [
      {
        work: 'road example: a change of width, to the new picture’s data',
        against: 'a cold cook of that picture',
        ours: warm.wallMs,
        theirs: cold.wallMs,
        goal: { share: 0.05 },
        note: 'Wall time through the server. The cold cook includes starting the threads.',
      },
    ];
  });
}
