import { describe, expect, test } from 'vitest';
import { stringAttribute } from '../../../graph-runtime/data/attribute.ts';
import {
  findAttribute,
  fromPrimitives,
  OPEN_CURVE,
  withAttribute,
  withGroup,
} from '../../../graph-runtime/data/geometry.ts';
import { cookNode, cookNodeWithReport, fieldOf } from '../../support/cook.ts';

function pointsAt(xs, attributes = {}, curves = []) {
  let geometry = fromPrimitives(
    xs.flatMap((x) => [x, 0, 0]),
    curves,
    OPEN_CURVE,
  );
  for (const [name, values] of Object.entries(attributes)) {
    const attribute =
      typeof values[0] === 'string' ? stringAttribute(values) : { type: 'float', values: Float32Array.from(values) };
    geometry = withAttribute(geometry, 'point', name, attribute);
  }
  return geometry;
}

function valuesOf(geometry, name, domain = 'point') {
  const { values, strings } = findAttribute(geometry, domain, name);
  return Array.from(values, (value) => (strings ? strings[value] : value));
}

const path = {
  in: pointsAt([0, 1, 2], { size: [2, 4, 10], name: ['a', 'b', 'c'] }, [
    [0, 1],
    [1, 2],
  ]),
};
const field = { in: fieldOf(3, 2, 1, { height: (x) => x, mask: (x) => (x + 1) / 2 }) };
const firstRow = (samples, layer) => [...samples.layers.get(layer).subarray(0, 3)];

test('attributeCreate sets its group and keeps the rest', async () => {
  expect(valuesOf(await cookNode('attributeCreate', { name: 'size', group: '1' }, path), 'size')).toEqual([2, 1, 10]);
  const named = await cookNode('attributeCreate', { name: 'name', type: 'string', text: 'z', group: '!1' }, path);
  expect(valuesOf(named, 'name')).toEqual(['z', 'b', 'z']);
  const whole = await cookNode('attributeCreate', { name: '__proto__', domain: 'detail', type: 'vector3' }, path);
  expect(valuesOf(whole, '__proto__', 'detail')).toEqual([0, 1, 0]);
  expect(firstRow(await cookNode('attributeCreate', { name: 'wet', value: 3 }, field), 'wet')).toEqual([3, 3, 3]);
  await expect(cookNode('attributeCreate', { name: 'name', group: '0' }, path)).rejects.toThrow('is a string');
});

describe('attributeCopy', () => {
  test('copies chosen components', async () => {
    const source = fromPrimitives([5, 6, 7, 5, 6, 7, 5, 6, 7], [], OPEN_CURVE);
    const copied = await cookNode('attributeCopy', { components: 'xz', group: '0-1' }, { ...path, source });
    expect(valuesOf(copied, 'P')).toEqual([5, 0, 7, 5, 0, 7, 2, 0, 0]);
  });

  test('matches by an attribute, and otherwise needs equal counts', async () => {
    const inputs = { ...path, source: pointsAt([0, 0], { name: ['c', 'a'], size: [30, 20] }) };
    expect(valuesOf(await cookNode('attributeCopy', { attribute: 'size', matchBy: 'name' }, inputs), 'size')).toEqual([
      20, 4, 30,
    ]);
    await expect(cookNode('attributeCopy', { attribute: 'size' }, inputs)).rejects.toThrow(
      '3 points and the source has 2',
    );
  });
});

describe('attributeTransfer', () => {
  const inputs = { in: pointsAt([0, 1, 6, 9]), source: pointsAt([0, 4], { heat: [10, 20], name: ['a', 'b'] }) };
  const transferred = async (settings, name) => valuesOf(await cookNode('attributeTransfer', settings, inputs), name);

  test('takes the nearest, mixes, and fades with distance', async () => {
    expect(await transferred({}, 'name')).toEqual(['a', 'a', 'b', 'b']);
    expect((await transferred({ neighbours: 2 }, 'heat')).slice(0, 2)).toEqual([10, 11]);
    expect(await transferred({ distance: 1, falloff: 2 }, 'heat')).toEqual([10, 10, 10, 0]);
    await expect(transferred({ attributes: 'heet' })).rejects.toThrow('Did you mean "heat"');
  });

  test('reads the layers of a field', async () => {
    const sampled = await cookNode('attributeTransfer', {}, { in: pointsAt([-0.5, 0.5]), source: field.in });
    expect([valuesOf(sampled, 'height'), valuesOf(sampled, 'mask')]).toEqual([
      [-0.5, 0.5],
      [0.25, 0.75],
    ]);
  });
});

test.each([
  [{}, [3, 7]],
  [{ method: 'minimum' }, [2, 4]],
  [{ to: 'detail', method: 'sum' }, [16]],
  [{ to: 'corner' }, [2, 4, 4, 10]],
  [{ attribute: 'name', method: 'last' }, ['b', 'c']],
])('attributePromote %j', async (settings, expected) => {
  const { attribute = 'size', to = 'primitive' } = settings;
  const promoted = await cookNode('attributePromote', { ...settings, attribute }, path);
  expect([valuesOf(promoted, attribute, to), promoted.attributes.point.has(attribute)]).toEqual([expected, false]);
});

test('attributeRemap fits a number or one component', async () => {
  expect(valuesOf(await cookNode('attributeRemap', { attribute: 'size', to: [0, 1] }, path), 'size')).toEqual([
    0, 0.25, 1,
  ]);
  const flipped = await cookNode('attributeRemap', { attribute: 'P.x', to: [8, 0] }, path);
  expect(valuesOf(flipped, 'P')).toEqual([8, 0, 0, 4, 0, 0, 0, 0, 0]);
  expect(valuesOf(await cookNode('attributeRemap', { newName: 'level', to: [3, 9] }, path), 'level')).toEqual([
    3, 3, 3,
  ]);
});

test('attributeDelete takes patterns, spares the height, and warns of a slip', async () => {
  const grouped = { in: withGroup(path.in, 'point', 'ends', Uint8Array.of(1, 0, 1)) };
  const cleaned = await cookNode('attributeDelete', { attributes: '* ^name', groups: 'e*' }, grouped);
  expect([[...cleaned.attributes.point.keys()], cleaned.groups.point.size]).toEqual([['name'], 0]);
  expect([...(await cookNode('attributeDelete', { attributes: '*' }, field)).layers.keys()]).toEqual(['height']);
  expect((await cookNodeWithReport('attributeDelete', { attributes: 'sise' }, path)).warnings[0]).toContain('"size"');
});

test('color leaves the rest as it looked', async () => {
  const blue = await cookNode('color', { colour: [0, 0, 1], domain: 'primitive' }, path);
  const tipped = await cookNode('color', { colour: [1, 0, 0], group: '2' }, { in: blue });
  expect([valuesOf(tipped, 'Cd').join(''), tipped.attributes.primitive.size]).toEqual(['001001100', 0]);
  expect(firstRow(await cookNode('color', { colour: [1, 0, 0], maskLayer: 'mask' }, field), 'red')).toEqual([
    0.5, 0.75, 1,
  ]);
});

test('visualize colours attributes and layers, or asks for markers', async () => {
  const ramp = [
    [0, 0, 0, 1],
    [1, 1, 0, 0],
  ];
  expect(valuesOf(await cookNode('visualize', { attribute: 'size', ramp }, path), 'Cd')).toEqual([
    0, 0, 1, 0.25, 0, 0.75, 1, 0, 0,
  ]);
  expect(firstRow(await cookNode('visualize', { ramp }, field), 'blue')).toEqual([1, 0.5, 0]);
  const marked = await cookNode('visualize', { attribute: 'size', show: 'markers' }, path);
  expect([valuesOf(marked, 'markers', 'detail'), marked.attributes.point.has('Cd')]).toEqual([['size'], false]);
});
