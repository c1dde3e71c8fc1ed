// A wrangle's searches among a million points, against Blender's KD-tree from Python; then one wrangle on every thread.
import { availableParallelism } from 'node:os';
import { GCProfiler, getHeapStatistics } from 'node:v8';
import { createEngine } from '../../engine/createEngine.ts';
import { createGeometry, requireAttribute } from '../../graph-runtime/data/geometry.ts';
import { wrangleGeometry } from '../../graph-runtime/language/run/overGeometry.ts';
import { random } from '../../graph-runtime/maths/random.ts';
import { pointTree } from '../../graph-runtime/spatial/pointTree.ts';
import { fastest, QUIET, type Row, time, withRuntime } from '../measure.ts';
import { runInBlender, withArrayFiles } from '../peers.ts';

const POINTS = 1_000_000;
const QUERIES = 200_000;
/** About eight points lie within it. */
const RADIUS = 1.25;
const MOST = 8;

type Searches = Record<'nearest' | 'within', { cpu_ms: number; found: number }> & { build_ms: number };

const scattered = (seed: number, count: number) =>
  createGeometry({ positions: new Float32Array(count * 3).map((_, at) => 100 * random(seed, at)) });

/** On the JavaScript heap, counting what was collected meanwhile. */
async function bytesAllocatedBy(work: () => Promise<unknown>): Promise<number> {
  const profiler = new GCProfiler();
  const before = getHeapStatistics().used_heap_size;
  profiler.start();
  await work();
  const grown = getHeapStatistics().used_heap_size - before;
  const freed = profiler
    .stop()
    .statistics.map(
      ({ beforeGC, afterGC }) => beforeGC.heapStatistics.usedHeapSize - afterGC.heapStatistics.usedHeapSize,
    );
  return freed.reduce((total, bytes) => total + bytes, grown);
}

async function searchRows(): Promise<Row[]> {
  const [points, queries] = [scattered(1, POINTS), scattered(2, QUERIES)];
  const blender = withArrayFiles([points.positions, queries.positions], (files) =>
    runInBlender<Searches>('kdtree.py', [...files, RADIUS, MOST]),
  );
  const built = await time(() => pointTree(points.positions));
  const calls = { nearest: `pcfind(1, "P", @P, 1000, ${MOST})`, within: `nearpoints(1, @P, ${RADIUS})` };
  const rows: Row[] = [];
  for (const kind of ['nearest', 'within'] as const) {
    const cook = () =>
      wrangleGeometry(
        [queries, points],
        { code: `i@found = len(${calls[kind]});`, domain: 'point', channels: {} },
        QUIET,
      );
    const found = [...requireAttribute(await cook(), 'point', 'found').values].reduce((total, count) => total + count);
    // Blender measures in float32, so a point on the very edge may fall either way.
    if (Math.abs(found - blender[kind].found) > 50) throw new Error(`${calls[kind]} and Blender find other points.`);
    const { cpuMs } = await fastest(3, () => time(cook));
    const bytes = (await bytesAllocatedBy(cook)) / QUERIES;
    rows.push({
      work: `${calls[kind].split('(')[0]}, 200,000 searches among 1M points`,
      against: 'Blender’s KD-tree',
      ours: cpuMs,
      theirs: blender[kind].cpu_ms,
      goal: { times: 3 },
      note: `${bytes.toFixed(2)} bytes allocated a search; trees built in ${Math.round(built.cpuMs)} and ${Math.round(blender.build_ms)} ms`,
    });
  }
  return rows;
}

function wallTimeOn(threads: number): Promise<number> {
  return withRuntime(createEngine({ threads, cache: false }), async (runtime) => {
    const { wallMs } = await fastest(3, async (run) => {
      const code = `@P.y = fbm(@P / 50 + ${run}, 8);`;
      const nodes = {
        ground: { type: 'grid', params: { rows: 500, columns: 500 } },
        shaped: { type: 'wrangle', inputs: { in: 'ground' }, params: { code } },
      };
      const cook = runtime.open({ nodes });
      await cook.run(['ground']);
      const timing = await time(async () => {
        if (!(await cook.run(['shaped'])).ok) throw new Error('The wrangle did not cook.');
      });
      cook.close();
      return timing;
    });
    return wallMs;
  });
}

export async function run(): Promise<Row[]> {
  const threads = availableParallelism();
  const shared = {
    work: `wrangle, noise on 250,000 points, ${threads} threads`,
    against: 'one thread, by the clock',
    goal: { times: 0.7 * threads },
  };
  return [...(await searchRows()), { ...shared, ours: await wallTimeOn(threads), theirs: await wallTimeOn(1) }];
}
