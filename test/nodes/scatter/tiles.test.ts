import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { codeIsPointByPoint } from '../../../graph-runtime/language/pointByPoint.ts';
import { random } from '../../../graph-runtime/maths/random.ts';
import { pointsTable } from '../../../nodes/tiles/export/pointsTable.ts';
import { cookGraph, writeGraph } from '../../support/cook.ts';
import { scratchFolder } from '../../support/scratch.ts';
import { placesOf } from './points.ts';

const GROW = '@P.y -= 0.2; @pscale *= fit(@P.y, -20, 20, 1, 0.5); if (@random < 0.1) removepoint(0, @ptnum);';

function world({ size = 256, amplitude = 30, code = GROW, strokes = [], ...save } = {}) {
  const trees = { density: 0.03, minDistance: 3, sizes: [1, 2], assets: [{ name: 'pine' }, { name: 'oak' }] };
  return {
    flat: { type: 'heightField', params: { size: [size, size], spacing: 2 } },
    ground: { type: 'noise', inputs: { in: 'flat' }, params: { amplitude, featureSize: 100, octaves: 3 } },
    land: { type: 'maskByNoise', inputs: { in: 'ground' }, params: { featureSize: 80, coverage: 0.8 } },
    woods: { type: 'paint', inputs: { in: 'land' }, params: { strokes } },
    trees: { type: 'scatter', inputs: { in: 'woods' }, params: { ...trees, maskLayer: 'mask' } },
    grown: { type: 'wrangle', inputs: { in: 'trees' }, params: { code } },
    kept: { type: 'delete', inputs: { in: 'grown' }, params: { group: '@N.y<0.8' } },
    rocks: {
      type: 'scatter',
      inputs: { in: 'ground' },
      params: { density: 0.002, seed: 1, assets: [{ name: 'rock' }] },
    },
    all: { type: 'merge', inputs: { in: ['kept', 'rocks'] } },
    save: {
      type: 'exportTiles',
      inputs: { in: 'ground', points: 'all' },
      params: { folder: 'map', name: 'a', tileSize: 33, normals: false, ...save },
    },
  };
}

async function exported(nodes, { out = scratchFolder(), ...options } = {}) {
  const report = await writeGraph(nodes, { out, ...options });
  expect(Object.values(report.nodes).flatMap(({ error }) => error ?? [])).toEqual([]);
  const folder = join(out, 'map', 'points');
  const rows = readdirSync(folder).flatMap((name) =>
    readFileSync(join(folder, name), 'utf8').trim().split('\n').slice(1),
  );
  return { report, rows: rows.sort() };
}

test('the tiles hold the same rows for any tile size, and they are the points of the whole', async () => {
  const { rows } = await exported(world());
  expect(rows.length).toBeGreaterThan(1000);
  expect((await exported(world({ tileSize: 129 }), { blockSize: 20, lanes: 3 })).rows).toEqual(rows);
  // Counting the points makes the wrangle need them all at once.
  expect((await exported(world({ code: `${GROW} i@total = @numpt;`, tileSize: 65 }))).rows).toEqual(rows);
  const written = rows.map((row) => String(row.split(',').slice(2, 5).map(Math.fround)));
  expect(written.sort()).toEqual(
    placesOf(await cookGraph(world(), 'all'))
      .map(String)
      .sort(),
  );
  expect(new Set(rows.map((row) => row.split(',')[0])).size).toBe(rows.length);
});

test('a point keeps its id and its asset when the ground changes', async () => {
  const identities = async (amplitude) =>
    (await exported(world({ amplitude, tileSize: 65 }))).rows.map((row) => String(row.split(',').slice(0, 3)));
  const gentle = new Set(await identities(1));
  const steep = await identities(30);
  expect(steep.length).toBeLessThan(gentle.size);
  expect(steep.filter((identity) => !gentle.has(identity))).toEqual([]);
});

test('one tile of a world of a hundred million trees cooks no other', async () => {
  const nodes = world({ size: 65_536, tileSize: 129, tiles: [7, 7, 7, 7] });
  const { rows, report } = await exported(nodes);
  expect(rows.length).toBeGreaterThan(500);
  expect(report.nodes.ground.blocks.cooked).toBeLessThanOrEqual(4);
  await expect(cookGraph(nodes, 'kept')).rejects.toThrow(/exportTiles/);
});

test('clearing a patch of wood rewrites the points of one tile', async () => {
  const options = { out: scratchFolder(), cache: scratchFolder(), blockSize: 16 };
  const before = await exported(world({ tileSize: 65 }), options);
  const strokes = [{ points: [[-64, -64]], radius: 20, erase: true }];
  const after = await exported(world({ tileSize: 65, strokes }), options);
  const written = after.report.files.filter(({ status, path }) => status === 'written' && path.endsWith('.csv'));
  expect(written).toHaveLength(1);
  expect(after.rows.length).toBeLessThan(before.rows.length);
  expect(before.rows).toEqual(expect.arrayContaining(after.rows));
});

test('copies are written by the name of their variant', async () => {
  const nodes = world({ tileSize: 65 });
  nodes.stone = { type: 'box' };
  nodes.all = { type: 'copyToPoints', inputs: { in: 'stone', points: 'rocks' }, params: { names: 'granite' } };
  const { rows } = await exported(nodes);
  expect(rows.map((row) => row.split(',')[1])).toEqual(placesOf(await cookGraph(nodes, 'rocks')).map(() => 'granite'));
});

test.each([
  ['@pscale = rand(@random) * volumesample(1, "wet", @P);', true],
  ['if (xyzdist(1, @P) < 9) removepoint(geoself(), @ptnum);', true],
  ['@pscale = rand(@ptnum);', false],
  ['float far(vector p) { return length(p - getbbox_center(0)); } @far = far(@P);', false],
  ['int self = 0; @crowd = len(nearpoints(self, @P, 5));', false],
  ['removepoint(0, 3);', false],
  ['addpoint(0, @P);', false],
])('%s works point by point: %s', (code, expected) => {
  expect(codeIsPointByPoint(code)).toBe(expected);
});

test('every number in a table reads back as the float that was written', () => {
  const transforms = new Float32Array(20_000).map(
    (_, index) => (random(index) - 0.5) * 10 ** Math.floor(24 * random(index, 1) - 12),
  );
  transforms.set([0, 1, -0.5, 0.99999994, 99999.99, 1e-4, 1e8, 1e9, -3.4e38, 1e-40]);
  const ids = Float64Array.from({ length: 2000 }, (_, index) => [0, -7, 1e9, 2 ** 53 - 1][index % 4]);
  const table = pointsTable({ ids, assets: new Uint32Array(2000), names: ['é'], transforms }, 'generic');
  const rows = new TextDecoder().decode(table).trim().split('\n').slice(1);
  expect(rows.map((row) => Number(row.split(',')[0]))).toEqual([...ids]);
  expect(Float32Array.from(rows.flatMap((row) => row.split(',').slice(2)))).toEqual(transforms);
  expect(rows[0]).toMatch(/^0,é,0,1,-0\.5,0\.99999994,/);
});
