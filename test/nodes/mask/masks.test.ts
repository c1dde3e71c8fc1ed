import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { CLOSED_CURVE, fromPrimitives, OPEN_CURVE, withAttribute } from '../../../graph-runtime/data/geometry.ts';
import { cookNode, cookNodeWithReport, fieldOf } from '../../support/cook.ts';
import { hills, largestError, sameInBlocks, valueAt } from '../../support/fields.ts';

const TAN_30 = Math.tan(Math.PI / 6);
const flat = fieldOf(41, 41, 1, () => 0);
const maskAt = (samples, x, z) => valueAt(samples, x, z, 'mask');
const firstRow = (samples, layer = 'mask') => [...samples.layers.get(layer).subarray(0, 5)];
const loops = (...rings) => {
  let point = 0;
  const positions = rings.flat().flatMap(([x, z]) => [x, 0, z]);
  return fromPrimitives(
    positions,
    rings.map((ring) => ring.map(() => point++)),
    CLOSED_CURVE,
  );
};

describe('the shared controls', () => {
  const row = { in: fieldOf(5, 2, 1, { height: (x) => 20 + 10 * x, mask: () => 0.5 }) };

  test.each([
    [{}, [0, 0.5, 1, 1, 0.5]],
    [{ invert: true }, [1, 0.5, 0, 0, 0.5]],
    [{ combine: 'add' }, [0.5, 1, 1, 1, 1]],
    [{ combine: 'multiply' }, [0, 0.25, 0.5, 0.5, 0.25]],
    [{ combine: 'subtract' }, [0.5, 0, 0, 0, 0]],
    [{ combine: 'subtract', layer: '__proto__' }, [1, 0.5, 0, 0, 0.5]],
    [{ maskLayer: 'mask' }, [0.25, 0.5, 0.75, 0.75, 0.5]],
  ])('%j', async (settings, expected) => {
    const masked = await cookNode('maskByHeight', { min: 20, max: 30, falloff: 20, ...settings }, row);
    expect(firstRow(masked, settings.layer)).toEqual(expected);
    expect(firstRow(masked, 'height')).toEqual([0, 10, 20, 30, 40]);
  });

  test('a mask that is 0 in some blocks leaves every block with the same layers', async () => {
    const inputs = { in: hills, mask: fieldOf(3, 3, 10, { height: () => 0, mask: () => 1 }) };
    const masked = await sameInBlocks('maskByHeight', { layer: 'high' }, inputs);
    expect([...masked.layers.keys()]).toEqual(['height', 'high']);
    expect([valueAt(masked, 0, 2.5, 'high'), valueAt(masked, 100, 2.5, 'high')]).toEqual([1, 0]);
  });

  test('combineMasks reads another field, which is 0 beyond its edge', async () => {
    const other = fieldOf(3, 2, 1, { height: () => 0, mask: () => 1 });
    expect(firstRow(await cookNode('combineMasks', {}, { ...row, other }))).toEqual([0.5, 1, 1, 1, 0.5]);
  });
});

test.each([65, 129, 257])('a 30° plane reads 30° to its edges at %d samples', async (samples) => {
  const ground = fieldOf(samples, samples, 1000 / (samples - 1), (x, z) => (0.6 * x + 0.8 * z) * TAN_30);
  const masked = await cookNode('maskBySlope', { min: 29.99, max: 30.01, falloff: 0 }, { in: ground });
  expect(largestError(masked, () => 1, 'mask')).toBe(0);
});

test('aspect follows the compass', async () => {
  const cone = { in: fieldOf(41, 41, 1, (x, z) => -Math.hypot(x, z)) };
  const around = (masked) => [maskAt(masked, 0, -9), maskAt(masked, 9, 0), maskAt(masked, 0, 9), maskAt(masked, -9, 0)];
  expect(around(await cookNode('maskByAspect', { bearing: 0 }, cone))).toEqual([1, 0, 0, 0]);
  expect(around(await cookNode('maskByAspect', { bearing: 90 }, cone))).toEqual([0, 1, 0, 0]);
  expect(around(await cookNode('maskByAspect', { bearing: -90 }, cone))).toEqual([0, 0, 0, 1]);
});

test.each([1, 4])('curvature is in metres, at spacing %d', async (spacing) => {
  // Its slope changes by 10° over 20 m, which is half of what is asked for.
  const trough = { in: fieldOf(81, 81, spacing, (x) => (Math.PI / 18 / 20 / 2) * x * x) };
  const settings = { featureSize: 20, bend: 20 };
  expect(maskAt(await cookNode('maskByCurvature', { ...settings, shape: 'concave' }, trough), 0, 0)).toBeCloseTo(
    0.5,
    3,
  );
  expect(maskAt(await cookNode('maskByCurvature', settings, trough), 0, 0)).toBe(0);
});

describe('occlusion', () => {
  const measure = (ground, radius) => sameInBlocks('maskByOcclusion', { radius, strength: 1 }, { in: ground }, 26);

  test('is 0 on a tilted plane, and a half in a pit with 30° walls', async () => {
    expect(
      largestError(
        await measure(
          fieldOf(70, 61, 1, (x, z) => x - z / 2),
          20,
        ),
        () => 0,
        'mask',
      ),
    ).toBeLessThan(1e-5);
    const pit = await measure(
      fieldOf(65, 65, 1, (x, z) => Math.hypot(x, z) * TAN_30),
      24,
    );
    // Reading between the samples overstates the walls a little, right beside the pit's sharp bottom.
    expect(Math.abs(maskAt(pit, 0, 0) - 0.5)).toBeLessThan(0.04);
  });

  test('agrees with marching along every ray', async () => {
    const height = (x, z) => 30 * Math.sin(x / 40) * Math.cos(z / 55);
    const marched = (x, z) => {
      let sum = 0;
      for (let ray = 0; ray < 32; ray++) {
        const [east, south] = [Math.cos((ray * Math.PI) / 16), Math.sin((ray * Math.PI) / 16)];
        const tangents = Array.from({ length: 24 }, (_, step) => 4 + 4 * step).map(
          (far) => (height(x + east * far, z + south * far) - height(x, z)) / far,
        );
        sum += Math.sin(Math.atan(Math.max(...tangents))) / 32;
      }
      return Math.max(sum, 0);
    };
    const some = (x, z) => x % 12 === 0 && z % 12 === 0 && Math.max(Math.abs(x), Math.abs(z)) < 100;
    expect(largestError(await measure(fieldOf(101, 101, 4, height), 96), marched, 'mask', some)).toBeLessThan(0.04);
  });
});

test('flow fades evenly in the logarithm of the area, and says where to get one', async () => {
  const drained = { in: fieldOf(5, 2, 1, { height: () => 0, flow: (x) => (x < -1 ? 0 : 10 ** (3 + x)) }) };
  expect(firstRow(await cookNode('maskByFlow', { startArea: 100, fullArea: 10000 }, drained))).toEqual([
    0, 0, 0.5, 1, 1,
  ]);
  await expect(cookNode('maskByFlow', {}, { in: flat })).rejects.toThrow('erode');
});

test.each([0, 0.1, 0.5, 0.8])('noise covers about %d of the ground', async (coverage) => {
  const masked = await cookNode(
    'maskByNoise',
    { coverage, softness: 0, featureSize: 10 },
    { in: fieldOf(200, 200, 1.3, () => 0) },
  );
  expect(Math.abs(masked.layers.get('mask').reduce((sum, value) => sum + value) / 40000 - coverage)).toBeLessThan(0.06);
});

describe('maskByCurves', () => {
  const path = fromPrimitives([1, 50, -10, 1, 0, 10, -15, 0, 0], [[0, 1]], OPEN_CURVE);

  test('a path one sample from a block border fades across it', async () => {
    const masked = await sameInBlocks('maskByCurves', { distance: 0, falloff: 4 }, { in: flat, curves: path });
    expect([-3, -1, 1, 3, 5, -15].map((x) => maskAt(masked, x, 0))).toEqual([0, 0.5, 1, 0.5, 0, 1]);
    expect(maskAt(masked, 1, 12)).toBe(0.5);
  });

  test('an attribute scales the distance', async () => {
    const curves = withAttribute(path, 'point', 'size', { type: 'float', values: Float32Array.of(1, 5, 0) });
    const masked = await cookNode('maskByCurves', { distance: 1, falloff: 0, scaleBy: 'size' }, { in: flat, curves });
    expect([maskAt(masked, 4, 0), maskAt(masked, 5, 0), maskAt(masked, 3, -10)]).toEqual([1, 0, 0]);
  });
});

describe('maskInside', () => {
  test('agrees with summing angles, for any outline', async () => {
    const place = fc.integer({ min: -3000, max: 3000 }).map((value) => value / 100 + Math.PI / 1000);
    const agrees = fc.asyncProperty(
      fc.array(
        fc.tuple(
          place,
          place.map((z) => z * 1.01),
        ),
        { minLength: 3, maxLength: 9 },
      ),
      async (ring) => {
        const turns = (x, z) =>
          ring.reduce((sum, [ax, az], index) => {
            const [bx, bz] = ring[(index + 1) % ring.length];
            return (
              sum + Math.atan2((ax - x) * (bz - z) - (az - z) * (bx - x), (ax - x) * (bx - x) + (az - z) * (bz - z))
            );
          }, 0);
        const masked = await sameInBlocks('maskInside', { falloff: 0 }, { in: flat, curves: loops(ring) });
        expect(largestError(masked, (x, z) => (Math.abs(turns(x, z)) > 1 ? 1 : 0), 'mask')).toBe(0);
      },
    );
    await fc.assert(agrees, { seed: 1, numRuns: 15 });
  });

  test('outlines join whichever way they run, or cut holes', async () => {
    const square = (half) => [
      [-half, -half],
      [half, -half],
      [half, half],
      [-half, half],
    ];
    const inputs = { in: flat, curves: loops(square(10), square(5).reverse()) };
    const across = (masked) => [0, 7, 10, 11, 12].map((x) => maskAt(masked, x, 0));
    expect(across(await cookNode('maskInside', { falloff: 2 }, inputs))).toEqual([1, 1, 1, 0.5, 0]);
    expect(across(await cookNode('maskInside', { falloff: 2, holes: true }, inputs))).toEqual([0, 1, 1, 0.5, 0]);
  });

  test('warns of an open curve', async () => {
    const curves = fromPrimitives([0, 0, 0, 9, 0, 0, 0, 0, 9], [[0, 1, 2]], OPEN_CURVE);
    expect((await cookNodeWithReport('maskInside', {}, { in: flat, curves })).warnings).toEqual([
      expect.stringContaining('open'),
    ]);
  });
});

describe('growMask', () => {
  const speck = (samples, spacing, ink = 1) =>
    fieldOf(samples, samples, spacing, { height: () => 0, mask: (x, z) => (x === 1 && z === 0 ? ink : 1 - ink) });

  test('grows a speck into a disc, and shrinks around a hole', async () => {
    const disc = (x, z) => (Math.hypot(x - 1, z) <= 13 ? 1 : 0);
    expect(
      largestError(await sameInBlocks('growMask', { distance: 13 }, { in: speck(41, [1, 2]) }), disc, 'mask'),
    ).toBe(0);
    const shrunk = await cookNode('growMask', { distance: -13 }, { in: speck(41, 1, 0) });
    expect(largestError(shrunk, (x, z) => 1 - disc(x, z), 'mask')).toBe(0);
  });

  test.each([50, 100])('keeps its edge within 4%% at %d samples', async (distance) => {
    const grown = await sameInBlocks('growMask', { distance }, { in: speck(231, 1) }, 64);
    const clear = (x, z) => Math.abs(Math.hypot(x - 1, z) / distance - 1) > 0.04;
    expect(largestError(grown, (x, z) => (Math.hypot(x - 1, z) < distance ? 1 : 0), 'mask', clear)).toBeLessThan(0.5);
  });
});

test('blurMask halves an edge and keeps its range', async () => {
  const edge = { in: fieldOf(80, 9, 1, { height: () => 0, mask: (x) => (x > 0 ? 1 : 0) }) };
  const blurred = await cookNode('blurMask', { radius: 12 }, edge);
  expect([-13, 0, 13].map((x) => maskAt(blurred, x, 0))).toEqual([0, expect.closeTo(0.5, 6), 1]);
});
