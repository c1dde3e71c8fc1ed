// The same ridges, eroded for Unreal, for Unity and as a draft, and compared on the coarser lattice of each pair.
import { createEngine } from '../../engine/createEngine.ts';
import type { Graph } from '../../graph-runtime/data/graph.ts';
import { type Row, withRuntime } from '../measure.ts';
import { readLayer } from '../timeNode.ts';

const SIZE = 4032;
const RIDGES = { kind: 'ridged', amplitude: 600, featureSize: 1800, seed: 12 };
const PAIRS = [
  [1009, 1025],
  [513, 1009],
  [513, 1025],
];

const ridges = (samples: number, comparedAt: number): Graph['nodes'] => ({
  flat: { type: 'heightField', params: { size: [SIZE, SIZE], spacing: SIZE / (samples - 1) } },
  given: { type: 'noise', inputs: { in: 'flat' }, params: RIDGES },
  eroded: { type: 'erode', inputs: { in: 'given' } },
  compared: {
    type: 'resampleField',
    inputs: { in: 'eroded' },
    params: { by: 'samples', samples: [comparedAt, comparedAt] },
  },
});

const rmsBetween = (first: Float32Array, second: Float32Array): number =>
  Math.sqrt(first.reduce((sum, height, sample) => sum + (height - second[sample]) ** 2, 0) / first.length);

export function run(): Promise<Row[]> {
  return withRuntime(createEngine({ threads: 1, cache: false }), async (runtime) => {
    async function heightsOf(node: string, samples: number, comparedAt = samples): Promise<Float32Array> {
      const cook = runtime.open({ nodes: ridges(samples, comparedAt) });
      const heights = await readLayer(cook, node, 'height');
      cook.close();
      return heights;
    }

    const rows: Row[] = [];
    for (const [coarse, fine] of PAIRS) {
      const eroded = await heightsOf('eroded', coarse);
      rows.push({
        work: `the RMS difference of ${coarse} and ${fine} samples`,
        against: 'the RMS depth of the erosion',
        ours: rmsBetween(eroded, await heightsOf('compared', fine, coarse)),
        theirs: rmsBetween(eroded, await heightsOf('given', coarse)),
        unit: 'm',
        goal: { share: 0.1 },
      });
    }
    return rows;
  });
}
