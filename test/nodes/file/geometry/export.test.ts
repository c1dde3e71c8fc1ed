import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { validateBytes } from 'gltf-validator';
import { expect, test } from 'vitest';
import { stringAttribute } from '../../../../graph-runtime/data/attribute.ts';
import {
  CLOSED_CURVE,
  createGeometry,
  FACE,
  fromPrimitives,
  withAttribute,
} from '../../../../graph-runtime/data/geometry.ts';
import { writeNode } from '../../../support/cook.ts';
import { scratchFolder } from '../../../support/scratch.ts';

const floats = (type, count, valueAt) => ({ type, values: new Float32Array(count).map((_, index) => valueAt(index)) });

/** A quad, a closed curve on three of its points, and a loose point. */
function mixed() {
  const positions = [0, 0, 0, 0, 0.1, 1, 2, 0, 1, 2, 0, 0, 5, 5, 5];
  const bare = fromPrimitives(
    positions,
    [
      [0, 1, 2, 3],
      [0, 1, 2],
    ],
    [FACE, CLOSED_CURVE],
  );
  const withUv = withAttribute(
    bare,
    'corner',
    'uv',
    floats('vector2', 14, (index) => index / 16),
  );
  return withAttribute(
    withUv,
    'point',
    'N',
    floats('vector3', 15, (index) => (index % 3 === 1 ? 2 : 0)),
  );
}

async function written(geometry, file) {
  const out = scratchFolder();
  await writeNode('export', { file }, { in: geometry }, { out });
  return readFileSync(join(out, file));
}

test('a GLB of faces, curves and points is clean in the Khronos validator, even when empty', async () => {
  const coloured = withAttribute(
    mixed(),
    'point',
    'Cd',
    floats('vector3', 15, (index) => index / 10),
  );
  const geometry = withAttribute(
    coloured,
    'primitive',
    'flow',
    floats('float', 2, (index) => index),
  );
  const { issues, info } = await validateBytes(new Uint8Array(await written(geometry, 'a.glb')));
  expect([issues.numErrors, issues.numWarnings, info.drawCallCount, info.totalTriangleCount]).toEqual([0, 0, 3, 2]);
  expect((await validateBytes(new Uint8Array(await written(createGeometry(), 'a.glb')))).issues.numErrors).toBe(0);
});

test('an OBJ keeps polygons and shared points', async () => {
  const lines = String(await written(mixed(), 'a.obj')).split('\n');
  expect(lines.filter((line) => /^[fl] /.test(line))).toEqual(['f 1/1/1 2/2/2 3/3/3 4/4/4', 'l 1 2 3 1']);
  expect(lines.filter((line) => line.startsWith('v '))).toHaveLength(5);
});

test('a CSV has a row per point at full precision, and names stay text', async () => {
  const points = createGeometry({ positions: Float32Array.of(0.1, 1 / 3, -16777216) });
  const named = withAttribute(points, 'point', 'label', stringAttribute(['=A1,"b"']));
  expect(String(await written(named, 'a.csv'))).toBe(`P.x,P.y,P.z,label\n0.1,0.33333334,-16777216,"'=A1,""b"""\n`);
});
