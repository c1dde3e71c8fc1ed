import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { transformGeometry } from '../../../algorithms/mesh/transforming.ts';
import { stringAttribute } from '../../../graph-runtime/data/attribute.ts';
import { forEachEdge, pointNeighbours } from '../../../graph-runtime/data/edges.ts';
import {
  boundsOf,
  CLOSED_CURVE,
  countOf,
  createGeometry,
  FACE,
  fromPrimitives,
  OPEN_CURVE,
  pointsOf,
  withAttribute,
  withAttributes,
  withGroup,
} from '../../../graph-runtime/data/geometry.ts';
import { areaVectors, faceNormals, pointNormals } from '../../../graph-runtime/data/normals.ts';
import { rotateVector } from '../../../graph-runtime/maths/quaternion.ts';
import { cross, dot, vectorAt } from '../../../graph-runtime/maths/vector.ts';
import { cookGraph, cookNode, fieldOf } from '../../support/cook.ts';

const near = (values, digits = 5) => Array.from(values, (value) => expect.closeTo(value, digits));
const valuesOf = (geometry, name, domain = 'point') => [...geometry.attributes[domain].get(name).values];
const primitivesOf = (geometry) => Array.from(geometry.shapes, (_, primitive) => [...pointsOf(geometry, primitive)]);
const xsOf = (geometry) => [...geometry.positions.filter((_, index) => index % 3 === 0)];
const rowOf = (count, shape = OPEN_CURVE) => {
  const points = [...Array(count).keys()];
  return fromPrimitives(
    points.flatMap((x) => [x, 0, 0]),
    [points],
    shape,
  );
};

/** Positive when the faces point outwards. */
function volumeOf(geometry) {
  let volume = 0;
  for (const face of primitivesOf(geometry)) {
    const [first, ...rest] = face.map((point) => vectorAt(geometry.positions, point));
    for (let index = 1; index < rest.length; index++) volume += dot(first, cross(rest[index - 1], rest[index])) / 6;
  }
  return volume;
}

function isClosed(geometry) {
  const edges = [];
  forEachEdge(geometry, (from, to) => edges.push([from, to]));
  const known = new Set(edges.map(String));
  return known.size === edges.length && edges.every(([from, to]) => known.has(`${to},${from}`));
}

describe('shapes', () => {
  test.each([
    ['box', { size: [2, 3, 4], segments: 3 }, 24, 56],
    ['sphere', { segments: 64, rings: 32 }, (4 / 3) * Math.PI, 64 * 31 + 2],
    ['sphere', { segments: 64, layout: 'cube' }, (4 / 3) * Math.PI, 6 * 16 * 16 + 2],
  ])('%s %j is closed and faces outwards', async (type, params, volume, points) => {
    const shape = await cookNode(type, { ...params, centre: [1, 2, 3] });
    expect([isClosed(shape), countOf(shape, 'point')]).toEqual([true, points]);
    expect(volumeOf(shape) / volume).toBeCloseTo(1, 2);
    expect(valuesOf(shape, 'uv', 'corner')).toHaveLength(shape.corners.length * 2);
  });

  test.each([
    ['xz', [0, 1, 0]],
    ['xy', [0, 0, 1]],
    ['yz', [1, 0, 0]],
  ])('a disc in %s faces %j', async (plane, normal) => {
    expect([...faceNormals(await cookNode('circle', { plane, filled: true }))]).toEqual(near(normal));
  });

  test('an arc and a line keep both ends', async () => {
    const arc = await cookNode('circle', { arc: 90, segments: 3, radius: 2 });
    expect([arc.shapes[0], ...arc.positions.subarray(9)]).toEqual([OPEN_CURVE, ...near([0, 0, -2])]);
    expect(xsOf(await cookNode('line', { end: [3, 0, 0], segments: 3 }))).toEqual([0, 1, 2, 3]);
    expect(xsOf(await cookNode('addPoints', { points: [[9, 0, 0]] }, { in: rowOf(2) }))).toEqual([0, 1, 9]);
  });

  test('a grid faces up, or runs in curves', async () => {
    const triangles = await cookNode('grid', { columns: 3, rows: 2, size: [4, 2], connect: 'triangles' });
    expect(boundsOf(triangles.positions)).toEqual({ min: [-2, 0, -1], max: [2, 0, 1] });
    expect([...faceNormals(triangles)]).toEqual(near(Array(4).fill([0, 1, 0]).flat()));
    const { offsets, points } = pointNeighbours(triangles);
    expect([...points.subarray(offsets[1], offsets[2])]).toEqual([0, 2, 4, 5]);
    expect(primitivesOf(await cookNode('grid', { columns: 3, rows: 2, connect: 'columns' }))).toEqual([
      [0, 3],
      [1, 4],
      [2, 5],
    ]);
  });

  test('an absurd count is refused at once', async () => {
    await expect(cookNode('box', { segments: 1e6 })).rejects.toThrow('fewer segments');
  });
});

describe('merge', () => {
  test('renumbers, and fills in what an input lacks', async () => {
    let first = withAttribute(rowOf(2), 'point', 'name', stringAttribute(['a', 'b']));
    first = withAttribute(first, 'point', 'size', { type: 'int', values: Int32Array.of(1, 2) });
    let second = withAttribute(rowOf(2), 'point', 'name', stringAttribute(['c', 'a']));
    second = withAttribute(second, 'point', 'size', { type: 'float', values: Float32Array.of(0.5, 3) });
    second = withAttribute(second, 'point', 'Cd', { type: 'vector3', values: new Float32Array(6) });
    const merged = await cookNode('merge', {}, { in: [first, withGroup(second, 'point', 'end', Uint8Array.of(0, 1))] });
    expect(primitivesOf(merged)).toEqual([
      [0, 1],
      [2, 3],
    ]);
    expect(merged.attributes.point.get('name')).toEqual(stringAttribute(['a', 'b', 'c', 'a']));
    expect(valuesOf(merged, 'size')).toEqual([1, 2, 0.5, 3]);
    expect(valuesOf(merged, 'Cd').join('')).toBe('111111000000');
    expect([...merged.groups.point.get('end')]).toEqual([0, 0, 0, 1]);
  });

  test('each input keeps its look when colours lie on different domains', async () => {
    const smooth = withAttribute(rowOf(2), 'point', 'Cd', {
      type: 'vector3',
      values: Float32Array.of(1, 0, 0, 0, 1, 0),
    });
    const plain = withAttribute(rowOf(2), 'primitive', 'Cd', { type: 'vector3', values: Float32Array.of(0, 0, 1) });
    expect(valuesOf(await cookNode('merge', {}, { in: [smooth, plain] }), 'Cd', 'corner').join('')).toBe(
      '100010001001',
    );
    const text = withAttribute(rowOf(2), 'point', 'Cd', stringAttribute(['red', 'red']));
    await expect(cookNode('merge', {}, { in: [smooth, text] })).rejects.toThrow('a vector3 in one input and a string');
  });
});

describe('transform', () => {
  const number = fc.integer({ min: -180, max: 180 });
  const vector = fc.tuple(number, number, number);
  const factor = fc.constantFrom(-2, -0.5, 0.5, 1, 3);
  const anyTransform = fc.record({
    translate: vector,
    rotate: vector,
    pivot: vector,
    scale: fc.tuple(factor, factor, factor),
  });

  test('normals stay true to the surface, and solids the right way out', async () => {
    const solid = await cookNode(
      'normals',
      { domain: 'primitive' },
      { in: await cookNode('sphere', { segments: 4, rings: 2, radius: 50 }) },
    );
    const holds = fc.property(anyTransform, (transform) => {
      const moved = transformGeometry(solid, transform);
      expect(valuesOf(moved, 'N', 'primitive')).toEqual(near(faceNormals(moved), 3));
      expect(volumeOf(moved) / volumeOf(solid)).toBeCloseTo(Math.abs(transform.scale.reduce((a, b) => a * b)), 2);
    });
    fc.assert(holds, { seed: 1, numRuns: 40 });
  });

  test('an instance lands where its points would', () => {
    const copies = {
      name: 'a',
      prototype: rowOf(1),
      positions: Float32Array.of(1, 2, 3),
      rotations: Float32Array.of(0.5, 0.5, 0.5, 0.5),
      attributes: new Map(),
      scales: Float32Array.of(1, 2, 3),
    };
    const tipOf = ({ positions, rotations, scales }) =>
      rotateVector([...rotations], [...scales]).map((value, axis) => value + positions[axis]);
    const both = createGeometry({ positions: Float32Array.from(tipOf(copies)), instances: [copies] });
    const holds = fc.property(anyTransform, (transform) => {
      const moved = transformGeometry(both, transform);
      expect(tipOf(moved.instances[0])).toEqual(near(moved.positions, 3));
    });
    fc.assert(holds, { seed: 1, numRuns: 40 });
  });

  test('moves a pivot and the matrix `transform`, and no other matrix', async () => {
    const frame = { type: 'matrix4', values: Float32Array.of(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 0, 0, 1) };
    const point = createGeometry({ positions: Float32Array.of(1, 0, 0) });
    const pivot = { type: 'vector3', values: point.positions };
    const own = withAttributes(point, 'point', Object.entries({ transform: frame, other: frame, pivot }));
    const input = withAttributes(own, 'detail', [['transform', frame]]);
    const moved = await cookNode(
      'transform',
      { rotate: [0, 90, 0], translate: [0, 5, 0], uniformScale: 2 },
      { in: input },
    );
    const axes = [0, 0, -2, 0, 0, 2, 0, 0, 2, 0, 0, 0];
    // On a point the last row is an offset, and elsewhere a place.
    expect(valuesOf(moved, 'transform')).toEqual(near([...axes, 0, 0, -2, 1]));
    expect([...moved.attributes.detail.get('transform').values]).toEqual(near([...axes, 0, 5, -2, 1]));
    expect([valuesOf(moved, 'pivot'), valuesOf(moved, 'other')]).toEqual([near([0, 5, -2]), [...frame.values]]);
  });

  test('refuses a group on a height field', async () => {
    await expect(cookNode('transform', { group: '0' }, { in: fieldOf(3, 3, 1, () => 0) })).rejects.toThrow(/no groups/);
  });

  test('moves only its group, with its rotations', async () => {
    const turned = withAttribute(rowOf(2), 'point', 'rot', {
      type: 'vector4',
      values: Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1),
    });
    const moved = await cookNode('transform', { rotate: [0, 180, 0], uniformScale: 2, group: '1' }, { in: turned });
    expect([xsOf(moved), valuesOf(moved, 'rot')]).toEqual([near([0, -2]), near([0, 0, 0, 1, 0, 1, 0, 0])]);
  });
});

describe('split and delete', () => {
  test('a curve is cut or joined, and a loop stays whole across its first point', async () => {
    expect(primitivesOf(await cookNode('delete', { group: '2' }, { in: rowOf(5) }))).toEqual([
      [0, 1],
      [2, 3],
    ]);
    expect(primitivesOf(await cookNode('delete', { group: '2', curves: 'join' }, { in: rowOf(5) }))).toEqual([
      [0, 1, 2, 3],
    ]);
    const opened = await cookNode('delete', { group: '2' }, { in: rowOf(5, CLOSED_CURVE) });
    expect([primitivesOf(opened), opened.shapes[0]]).toEqual([[[2, 3, 0, 1]], OPEN_CURVE]);
  });

  test('faces take their points and attributes with them, and loose points go with the rest', async () => {
    const inputs = { in: await cookNode('addPoints', {}, { in: await cookNode('box') }) };
    const settings = { domain: 'primitive', group: '@P.y>0.4' };
    const [lid, rest] = [
      await cookNode('split', settings, inputs),
      await cookNode('split', settings, inputs, { output: 'rest' }),
    ];
    expect([countOf(lid, 'point'), valuesOf(lid, 'N', 'corner')]).toEqual([4, near(Array(4).fill([0, 1, 0]).flat())]);
    expect([countOf(rest, 'point'), countOf(rest, 'primitive')]).toEqual([9, 5]);
    expect(countOf(await cookNode('delete', { group: '0' }, inputs), 'primitive')).toBe(3);
  });
});

describe('group', () => {
  const membersOf = (geometry) => geometry.groups.point.get('selection').join('');

  test.each([
    [{ pattern: '0-4:2 ^2' }, '10001'],
    [{ by: 'bounds', centre: [2, 0, 0], size: [2, 0, 0] }, '01110'],
    [{ by: 'bounds', shape: 'sphere', centre: [2, 0.9, 0], size: [2, 2, 2], invert: true }, '11011'],
    [{ by: 'border' }, '10001'],
    [{ pattern: '1-4', combine: 'intersect' }, '01000'],
    [{ pattern: '1', combine: 'subtract' }, '10000'],
  ])('%j', async (settings, members) => {
    const grouped = withGroup(rowOf(5), 'point', 'selection', Uint8Array.of(1, 1, 0, 0, 0));
    expect(membersOf(await cookNode('group', settings, { in: grouped }))).toBe(members);
  });

  test('by the border of a surface, and by an expression over graph parameters', async () => {
    const sheet = await cookNode('grid', { columns: 3, rows: 3 });
    expect(membersOf(await cookNode('group', { by: 'border' }, { in: sheet }))).toBe('111101111');
    const nodes = {
      line: { type: 'line', params: { segments: 4 } },
      far: { type: 'group', inputs: { in: 'line' }, params: { by: 'expression', expression: '@P.z > limit' } },
    };
    expect(membersOf(await cookGraph({ parameters: { limit: { type: 'float', value: 6 } }, nodes }))).toBe('00011');
    await expect(cookNode('group', { name: 'two words' }, { in: sheet })).rejects.toThrow('cannot name the group');
  });
});

test('polyFrame follows a climbing curve, and lies in a surface', async () => {
  const names = { normal: 'N', bitangent: 'left', rotation: 'rot' };
  const framed = await cookNode('polyFrame', names, { in: await cookNode('line', { end: [4, 3, 0], segments: 1 }) });
  const first = (name) => valuesOf(framed, name).slice(0, name === 'rot' ? 4 : 3);
  expect([first('tangent'), first('N'), first('left')]).toEqual([
    near([0.8, 0.6, 0]),
    near([-0.6, 0.8, 0]),
    near([0, 0, -1]),
  ]);
  expect(rotateVector(first('rot'), [0, 0, 1])).toEqual(near(first('tangent')));
  const ball = await cookNode('polyFrame', {}, { in: await cookNode('sphere', { segments: 6, rings: 3 }) });
  for (let point = 0; point < countOf(ball, 'point'); point++) {
    const tangent = vectorAt(valuesOf(ball, 'tangent'), point);
    expect([dot(tangent, tangent), dot(tangent, vectorAt(ball.positions, point))]).toEqual(near([1, 0]));
  }
});

test('normals are smooth up to the cusp angle, however the faces are divided', async () => {
  const inputs = { in: await cookNode('box') };
  const sizes = async (cuspAngle) =>
    valuesOf(await cookNode('normals', { domain: 'corner', cuspAngle }, inputs), 'N', 'corner').map(Math.abs);
  expect(new Set(await sizes(89))).toEqual(new Set([0, 1]));
  expect(await sizes(90)).toEqual(near(Array(72).fill(Math.sqrt(1 / 3))));
  const halves = primitivesOf(inputs.in).flatMap(([a, b, c, d]) => [
    [a, b, c],
    [a, c, d],
  ]);
  expect([...pointNormals(fromPrimitives(inputs.in.positions, halves, FACE))]).toEqual(near(pointNormals(inputs.in)));
});

test('reverse turns a solid and its normals inside out, and twice is no change', async () => {
  const ball = await cookNode('sphere', { segments: 5, rings: 3 });
  const inverted = await cookNode('reverse', {}, { in: ball });
  expect(volumeOf(inverted)).toBeCloseTo(-volumeOf(ball), 5);
  expect(valuesOf(inverted, 'N')).toEqual(near(ball.positions.map((value) => -value)));
  expect(valuesOf(await cookNode('reverse', {}, { in: inverted }), 'uv', 'corner')).toEqual(
    valuesOf(ball, 'uv', 'corner'),
  );
  expect(primitivesOf(await cookNode('reverse', {}, { in: rowOf(3) }))).toEqual([[2, 1, 0]]);
});

describe('fuse', () => {
  test('closes a solid that was taken apart', async () => {
    const ball = await cookNode('sphere', { segments: 8, rings: 5 });
    const loose = { ...ball, corners: ball.corners.map((_, corner) => corner) };
    const positions = Float32Array.from([...ball.corners].flatMap((point) => vectorAt(ball.positions, point)));
    const fused = await cookNode('fuse', {}, { in: { ...loose, positions, attributes: createGeometry().attributes } });
    expect([isClosed(fused), countOf(fused, 'point')]).toEqual([true, countOf(ball, 'point')]);
  });

  test('thins a dense curve without collapsing it, and closes one whose ends meet', async () => {
    const marked = withGroup(rowOf(6), 'point', 'last', Uint8Array.of(0, 0, 0, 0, 0, 1));
    const thinned = await cookNode('fuse', { distance: 1 }, { in: marked });
    expect([xsOf(thinned), primitivesOf(thinned), [...thinned.groups.point.get('last')]]).toEqual([
      [0.5, 2.5, 4.5],
      [[0, 1, 2]],
      [0, 0, 1],
    ]);
    const loop = await cookNode('fuse', {}, { in: await cookNode('circle', { arc: 359.999, segments: 4 }) });
    expect([loop.shapes[0], primitivesOf(loop)]).toEqual([CLOSED_CURVE, [[0, 1, 2, 3]]]);
  });
});

test('a height field becomes a mesh with its layers, colours, normals and UVs', async () => {
  const field = {
    in: fieldOf(9, 5, 2, {
      height: (x, z) => 0.5 * x - z,
      wet: (x) => x,
      red: () => 1,
      green: () => 0.5,
      blue: () => 0,
    }),
  };
  const mesh = await cookNode('heightFieldToMesh', {}, field);
  expect([...mesh.attributes.point.keys()].sort()).toEqual(['Cd', 'N', 'uv', 'wet']);
  expect([countOf(mesh, 'primitive'), valuesOf(mesh, 'wet')]).toEqual([64, xsOf(mesh)]);
  expect(valuesOf(mesh, 'N')).toEqual(near(pointNormals(mesh)));
  expect([valuesOf(mesh, 'Cd').slice(0, 3), valuesOf(mesh, 'uv').slice(0, 2)]).toEqual([
    [1, 0.5, 0],
    [0, 1],
  ]);
  const coarse = await cookNode('heightFieldToMesh', { spacing: 5, faces: 'quads' }, field);
  expect([countOf(coarse, 'primitive'), boundsOf(coarse.positions)]).toEqual([8, boundsOf(mesh.positions)]);
});

test('a simplified mesh leaves out the cells of its holes and no others, at every level', async () => {
  const isOpen = (x, z) => (Math.abs(x - 5) <= 6 && Math.abs(z) <= 3) || (x >= 28 && z >= 30);
  const ground = fieldOf(65, 65, 1, {
    height: (x, z) => 3 * Math.sin(x / 9) + z / 8,
    hole: (x, z) => Number(isOpen(x, z)),
  });
  const mesh = await cookNode('heightFieldToMesh', { faces: 'simplified', levels: 2 }, { in: ground });
  const inPlan = areaVectors(mesh).reduce((sum, part, at) => sum + (at % 3 === 1 ? part / 2 : 0), 0);
  expect(inPlan).toBeCloseTo(2 * (64 * 64 - 12 * 6 - 4 * 2), 2);
  expect(mesh.shapes.length).toBeLessThan(1000);
  expect(boundsOf(mesh.positions).max[1]).toBeLessThan(7.1);
});
