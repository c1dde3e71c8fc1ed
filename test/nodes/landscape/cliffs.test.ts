import { describe, expect, test } from 'vitest';
import { layerOf } from '../../../graph-runtime/data/field.ts';
import { CLOSED_CURVE, createGeometry, fromPrimitives, OPEN_CURVE } from '../../../graph-runtime/data/geometry.ts';
import { cookNode, cookNodeWithReport, fieldOf, heightsOf } from '../../support/cook.ts';
import { largestError, sameInBlocks, valueAt } from '../../support/fields.ts';
import { largestStep, meanOf } from './weights.ts';

const flat = fieldOf(151, 151, 4, () => 0);
const degreesOf = (tangent) => (Math.atan(tangent) * 180) / Math.PI;
const eastward = fromPrimitives([-1000, 0, 0, 1000, 0, 0], [[0, 1]], OPEN_CURVE);
const square = [-100, 0, -100, 100, 0, -100, 100, 0, 100, -100, 0, 100];

describe('in section', () => {
  const strip = fieldOf(3, 1201, 0.25, () => 0);
  /** The slopes down the face, and down the talus, of a cliff that looks south. */
  async function slopesOf(params) {
    const plain = { height: 100, faceAngle: 70, talus: 0.4, talusAngle: 33, roughness: 0, reach: 3000, ...params };
    const ground = await cookNode('cliffs', plain, { in: strip, curves: eastward });
    const places = Array.from({ length: 560 }, (_, step) => step / 4);
    const where = (holds) =>
      places.filter(holds).map((z) => degreesOf(4 * (valueAt(ground, 0, z) - valueAt(ground, 0, z + 0.25))));
    const face = where((z) => z > 1 && valueAt(ground, 0, z, 'cliff') > 0.99);
    return { ground, face, talus: where((z) => valueAt(ground, 0, z, 'debris') > 3) };
  }

  test('the left is high, the face has its angle, and talus flattens from its own angle to the toe', async () => {
    const { ground, face, talus } = await slopesOf({ strata: 0 });
    expect([valueAt(ground, 0, -20), valueAt(ground, 0, 149)]).toEqual([100, 0]);
    expect([Math.min(...face), Math.max(...face)]).toEqual([expect.closeTo(70, 1), expect.closeTo(70, 1)]);
    expect(Math.abs(talus[0] - 33)).toBeLessThan(1.5);
    expect(talus.at(-1)).toBeLessThan(20);
  });

  test('strata break the face into ledges and walls, with no overhang', async () => {
    const { face } = await slopesOf({ strata: 1, strataThickness: 15 });
    expect(Math.min(...face)).toSatisfy((least) => least >= 0 && least < 50);
    expect(Math.max(...face)).toBeGreaterThan(77);
  });

  test('flip raises the right', async () => {
    const { ground } = await slopesOf({ flip: true });
    expect([valueAt(ground, 0, 20), valueAt(ground, 0, -149)]).toEqual([100, 0]);
  });
});

test('a closed curve makes a level mesa whichever way it runs, or a pit when flipped', async () => {
  const cook = (order, flip) =>
    sameInBlocks('cliffs', { flip }, { in: flat, curves: fromPrimitives(square, [order], CLOSED_CURVE) }, 40);
  const mesa = await cook([0, 1, 2, 3], false);
  expect(
    largestError(
      mesa,
      () => 80,
      'height',
      (x, z) => Math.hypot(x, z) < 55,
    ),
  ).toBe(0);
  expect(
    largestError(
      mesa,
      () => 0,
      'height',
      (x, z) => Math.hypot(x, z) > 280,
    ),
  ).toBe(0);
  expect(largestError(await cook([3, 2, 1, 0], false), (x, z) => valueAt(mesa, x, z))).toBeLessThan(1e-3);
  const pit = await cook([0, 1, 2, 3], true);
  expect([valueAt(pit, 0, 0), valueAt(pit, 280, 280)]).toEqual([expect.closeTo(-80, 0), 0]);
});

test('a hairpin with free ends tears the ground nowhere but at its face', async () => {
  const curves = fromPrimitives([-200, 0, 120, 150, 0, 100, 150, 0, -100, -120, 0, -90], [[0, 1, 2, 3]], OPEN_CURVE);
  const params = { height: 40, reach: 250, taper: 120, faceAngle: 50, roughness: 0, strata: 0 };
  const ground = await sameInBlocks('cliffs', params, { in: flat, curves }, 40);
  expect(degreesOf(largestStep(ground) / 4)).toBeLessThan(55);
  expect(valueAt(ground, 100, 0)).toBeGreaterThan(35);
  expect(Math.abs(valueAt(ground, -260, 125))).toBeLessThan(4);
});

test('steep ground breaks into faces and benches that keep its height, and gentle ground is left alone', async () => {
  const hill = (x) => (x < 0 ? 0.1 * x : 0.9 * x);
  const ground = await sameInBlocks('cliffs', { height: 40, roughness: 4 }, { in: fieldOf(301, 101, 2, hill) }, 48);
  expect(largestError(ground, hill, 'height', (x) => x < -50)).toBeLessThan(1e-4);
  expect(largestError(ground, hill)).toSatisfy((most) => most > 5 && most < 25);
  const slopes = Array.from({ length: 120 }, (_, step) => 50 + 2 * step).map((x) =>
    degreesOf((valueAt(ground, x + 2, 0) - valueAt(ground, x, 0)) / 2),
  );
  expect(Math.max(...slopes)).toBeGreaterThan(62);
  expect(Math.min(...slopes)).toSatisfy((least) => least > 0 && least < 20);
  for (const layer of ['cliff', 'debris']) expect(meanOf(layerOf(ground, layer))).toBeGreaterThan(0.03);
});

test('with no curve to follow it says so, and changes nothing', async () => {
  const { value, warnings } = await cookNodeWithReport('cliffs', {}, { in: flat, curves: createGeometry() });
  expect(warnings).toEqual([expect.stringMatching(/no cliff was made/)]);
  expect(heightsOf(value)).toEqual(heightsOf(flat));
});
