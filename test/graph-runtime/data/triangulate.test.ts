import fc from 'fast-check';
import { expect, test } from 'vitest';
import { FACE, fromPrimitives, OPEN_CURVE } from '../../../graph-runtime/data/geometry.ts';
import { triangulate } from '../../../graph-runtime/data/triangulate.ts';

const area = (outline) =>
  outline.reduce((sum, [x, y], index) => sum + outline.at(index - 1)[0] * y - outline.at(index - 1)[1] * x, 0) / 2;

test('triangles name corners and their face, and curves give none', () => {
  const positions = [0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0];
  const primitives = [
    [0, 1, 2],
    [3, 2, 1, 0],
  ];
  const triangles = triangulate(fromPrimitives(positions, primitives, [OPEN_CURVE, FACE]));
  expect([...triangles.corners]).toEqual([3, 4, 5, 3, 5, 6]);
  expect([...triangles.primitives]).toEqual([1, 1]);
});

test('the triangles of a concave face cover it once and keep its winding, whichever way it faces', () => {
  const radii = fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 4, maxLength: 12 });
  const covers = fc.property(radii, fc.nat(2), fc.constantFrom(1, -1), (lengths, axis, winding) => {
    const outline = lengths.map((radius, index) => {
      const angle = (winding * 2 * Math.PI * (index + 0.3 * (radius % 3))) / lengths.length;
      return [radius * Math.cos(angle), radius * Math.sin(angle)];
    });
    const positions = outline.flatMap(([x, y]) => [x, y, 7, x, y].slice(axis, axis + 3));
    const { corners } = triangulate(fromPrimitives(positions, [[...outline.keys()]], FACE));
    let total = 0;
    for (let first = 0; first < corners.length; first += 3) {
      const part = winding * area([...corners.subarray(first, first + 3)].map((corner) => outline[corner]));
      expect(part).toBeGreaterThan(-1e-3);
      total += part;
    }
    expect(total).toBeCloseTo(winding * area(outline), 2);
  });
  fc.assert(covers, { seed: 1, numRuns: 300 });
});
