import { expect, test } from 'vitest';
import { cookNode, fieldOf, heightsOf } from '../../support/cook.ts';
import { lineOf, placesOf, valuesOf, withValues } from '../curve/shapes.ts';

const zigzag = lineOf(5, (x) => [x, [8, 0, 16, 0, 0][x], 0]);
const blurredHeights = async (params, curve = zigzag) =>
  placesOf(await cookNode('attributeBlur', { iterations: 1, ...params }, { in: curve })).map(([, y]) => y);

test('each pass goes halfway to the neighbours’ mean, within the group, the pins and the weight', async () => {
  expect(await blurredHeights({})).toEqual([8, 6, 8, 4, 0]);
  expect(await blurredHeights({ pinEnds: false })).toEqual([4, 6, 8, 4, 0]);
  expect(await blurredHeights({ group: '@P.y>10' })).toEqual([8, 0, 8, 0, 0]);
  const painted = withValues(zigzag, 'Cd', [1, 0, 0, 0, 1, 1, 0.5, 0, 0, 1, 0, 0, 1, 0, 0], 'vector3');
  expect(await blurredHeights({ weight: 'Cd' }, painted)).toEqual([8, 0, 12, 4, 0]);
});

test('whole numbers become floats, and a misspelt name gets a suggestion', async () => {
  const marked = withValues(zigzag, 'hit', [0, 0, 1, 0, 0], 'int');
  const blurred = await cookNode('attributeBlur', { attribute: 'hit', iterations: 1 }, { in: marked });
  expect(valuesOf(blurred, 'hit')).toEqual([0, 0.25, 0.5, 0.25, 0]);
  await expect(cookNode('attributeBlur', { attribute: 'hti' }, { in: marked })).rejects.toThrow('Did you mean "hit"?');
});

test('a layer spreads as diffusion does, by as many metres in a preview, and alike in any blocks', async () => {
  const bell = (variance) => (x, z) => Math.exp(-(x * x + z * z) / (2 * variance)) / variance;
  const inputs = { in: fieldOf(65, 65, 1, (x, z) => 100 * bell(25)(x, z)) };
  const params = { iterations: 100 };
  const whole = heightsOf(await cookNode('attributeBlur', params, inputs));
  // A pass adds a quarter of a square cell to the variance.
  expect(whole[32 * 65 + 32]).toBeCloseTo(100 / (25 + 100 / 4), 1);
  expect(heightsOf(await cookNode('attributeBlur', params, inputs, { level: 1 }))[16 * 33 + 16]).toBeCloseTo(2, 1);
  expect(heightsOf(await cookNode('attributeBlur', params, inputs, { blockSize: 16 }))).toEqual(whole);
});

test('a layer is blurred only where its weight allows', async () => {
  const field = fieldOf(5, 3, 1, { height: () => 7, wet: (x) => 8 * Math.abs(x), soft: (x) => Number(x === 0) });
  const { layers } = await cookNode(
    'attributeBlur',
    { attribute: 'wet', weight: 'soft', iterations: 1 },
    { in: field },
  );
  expect([...layers.get('wet').subarray(5, 10)]).toEqual([16, 8, 2, 8, 16]);
  expect(layers.get('height')).toEqual(field.layers.get('height'));
});
