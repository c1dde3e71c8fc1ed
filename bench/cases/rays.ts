// A million points dropped on a terrain of 1025 x 1025 samples. Blender has no height fields, so it casts on the mesh.
import type { GraphNode } from '../../graph-runtime/document/types.ts';
import type { Row } from '../measure.ts';
import { runBlender } from '../peers.ts';
import { timeNode } from '../timeNode.ts';

function scene(target: string, seed: number): Record<string, GraphNode> {
  return {
    flat: { type: 'heightField', params: { size: [1000, 1000], spacing: 1000 / 1024 } },
    field: {
      type: 'noise',
      inputs: { in: 'flat' },
      params: { amplitude: 100, featureSize: 250, octaves: 8, persistence: 0.5, seed },
    },
    mesh: { type: 'heightFieldToMesh', inputs: { in: 'field' } },
    points: {
      type: 'grid',
      params: { centre: [0, 400, 0], size: [990, 990], columns: 1000, rows: 1000, connect: 'none' },
    },
    dropped: { type: 'raySnap', inputs: { in: 'points', target }, params: { bothWays: false, maxDistance: 800 } },
  };
}

export async function run(): Promise<Row[]> {
  const blender = runBlender('ray');
  const rowFor = async (target: string, work: string, times: number): Promise<Row> => {
    const { cpuMs, result } = await timeNode('dropped', (seed) => scene(target, seed));
    const hits = result.attributes.point.get('hit')?.values;
    if (hits?.length !== blender.points || hits.includes(0)) throw new Error(`Not every ray hit the ${target}.`);
    return { work, against: 'Blender', ours: cpuMs, theirs: blender.netCpuMs, goal: { times } };
  };
  return [
    await rowFor('mesh', '1M rays on a 2M-triangle mesh, build included', 2.5),
    await rowFor('field', '1M rays down on a height field', 60),
  ];
}
