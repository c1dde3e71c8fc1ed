// A rock of 200,000 triangles is decimated, and baked onto 2,000. Blender works on the same meshes, read from GLB.

import { createEngine } from '../../engine/createEngine.ts';
import { bakedRock } from '../bakedRock.ts';
import { type Row, withRuntime } from '../measure.ts';
import { runInBlender } from '../peers.ts';
import { inScratchFolder } from '../talusProcess.ts';
import { timeNode } from '../timeNode.ts';

const ROCK = { segments: 520, triangles: 2000, mapSide: 1024 };
const OCCLUSION = { mapSide: 256, samples: 32 };

interface Figures {
  readonly decimateMs: number;
  readonly occlusionMs: number;
  readonly baked: number;
  readonly light: number;
}

async function measure(out: string): Promise<Row[]> {
  await withRuntime(createEngine({ threads: 1, cache: false }), (runtime) =>
    runtime.open({ nodes: bakedRock(ROCK) }, { out }).run(),
  );
  const theirs = runInBlender<Figures>(
    'assets.py',
    ['all', out, 400, OCCLUSION.mapSide, OCCLUSION.samples],
    ['-t', '1'],
  );
  const decimated = await timeNode('tenth', (seed) => bakedRock({ ...ROCK, seed }));
  const baked = await timeNode('baked', (seed) => bakedRock({ ...ROCK, ...OCCLUSION, seed }), 2);
  const against = 'Blender';
  return [
    {
      work: 'Decimate 202,800 triangles to a tenth',
      against,
      ours: decimated.cpuMs,
      coldMs: decimated.coldMs,
      theirs: theirs.decimateMs,
      goal: { times: 10 },
    },
    {
      work: 'Bake occlusion from them, 256 x 256 at 32 samples',
      against,
      ours: baked.cpuMs,
      coldMs: baked.coldMs,
      theirs: theirs.occlusionMs,
      goal: { times: 3 },
      note: 'Talus also bakes normals and colour, and encodes the images',
    },
    {
      work: 'Cycles’ render of the baked rock differs from its source’s',
      against: 'the light mesh with no maps',
      ours: theirs.baked,
      theirs: theirs.light,
      unit: 'levels of 255',
      goal: { share: 0.33 },
    },
  ];
}

export const run = (): Promise<Row[]> => inScratchFolder(measure);
