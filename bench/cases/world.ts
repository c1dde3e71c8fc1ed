// examples/world.talus at 40 x 40 tiles of 513², with ten million trees. Each cook is a whole process.
// TALUS_BENCH_TILES=12 makes it smaller.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '../../graph-runtime/packageRoot.ts';
import type { Row, Timing } from '../measure.ts';
import { type CookRun, cookGraph, folderMiB, inScratchFolder } from '../talusProcess.ts';

const WORLD = join(packageRoot, 'examples', 'world.talus');
const LARGE = Number(process.env.TALUS_BENCH_TILES ?? 40);
const SMALL = LARGE > 12 ? 12 : Math.ceil(LARGE / 2);
const CELLS = 512;

interface Setup {
  readonly tiles: number;
  readonly cells?: number;
  readonly threads?: number;
  readonly settings?: readonly string[];
}

function cookWorld(folder: string, { tiles, cells = CELLS, threads = 2, settings = [] }: Setup): Promise<CookRun> {
  const sets = [`tiles=${tiles}`, `tileSize=${cells + 1}`, ...settings].flatMap((setting) => ['--set', setting]);
  const places = ['--out', join(folder, 'out'), '--cache', join(folder, 'cache')];
  return cookGraph(WORLD, [...sets, ...places, '--threads', String(threads)]);
}

const seconds = (ms: number): string => `${(ms / 1000).toFixed(1)} s`;
const square = (tiles: number): string => `${tiles} x ${tiles}`;

function countTrees(folder: string): number {
  const tables = join(folder, 'out', 'out', 'world', 'points');
  const rowsOf = (name: string): number => readFileSync(join(tables, name), 'latin1').trimEnd().split('\n').length - 1;
  return readdirSync(tables).reduce((sum, name) => sum + rowsOf(name), 0);
}

/** Each edit is made on top of the one before. */
function edits(): [string, string][] {
  const { sketch, clearing } = JSON.parse(readFileSync(WORLD, 'utf8')).nodes;
  const points = (sketch.params.points as number[][]).map(([x, y, z], index) => [x, y, index === 1 ? z - 60 : z]);
  const strokes = [
    ...clearing.params.strokes,
    {
      points: [
        [900, 900],
        [1100, 1050],
      ],
      radius: 90,
    },
  ];
  return [
    ['moving a point of the road', `sketch.points=${JSON.stringify(points)}`],
    ['adding a paint stroke', `clearing.strokes=${JSON.stringify(strokes)}`],
  ];
}

async function editRows(folder: string, cold: CookRun): Promise<Row[]> {
  const rows: Row[] = [];
  const settings: string[] = [];
  for (const [edit, setting] of edits()) {
    settings.push(setting);
    const { wallMs, cpuMs, report } = await cookWorld(folder, { tiles: LARGE, settings });
    const cooked = report.nodes.save.tiles?.status.filter((status) => status === 'cooked').length;
    const written = report.files.filter(({ status }) => status === 'written').length;
    rows.push({
      work: `${edit} in that world, wall time`,
      against: 'its cold cook',
      ours: wallMs,
      theirs: cold.wallMs,
      goal: { share: 0.02 },
      note: `${cooked} tiles cooked, ${written} files written, ${seconds(cpuMs)} of CPU`,
    });
  }
  return rows;
}

async function largeRows(folder: string, small: Timing): Promise<Row[]> {
  const cold = await cookWorld(folder, { tiles: LARGE });
  const [written, cached] = ['out', 'cache'].map((part) => Math.round(folderMiB(join(folder, part))));
  const cores = (cold.cpuMs / cold.wallMs).toFixed(2);
  return [
    {
      work: `a world of ${square(LARGE)} tiles of 513² with ${countTrees(folder).toLocaleString('en-US')} trees, peak resident size`,
      against: 'the budget',
      ours: cold.peakMiB,
      theirs: 2048,
      unit: 'MiB',
      goal: { share: 1 },
      note: `${seconds(cold.wallMs)} with ${cores} cores busy; ${written} MiB of tiles and ${cached} MiB of cache`,
    },
    {
      work: `CPU time per tile at ${square(LARGE)}`,
      against: square(SMALL),
      ours: cold.cpuMs / LARGE ** 2,
      theirs: small.cpuMs / SMALL ** 2,
      goal: { share: 1.25 },
      note: `in wall time ${Math.round(cold.wallMs / LARGE ** 2)} against ${Math.round(small.wallMs / SMALL ** 2)} ms`,
    },
    ...(await editRows(folder, cold)),
  ];
}

/** A first run of one tile does what no second thread can share: starting, and the stages over the whole map. */
function timeStages(threads: number): Promise<{ serial: CookRun; blocks: CookRun }> {
  return inScratchFolder(async (folder) => ({
    serial: await cookWorld(folder, { tiles: SMALL, threads, settings: ['save.tiles=[0,0,0,0]'] }),
    blocks: await cookWorld(folder, { tiles: SMALL, threads }),
  }));
}

export async function run(): Promise<Row[]> {
  if (!Number.isInteger(LARGE) || LARGE < 2) throw new Error('TALUS_BENCH_TILES must be a whole number from 2.');
  const [one, two] = [await timeStages(1), await timeStages(2)];
  const small = {
    cpuMs: two.serial.cpuMs + two.blocks.cpuMs,
    wallMs: two.serial.wallMs + two.blocks.wallMs,
  };
  // Unity has no tile this large, but these are the same kinds of file.
  const whole = { tiles: 1, cells: SMALL * CELLS, settings: ['save.target=generic', 'save.format=r16'] };
  const untiled = await inScratchFolder((folder) => cookWorld(folder, whole));
  const serialShare = one.serial.wallMs / (one.serial.wallMs + one.blocks.wallMs);
  return [
    ...(await inScratchFolder((folder) => largeRows(folder, small))),
    {
      work: `the ${square(SMALL)} world in tiles, CPU time`,
      against: 'the same files of the whole map',
      ours: small.cpuMs,
      theirs: untiled.cpuMs,
      goal: { share: 1.25 },
      note: `in wall time ${seconds(small.wallMs)} against ${seconds(untiled.wallMs)}`,
    },
    {
      work: `the block stages of the ${square(SMALL)} world on two threads, wall time`,
      against: 'one thread',
      ours: two.blocks.wallMs,
      theirs: one.blocks.wallMs,
      goal: { times: 1.85 },
      note: `the serial stages are ${Math.round(100 * serialShare)}% of a cook on one thread; CPU time ${seconds(two.blocks.cpuMs)} against ${seconds(one.blocks.cpuMs)}`,
    },
  ];
}
