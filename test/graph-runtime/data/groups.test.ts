import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stringAttribute } from '../../../graph-runtime/data/attribute.ts';
import { fromPrimitives, OPEN_CURVE, withAttribute, withGroup } from '../../../graph-runtime/data/geometry.ts';
import { groupMembers, selectGroup } from '../../../graph-runtime/data/groups.ts';
import { memberIndices } from '../../../graph-runtime/data/subset.ts';

let path = fromPrimitives([0, -1, 0, 1, 0, 0, 2, 1, 0, 3, -2, 0, 4, 0, 0], [[0, 1, 2, 3, 4]], OPEN_CURVE);
path = withGroup(path, 'point', 'ends', Uint8Array.of(1, 0, 0, 0, 1));
path = withAttribute(path, 'point', 'slope', { type: 'float', values: Float32Array.of(0.1, 15, 20, 30, 5) });
path = withAttribute(path, 'point', 'name', stringAttribute(['rock', 'big rock', 'tree', 'rock', '']));

test.each([
  ['ends', [0, 4]],
  ['en*', [0, 4]],
  ['!ends', [1, 2, 3]],
  ['^ends', [1, 2, 3]],
  ['* ^1', [0, 2, 3, 4]],
  ['0-99999999999:2 ^1-2', [0, 4]],
  ['1,3', [1, 3]],
  ['@slope>15', [2, 3]],
  ['@slope >= 15 ^3', [1, 2]],
  ['@slope=0.1,5', [0, 4]],
  ['@P.y<0', [0, 3]],
  ['@P.y<0 ^!ends', [0]],
  ['@ptnum!=2', [0, 1, 3, 4]],
  ['@name=rock', [0, 3]],
  ['@name="big rock"', [1]],
  ['@name=*rock', [0, 1, 3]],
])('%s', (pattern, points) => {
  expect([...memberIndices(selectGroup(path, 'point', pattern))]).toEqual(points);
});

test('nothing, or a star, is everything', () => {
  expect([selectGroup(path, 'point', ' '), selectGroup(path, 'point', '*')]).toEqual([undefined, undefined]);
});

test.each([
  ['point', 'end', 'Did you mean "ends"?'],
  ['point', '@slop>1', 'Did you mean "slope"?'],
  ['point', '__proto__', 'no point group'],
  ['point', '@P>1', 'name a component'],
  ['point', '@slope>steep', 'with a number'],
  ['point', '0-4:0', '1 or more'],
  ['primitive', 'ends', 'is a point group'],
])('%s pattern %s is refused', (domain, pattern, message) => {
  expect(() => selectGroup(path, domain, pattern)).toThrow(message);
});

test('any text gives a selection or a plain error', () => {
  const piece = fc.constantFrom(...' !^@*-:,.<>="012xP\n', 'ends', 'slope', 'name', '@slope', '@name=');
  const survives = fc.property(fc.array(piece), (pieces) => {
    let members: Uint8Array;
    try {
      members = groupMembers(path, 'point', pieces.join(''));
    } catch (error) {
      return error.constructor === Error;
    }
    return members.length === 5 && members.every((member) => member <= 1);
  });
  fc.assert(survives, { seed: 1, numRuns: 3000 });
});
