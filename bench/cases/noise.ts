import { createEngine } from '../../engine/createEngine.ts';
import type { Runtime } from '../../graph-runtime/api/cook.ts';
import { fastest, type Row, time, withRuntime } from '../measure.ts';
import { runBlender } from '../peers.ts';
import { startThread } from '../timeNode.ts';

const SIZE = 1000;
const CELLS = 2048;
/** The compiler's own threads count as CPU time, and are busy for the first dozen. */
const RUNS = 24;

/** The work that Blender is given: four cells of the first octave across the field. */
async function cookNoise(runtime: Runtime, seed: number): Promise<void> {
  const params = { amplitude: 200, featureSize: SIZE / 4, octaves: 8, persistence: 0.5, seed };
  const cook = runtime.open({
    nodes: {
      flat: { type: 'heightField', params: { size: [SIZE, SIZE], spacing: SIZE / CELLS } },
      hills: { type: 'noise', inputs: { in: 'flat' }, params },
    },
  });
  if (!(await cook.run(['hills'])).ok) throw new Error('The noise did not cook.');
  cook.close();
}

export async function run(): Promise<Row[]> {
  const blender = runBlender('noise');
  const { cpuMs, coldMs } = await withRuntime(createEngine({ threads: 1, cache: false }), async (runtime) => {
    await startThread(runtime);
    return fastest(RUNS, (seed) => time(() => cookNoise(runtime, seed)));
  });
  const work = 'fBm, 2049², 8 octaves';
  return [{ work, against: 'Blender', ours: cpuMs, coldMs, theirs: blender.netCpuMs, goal: { times: 15 } }];
}
