import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { validateBytes } from 'gltf-validator';
import { expect, test } from 'vitest';
import { floatAttribute } from '../../../formats/geometry/builder.ts';
import { stringAttribute } from '../../../graph-runtime/data/attribute.ts';
import { createGeometry, FACE, fromPrimitives, withAttributes } from '../../../graph-runtime/data/geometry.ts';
import { cookNode, cookNodeWithReport, writeGraph } from '../../support/cook.ts';
import { scratchFolder } from '../../support/scratch.ts';
import { near, placesOf, valuesOf } from './points.ts';

/** Its corners are the tips of the three axes. */
const axes = fromPrimitives([1, 0, 0, 0, 1, 0, 0, 0, 1], [[0, 1, 2]], FACE);

function pointsWith(count, attributes = {}) {
  const positions = new Float32Array(count * 3).map((_, index) => (index % 3 === 0 ? 10 + index : 0));
  return withAttributes(createGeometry({ positions }), 'point', Object.entries(attributes));
}

const copyOn = async (attributes, params = {}) =>
  placesOf(
    await cookNode('copyToPoints', { instances: false, ...params }, { in: [axes], points: pointsWith(1, attributes) }),
  );

const countsOf = ({ instances }) => instances.map(({ name, positions }) => [name, positions.length / 3]);

test('a copy is stretched, then turned, then moved', async () => {
  const attributes = {
    rot: floatAttribute([0, 2, 0, 2], 4),
    pscale: floatAttribute([2], 1),
    scale: floatAttribute([1, 2, 3], 3),
  };
  expect(await copyOn(attributes)).toEqual([near(10, 0, -2), near(10, 4, 0), near(16, 0, 0)]);
  expect(await copyOn(attributes, { orient: false, scale: 0.5 })).toEqual([
    near(11, 0, 0),
    near(10, 2, 0),
    near(10, 0, 3),
  ]);
});

test('without a rotation, +Y follows the normal, or +Z the tangent', async () => {
  expect((await copyOn({ N: floatAttribute([0, -3, 0], 3) }))[1]).toEqual(near(10, -1, 0));
  expect((await copyOn({ N: floatAttribute([0, 0, 1], 3) }, { spin: 180 }))[1]).toEqual(near(10, 0, 1));
  expect((await copyOn({ N: floatAttribute([0, 0, 0], 3) }))[1]).toEqual(near(10, 1, 0));
  expect((await copyOn({ tangent: floatAttribute([-1, 0, 0], 3) })).slice(1)).toEqual([near(10, 1, 0), near(9, 0, 0)]);
});

const matrix = (...values) => ({
  type: values.length === 9 ? 'matrix3' : 'matrix4',
  values: Float32Array.from(values),
});
/** It mirrors, stretches, turns and moves. */
const FRAME = matrix(0, 0, 2, 0, 0, 3, 0, 0, 4, 0, 0, 0, 0, 5, 0, 1);

test('a matrix `transform` takes the place of the other attributes, and its last row is an offset', async () => {
  const others = { pscale: floatAttribute([9], 1), N: floatAttribute([1, 0, 0], 3) };
  expect(await copyOn({ ...others, transform: FRAME })).toEqual([near(10, 5, 2), near(10, 8, 0), near(14, 5, 0)]);
  const transform = matrix(0, 2, 0, -2, 0, 0, 0, 0, 2);
  expect(await copyOn({ transform }, { scale: 0.5 })).toEqual([near(10, 1, 0), near(9, 0, 0), near(10, 0, 1)]);
  expect(await copyOn({ transform }, { orient: false })).toEqual([near(12, 0, 0), near(10, 2, 0), near(10, 0, 2)]);
});

test('a `transform` that shears is warned of, and no copy keeps one', async () => {
  const points = pointsWith(1, { transform: matrix(1, 1, 0, 0, 1, 0, 0, 0, 1) });
  const { value, report } = await cookNodeWithReport('copyToPoints', { attributes: '*' }, { in: [axes], points });
  expect(Object.values(report.nodes).flatMap(({ warnings }) => warnings)).toEqual([expect.stringContaining('shear')]);
  expect(value.instances[0].attributes.has('transform')).toBe(false);
});

test.each([
  ['a matrix', { transform: FRAME }, [0, 1, 2]],
  [
    'N, up and rot',
    { N: floatAttribute([0.6, 0, 0.8], 3), up: floatAttribute([0, 1, 0], 3), rot: floatAttribute([1, 2, 3, 4], 4) },
    [1, 2],
  ],
])('points that are turned by %s may be moved and mirrored before the copying or after it', async (_, own, tips) => {
  const move = (geometry) =>
    cookNode(
      'transform',
      { translate: [1, 2, 3], rotate: [10, 20, 30], scale: [-1, 1, 1], pivot: [4, 0, 0] },
      { in: geometry },
    );
  const copy = (points) => cookNode('copyToPoints', { instances: false }, { in: [axes], points });
  const points = pointsWith(1, own);
  const [before, after] = [placesOf(await copy(await move(points))), placesOf(await move(await copy(points)))];
  for (const tip of tips) expect(before[tip]).toEqual(near(...after[tip]));
});

test('real copies take attributes from their points', async () => {
  const points = pointsWith(2, { age: floatAttribute([3, 8], 1) });
  const copies = await cookNode('copyToPoints', { instances: false, attributes: 'age' }, { in: [axes], points });
  expect([...valuesOf(copies, 'age')]).toEqual([3, 3, 3, 8, 8, 8]);
});

test('`variant` or `asset` picks the wire, and chance picks among wires of one name', async () => {
  const copy = async (points) =>
    countsOf(await cookNode('copyToPoints', { names: 'oak, fir fir' }, { in: [axes, axes, axes], points }));
  expect(await copy(pointsWith(4, { variant: { type: 'int', values: Int32Array.of(0, 3, -1, 0) } }))).toEqual([
    ['oak', 3],
    ['fir', 1],
  ]);
  const firs = await copy(pointsWith(400, { asset: stringAttribute(new Array(400).fill('fir')) }));
  expect(firs.map(([name, count]) => [name, Math.round(count / 100)])).toEqual([
    ['fir', 2],
    ['fir', 2],
  ]);
  await expect(copy(pointsWith(1, { asset: stringAttribute(['oaks']) }))).rejects.toThrow(/"oaks".*Did you mean "oak"/);
  await expect(cookNode('copyToPoints', { names: 'a b' }, { in: [axes], points: pointsWith(1) })).rejects.toThrow(
    /one name for each wire/,
  );
});

test('leaving points out changes no other copy', async () => {
  const copiesFor = async (group) => {
    const { instances } = await cookNode(
      'copyToPoints',
      { group, spin: 180 },
      { in: [axes, axes], points: pointsWith(40) },
    );
    return instances.flatMap(({ name, positions, rotations }) =>
      placesOf({ positions }).map((place, copy) => `${name} ${place} ${rotations[copy * 4 + 1]}`),
    );
  };
  const some = await copiesFor('20-39');
  expect(some).toHaveLength(20);
  expect(await copiesFor('')).toEqual(expect.arrayContaining(some));
});

test('instances stay instances in a GLB', async () => {
  const out = scratchFolder();
  const nodes = {
    ground: { type: 'grid', params: { size: [100, 100] } },
    points: { type: 'scatter', inputs: { in: 'ground' }, params: { count: 2000 } },
    stone: { type: 'sphere' },
    stones: { type: 'copyToPoints', inputs: { in: 'stone', points: 'points' }, params: { names: 'stone' } },
    save: { type: 'export', inputs: { in: 'stones' }, params: { file: 'stones.glb' } },
  };
  await writeGraph(nodes, { out });
  const bytes = readFileSync(join(out, 'stones.glb'));
  const { issues, info } = await validateBytes(new Uint8Array(bytes));
  expect(issues.numErrors).toBe(0);
  expect(info.extensionsUsed).toContain('EXT_mesh_gpu_instancing');
  expect(bytes.length).toBeLessThan(2000 * 40 + 50_000);
});
