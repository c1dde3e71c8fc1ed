/** From a parameter change to the first new picture's data in the editor's hands, through the real server. */
import { join } from 'node:path';
import { WebSocket } from 'ws';
import { createEngine } from '../../engine/createEngine.ts';
import { loadGraphFile } from '../../engine/graphs/graphFile.ts';
import { type Connection, connect } from '../../engine/protocol/connect.ts';
import { startServer } from '../../engine/server/startServer.ts';
import type { Graph } from '../../graph-runtime/data/graph.ts';
import { setParam } from '../../graph-runtime/document/edits/nodes.ts';
import { packageRoot } from '../../graph-runtime/packageRoot.ts';
import { packPatch } from '../../renderer/viewport/terrain/patch.ts';
import { rootOf, windowOf } from '../../renderer/viewport/terrain/quadtree.ts';
import { fastest, type Row, time, withRuntime } from '../measure.ts';
import { inScratchFolder } from '../talusProcess.ts';

const { document: road, folder } = loadGraphFile(join(packageRoot, 'examples', 'road.talus'));

/** Fetches the road and the ground, unless they are held: all of the ground, or the patch that the viewport starts with. */
async function fetchPicture(
  engine: Connection,
  graph: Graph,
  held: Set<string>,
  detail: 'first' | 'full',
): Promise<void> {
  const cook = crypto.randomUUID();
  await engine.call('cook.open', { cook, graph, folder });
  const isNew = (id: string) => held.size < held.add(id).size;
  const fetchIfNew = async (target: string) => {
    const result = await engine.call('cook.describe', { cook, target });
    if (result.kind === 'geometry') return isNew(result.id) && engine.transfer('cook.geometry', { cook, target });
    if (detail === 'full') return engine.transfer('cook.window', { cook, target, window: {} });
    const root = rootOf(result.lattice);
    const window = { level: root.level, window: windowOf(root), outside: 'extend' } as const;
    const [id] = await engine.call('cook.windowIds', { cook, target, windows: [window] });
    if (!isNew(id)) return;
    return packPatch(
      await engine.transfer('cook.window', { cook, target, window }),
      root,
      { layers: result.layers, textured: [] },
      undefined,
    );
  };
  await Promise.all(['road', 'carved'].map(fetchIfNew));
  engine.call('cook.close', { cook }).catch(() => {});
}

function withEditor<Result>(use: (engine: Connection) => Promise<Result>): Promise<Result> {
  return withRuntime(createEngine({ cache: false }), (runtime) =>
    inScratchFolder(async (settingsFolder) => {
      const server = await startServer({ runtime, settingsFolder });
      try {
        return await use(await connect(server.address, { Socket: WebSocket as never }));
      } finally {
        await server.close();
      }
    }),
  );
}

const CHANGES = [
  { node: 'carved', param: 'falloff', from: 61 },
  { node: 'road', param: 'width', from: 13 },
];

export async function run(): Promise<Row[]> {
  const cold = await fastest(3, () =>
    withEditor((engine) => time(() => fetchPicture(engine, road, new Set(), 'full'))),
  );
  return withEditor(async (engine) => {
    const held = new Set<string>();
    await fetchPicture(engine, road, held, 'first');
    const rows: Row[] = [];
    for (const { node, param, from } of CHANGES) {
      const warm = await fastest(15, (attempt) =>
        time(() => fetchPicture(engine, setParam(road, node, param, from + attempt / 10), held, 'first')),
      );
      rows.push({
        work: `road example: a change of ${node}.${param}, to the first picture’s data`,
        against: 'a cold cook',
        ours: warm.wallMs,
        theirs: cold.wallMs,
        goal: { share: 0.05 },
        note: `Wall time through the server; ${((100 * warm.cpuMs) / cold.cpuMs).toFixed(1)}% by CPU time. The cold cook starts the threads.`,
      });
    }
    return rows;
  });
}
