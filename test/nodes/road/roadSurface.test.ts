import { expect, test } from 'vitest';
import { boundsOf } from '../../../graph-runtime/data/geometry.ts';
import { mergeGeometry } from '../../../graph-runtime/data/mergeGeometry.ts';
import { cookNode, cookNodeWithReport, fieldOf } from '../../support/cook.ts';
import { valueAt } from '../../support/fields.ts';
import { line, lineOf, placesOf, plan, tagged } from '../curve/shapes.ts';
import {
  areaOf,
  eulerNumber,
  faultsOf,
  joined,
  lifted,
  paved,
  probeOf,
  randomNetwork,
  rolling,
  trianglesOf,
} from './surfaces.ts';

const BARE = { edge: 'none', markings: false, crown: 0 };
const CROSSROADS = joined(plan([-50, 0], [50, 0]), plan([0, -50], [0, 50]));

test('a crossroads is two ribbons and four fillets, and keeps the heights of both roads', async () => {
  const slope = (x, z) => 0.05 * x - 0.03 * z;
  const level = await paved(CROSSROADS, { ...BARE, width: 8, cornerRadius: 6 });
  expect(Math.abs(areaOf(level) - (2 * 800 - 64 + 4 * 36 * (1 - Math.PI / 4)))).toBeLessThan(1);
  expect([eulerNumber(level), faultsOf(level)]).toEqual([1, []]);
  const probe = probeOf(await paved(lifted(CROSSROADS, slope), { ...BARE, width: 8 }));
  for (const [x, z] of [
    [0.1, 0.2],
    [3, 0.1],
    [0.1, -6],
  ])
    expect(probe(x, z)[0].height).toBeCloseTo(slope(x, z), 1);
});

test('a ring with arms is one sheet round one island', async () => {
  const ring = lineOf(32, (at) => [20 * Math.cos((at * Math.PI) / 16), 0, 20 * Math.sin((at * Math.PI) / 16)], true);
  const mesh = await paved(joined(ring, plan([20, 0], [70, 0]), plan([0, 20], [0, 70]), plan([-20, 0], [-60, -30])));
  expect([eulerNumber(mesh), faultsOf(mesh), probeOf(mesh)(0, 0)]).toEqual([0, [], []]);
});

test('any tangle of roads is one layer deep, welded, and covers its centre lines', async () => {
  for (let seed = 0; seed < 8; seed++) {
    const curves = randomNetwork(seed);
    const mesh = await paved(curves, { edge: ['shoulder', 'kerb', 'ditch', 'none'][seed % 4] });
    const probe = probeOf(mesh);
    const isBare = ([x, , z]) => [-0.01, 0.01].every((by) => probe(x + by, z).length + probe(x, z + by).length === 0);
    expect([seed, faultsOf(mesh), placesOf(curves).filter(isBare)]).toEqual([seed, [], []]);
  }
});

test('`width` and `lanes` set the width, and a `bridge` of no is none', async () => {
  const widthOf = async (tags) => {
    const { min, max } = boundsOf((await paved(tagged(plan([0, 0], [40, 0]), tags), BARE)).positions);
    return max[2] - min[2];
  };
  expect([await widthOf({ width: '4,5 m' }), await widthOf({ lanes: 4 })]).toEqual([4.5, 14]);
  const isBridge = async (bridge) =>
    (await paved(tagged(plan([0, 0], [40, 0]), { bridge }))).attributes.primitive.has('bridge');
  expect([await isBridge('no'), await isBridge('yes')]).toEqual([false, true]);
});

test('a bend leans inwards, and is level across at a junction', async () => {
  const bend = lineOf(41, (at) => [50 * Math.sin(at / 20), 0, 50 - 50 * Math.cos(at / 20)]);
  const probe = probeOf(await paved(joined(bend, plan([0, -30], [0, 30])), { ...BARE, bank: 6 }));
  const fallAt = (angle) => {
    const [outer, inner] = [53, 47].map((radius) => probe(radius * Math.sin(angle), 50 - radius * Math.cos(angle)));
    return (outer[0].height - inner[0].height) / 6;
  };
  expect(fallAt(1.3)).toBeCloseTo(Math.tan((6 * Math.PI) / 180), 2);
  expect(fallAt(0.1)).toBeCloseTo(0, 3);
});

test.for([1, 4])(
  'carved ground of %s m cells neither pokes through the surface nor falls away from it',
  async (cell) => {
    const ground = fieldOf(
      160 / cell + 1,
      160 / cell + 1,
      cell,
      (x, z) => rolling(x, z) + 3 * Math.sin(x / 9 + z / 13),
    );
    const curves = joined(plan([-60, -10], [60, 14]), plan([0, 2], [25, 60]), plan([0, 2], [-6, -55]));
    const mesh = await paved(lifted(curves, (x, z) => 3 + 0.06 * x + 0.02 * z));
    const carved = await cookNode('carve', {}, { in: ground, path: mesh });
    const skirt = mesh.groups.primitive.get('skirt');
    const gaps = trianglesOf(mesh)
      .filter(({ face }) => !skirt[face])
      .flatMap(({ corners }) => [
        ...corners,
        [0, 1, 2].map((axis) => corners.reduce((sum, at) => sum + at[axis], 0) / 3),
      ])
      .map(([x, y, z]) => y - valueAt(carved, x, z));
    expect(Math.min(...gaps)).toBeGreaterThan(0.015);
    // The skirt is 0.6 m deep.
    expect(Math.max(...gaps)).toBeLessThan(0.4);
  },
);

const spanned = (tags, height) =>
  paved(
    joined(
      line([
        [-90, height, 0],
        [-30, height, 0],
      ]),
      tagged(
        line([
          [-30, height, 0],
          [30, height, 0],
        ]),
        tags,
      ),
      line([
        [30, height, 0],
        [90, height, 0],
      ]),
    ),
  );

test('a tunnel leaves its hill, has holes at both portals only, and nothing stands in its way', async () => {
  const hill = fieldOf(101, 41, 2, (x) => Math.max(0, 20 - Math.abs(x) / 2.2));
  const road = await spanned({ tunnel: 1 }, 0);
  const ground = await cookNode('carve', {}, { in: hill, path: road });
  const { value: lining, info } = await cookNodeWithReport('roadTunnels', {}, { in: road, ground });
  const opened = await cookNode('roadTunnels', {}, { in: road, ground }, { output: 'ground' });
  expect([info.portals, valueAt(ground, 0, 0)]).toEqual([2, 20]);
  expect([0, 60, -60].map((x) => valueAt(opened, x, 0, 'hole'))).toEqual([0, 0, 0]);
  const probe = probeOf(mergeGeometry([lining, await cookNode('heightFieldToMesh', {}, { in: opened })]));
  for (let x = -45.1; x < 45; x += 0.5) {
    const isInTheWay = (height) => height > 0.05 && height < 4.8;
    if (isInTheWay(valueAt(ground, x, 2))) expect(valueAt(opened, x, 2, 'hole')).toBe(1);
    expect(probe(x, 2.1).filter(({ height }) => isInTheWay(height))).toEqual([]);
  }
});

test('a tunnel is lit, and the wings of its portals stop short of a road beside it', async () => {
  const ground = fieldOf(101, 41, 2, () => 0);
  const road = mergeGeometry([await spanned({ tunnel: 1 }, 0), await paved(plan([-90, 13], [90, 13]))]);
  const works = await cookNode('roadTunnels', {}, { in: road, ground });
  const placesIn = async (material) =>
    placesOf(await cookNode('delete', { domain: 'primitive', group: `@material!=${material}` }, { in: works }));
  const asides = (await placesIn('portal')).map(([, , z]) => z);
  const nearEdge = Math.min(...placesOf(road).flatMap(([, y, z]) => (z > 7 && y > -0.3 ? [z] : [])));
  expect(Math.min(...asides)).toBeLessThan(-12);
  expect(Math.max(...asides)).toBeLessThan(nearEdge);
  const lamps = await placesIn('lamp');
  expect(lamps.length / 8).toBe(10);
  expect(lamps.filter(([x, y, z]) => Math.abs(x) > 30 || y < 4.7 || Math.abs(z) > 4)).toEqual([]);
});

test('a bridge leaves its valley, stands on abutments and piers that miss the road below, and has rails up to it', async () => {
  const level = fieldOf(101, 61, 2, () => 0);
  const road = mergeGeometry([await spanned({ bridge: 1 }, 7), await paved(plan([10, -50], [10, 50]))]);
  const ground = await cookNode('carve', {}, { in: level, path: road });
  expect([valueAt(ground, -6, 0), valueAt(ground, -50, 0)]).toEqual([0, expect.closeTo(7, 0)]);
  const feet = placesOf(await cookNode('bridges', {}, { in: road, ground })).filter(([, y]) => y < 5);
  const isNear = (at, reach) => feet.some(([x]) => Math.abs(x - at) < reach);
  expect([isNear(-30, 2), isNear(30, 2), isNear(-10, 2), isNear(10, 4.5)]).toEqual([true, true, true, false]);
  const rails = placesOf(await cookNode('guardRails', {}, { in: road, ground }));
  expect(new Set(rails.map(([x, , z]) => `${Math.sign(x)} ${Math.sign(z)}`)).size).toBe(4);
  expect(rails.filter(([x, y, z]) => Math.abs(x) < 29.5 || y < 5 || Math.abs(z) < 4)).toEqual([]);
});

test('a small ring keeps its island where an arm puts a kink in it', async () => {
  const radiusAt = (at) => (at === 0 ? 29.5 : 28);
  const placeAt = (at) => [
    radiusAt(at) * Math.cos((at * Math.PI) / 24),
    0,
    radiusAt(at) * Math.sin((at * Math.PI) / 24),
  ];
  const dented = (at) => (at === 0 ? [27, 0, 0] : placeAt(at));
  for (const place of [placeAt, dented]) {
    const ring = lineOf(48, place, true);
    const mesh = await paved(joined(ring, plan([place(0)[0], 0], [70, 0]), plan([0, 28], [0, 70])), {
      cornerRadius: 8,
    });
    expect(probeOf(mesh)(0.3, 0.2)).toEqual([]);
  }
});
