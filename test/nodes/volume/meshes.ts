// Judges of a triangle mesh, and small volumes to test with.
import { samplesOn } from '../../support/cook.ts';

/** How many directed edges are not met exactly once each way: 0 for a closed, manifold, consistently wound mesh. */
export function faultyEdges({ corners, positions }) {
  const count = positions.length / 3;
  const uses = new Map();
  for (let corner = 0; corner < corners.length; corner++) {
    const key = corners[corner] * count + corners[corner % 3 === 2 ? corner - 2 : corner + 1];
    uses.set(key, (uses.get(key) ?? 0) + 1);
  }
  return [...uses].filter(
    ([key, used]) => used !== 1 || uses.get((key % count) * count + Math.floor(key / count)) !== 1,
  ).length;
}

/** Positive when the triangles face outwards. */
export function enclosedVolume({ corners, positions: p }) {
  let sum = 0;
  for (let corner = 0; corner < corners.length; corner += 3) {
    const [a, b, c] = [3 * corners[corner], 3 * corners[corner + 1], 3 * corners[corner + 2]];
    sum += p[a] * (p[b + 1] * p[c + 2] - p[b + 2] * p[c + 1]);
    sum += p[a + 1] * (p[b + 2] * p[c] - p[b] * p[c + 2]);
    sum += p[a + 2] * (p[b] * p[c + 1] - p[b + 1] * p[c]);
  }
  return sum / 6;
}

export const pointsIn = ({ positions }) =>
  Array.from({ length: positions.length / 3 }, (_, point) => [...positions.subarray(3 * point, 3 * point + 3)]);

/** A volume of spacing 1 whose first sample is at the origin. `density` is a function of (x, y, z). */
export function volumeOf([columns, slices, rows], density) {
  const lattice = { originX: 0, originY: 0, originZ: 0, spacingX: 1, spacingY: 1, spacingZ: 1, columns, rows, slices };
  return samplesOn(lattice, { density: (x, z, y) => density(x, y, z) });
}

/** Nodes in a row, each fed by the one before. Each is given as [type, params, other inputs]. */
export function chain(...steps) {
  return Object.fromEntries(
    steps.map(([type, params, inputs], index) => [
      `step${index}`,
      { type, params, inputs: { ...(index > 0 && { in: `step${index - 1}` }), ...inputs } },
    ]),
  );
}
