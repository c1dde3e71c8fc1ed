import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { countOf } from '../../../graph-runtime/data/geometry.ts';
import { cookGraph, heightsOf, writeGraph } from '../../support/cook.ts';
import { largestError, valueAt } from '../../support/fields.ts';
import { scratchFolder } from '../../support/scratch.ts';

const GROUND = {
  flat: { type: 'heightField', params: { size: [96, 64], spacing: 1 } },
  hills: { type: 'noise', inputs: { in: 'flat' }, params: { amplitude: 10, featureSize: 30 } },
};

/** 3 x 2 tiles, each passed through `work`, which reads the input called `from`. */
function eachTile(work, params = {}, { from = 'in', inputs = {}, before = {}, inside = {} } = {}) {
  const nodes = {
    tile: { type: 'input', params: { name: from } },
    work: { ...work, inputs: { in: 'tile' } },
    result: { type: 'output', inputs: { in: 'work' } },
    ...inside,
  };
  const each = { type: 'forEachTile', inputs: { in: 'hills', ...inputs }, params: { tileSize: 33, ...params } };
  return { ...GROUND, ...before, each: { ...each, graph: { nodes } } };
}

const levelAt = (expr) => ({ type: 'wrangle', params: { code: '@height = chf("to");', channels: { to: { expr } } } });

test('a margin as wide as the work reaches gives the untiled result, and none gives seams', async () => {
  const work = { type: 'getSlope' };
  const slopes = async (graph) => (await cookGraph(graph)).layers.get('slope');
  const whole = await slopes({ ...GROUND, work: { ...work, inputs: { in: 'hills' } } });
  expect(await slopes(eachTile(work, { margin: 2 }))).toEqual(whole);
  expect(await slopes(eachTile(work))).not.toEqual(whole);
});

test('each tile knows its place and its bounds', async () => {
  const joined = await cookGraph(eachTile(levelAt('tileY * 10000 + tileX * 1000 + minX + maxZ')));
  expect([valueAt(joined, -40, -20), valueAt(joined, 40, 20)]).toEqual([-48, 12_000 + 16 + 32]);
});

test('a blend fades from tile to tile, and leaves what they agree on', async () => {
  const faded = await cookGraph(eachTile(levelAt('tileX'), { margin: 8, blend: 8 }));
  expect([-24, -16, -8].map((x) => valueAt(faded, x, 0))).toEqual([0, 0.5, 1]);
  expect(largestError(await cookGraph(eachTile(levelAt('7'), { margin: 8, blend: 8 })), () => 7)).toBe(0);
  await expect(cookGraph(eachTile(levelAt('7'), { blend: 8 }))).rejects.toThrow('Raise `margin` to 8');
});

test('meshes made with a margin are cropped to cover each cell once', async () => {
  const mesh = await cookGraph(eachTile({ type: 'heightFieldToMesh', params: { faces: 'quads' } }, { margin: 4 }));
  expect(countOf(mesh, 'primitive')).toBe(heightsOf(await cookGraph(GROUND)).length - 97 - 65 + 1);
});

test('an object that straddles a border is made once, whole', async () => {
  const before = {
    wall: {
      type: 'curve',
      params: {
        points: [
          [-30, 0, -10],
          [0, 0, 5],
          [30, 0, 20],
        ],
      },
    },
  };
  const mark = { type: 'wrangle', params: { code: '@P.y = chf("to");', channels: { to: { expr: 'index' } } } };
  const made = await cookGraph(eachTile(mark, {}, { from: 'objects', inputs: { objects: 'wall' }, before }));
  expect([countOf(made, 'primitive'), [...made.positions]]).toEqual([1, [-30, 4, -10, 0, 4, 5, 30, 4, 20]]);
});

test('an export inside writes a file for each tile', async () => {
  const out = scratchFolder();
  const inside = { save: { type: 'export', inputs: { in: 'work' }, params: { file: '{tileX}{tileY}.obj' } } };
  await writeGraph(eachTile({ type: 'heightFieldToMesh' }, {}, { inside }), { out });
  expect(readdirSync(out).sort()).toEqual(['00', '01', '10', '11', '20', '21'].map((name) => `${name}.obj`));
});
