import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  fromBasis,
  fromEuler,
  lookRotation,
  rotateVector,
  rotationBetween,
} from '../../../graph-runtime/maths/quaternion.ts';

const near = (vector) => vector.map((value) => expect.closeTo(value, 9));

test('turns about X, then Y, then Z, counter-clockwise', () => {
  expect(rotateVector(fromEuler([0, 90, 0]), [1, 0, 0])).toEqual(near([0, 0, -1]));
  expect(rotateVector(fromEuler([90, 90, 90]), [0, 1, 0])).toEqual(near([0, 1, 0]));
});

test('a rotation is recovered from its axes', () => {
  const angle = fc.integer({ min: -180, max: 180 });
  const recovered = fc.property(fc.tuple(angle, angle, angle), (angles) => {
    const turn = (vector) => rotateVector(fromEuler(angles), vector);
    const [x, y, z] = [turn([1, 0, 0]), turn([0, 1, 0]), turn([0, 0, 1])];
    expect(rotateVector(fromBasis(x, y, z), [1, 2, 3])).toEqual(near(turn([1, 2, 3])));
    expect(rotateVector(lookRotation(z, y), [1, 2, 3])).toEqual(near(turn([1, 2, 3])));
  });
  fc.assert(recovered, { seed: 1 });
});

test('finds a turn between opposite directions', () => {
  expect(rotateVector(rotationBetween([0, 2, 0], [0, -1, 0]), [0, 1, 0])).toEqual(near([0, -1, 0]));
});
