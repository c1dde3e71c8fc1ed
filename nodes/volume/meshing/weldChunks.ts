/** Joins the meshes of a volume's chunks into one, in which the points on their sides are shared. */
import { type Attribute, componentsOf } from '../../../graph-runtime/data/attribute.ts';
import type { Geometry } from '../../../graph-runtime/data/geometry.ts';
import { checkLimit, limits } from '../../../graph-runtime/limits.ts';
import { type MeshChunk, triangleMesh } from './meshChunk.ts';

/** Each chunk's points by their new numbers, and those among them that an earlier chunk already has. */
interface Renumbering {
  readonly numbers: Uint32Array;
  readonly repeats: readonly number[];
}

function renumber(chunks: readonly MeshChunk[]): { renumberings: Renumbering[]; count: number } {
  const onEdge = new Map<number, number>();
  let count = 0;
  const renumberings = chunks.map(({ geometry, seams }) => {
    const numbers = new Uint32Array(geometry.positions.length / 3);
    const repeats: number[] = [];
    let point = 0;
    for (let seam = 0; seam < seams.length; seam += 2) {
      while (point < seams[seam]) numbers[point++] = count++;
      const earlier = onEdge.get(seams[seam + 1]);
      if (earlier === undefined) onEdge.set(seams[seam + 1], count);
      else repeats.push(point);
      numbers[point++] = earlier ?? count++;
    }
    while (point < numbers.length) numbers[point++] = count++;
    return { numbers, repeats };
  });
  return { renumberings, count };
}

/** The arrays end to end, less the elements that are `left out` of each, which come in ascending order. */
function joinValues(
  arrays: readonly Attribute['values'][],
  size: number,
  count: number,
  leftOut: readonly (readonly number[])[],
) {
  const joined = new Float32Array(count * size);
  let end = 0;
  for (const [chunk, values] of arrays.entries()) {
    let start = 0;
    for (const element of [...(leftOut[chunk] ?? []), values.length / size]) {
      if (element * size > start) joined.set(values.subarray(start, element * size), end);
      end += element * size - start;
      start = (element + 1) * size;
    }
  }
  return joined;
}

/** A function of its own, so that it is compiled as a hot loop and not with its caller, which runs once. */
function renumberCorners(corners: Uint32Array, numbers: Uint32Array, target: Uint32Array): void {
  for (let corner = 0; corner < corners.length; corner++) target[corner] = numbers[corners[corner]];
}

export function weldChunks(chunks: readonly MeshChunk[]): Geometry {
  const meshes = chunks.map(({ geometry }) => geometry);
  const unwelded = meshes.reduce((sum, { positions }) => sum + positions.length / 3, 0);
  checkLimit(unwelded, limits.points, 'points', 'Raise the volume’s spacing, or `coarsen`.');
  const { renumberings, count } = renumber(chunks);
  const corners = new Uint32Array(meshes.reduce((sum, mesh) => sum + mesh.corners.length, 0));
  let end = 0;
  for (const [chunk, { numbers }] of renumberings.entries()) {
    const own = meshes[chunk].corners;
    renumberCorners(own, numbers, corners.subarray(end));
    end += own.length;
  }
  const repeats = renumberings.map((renumbering) => renumbering.repeats);
  const joinAttributes = (domain: 'point' | 'corner', total: number, leftOut: typeof repeats) =>
    new Map(
      [...meshes[0].attributes[domain]].map(([name, { type }]) => {
        const arrays = meshes.map((mesh) => (mesh.attributes[domain].get(name) as Attribute).values);
        return [name, { type, values: joinValues(arrays, componentsOf(type), total, leftOut) } as Attribute];
      }),
    );
  const positions = meshes.map((mesh) => mesh.positions);
  const welded = triangleMesh(joinValues(positions, 3, count, repeats), corners);
  const [point, corner] = [joinAttributes('point', count, repeats), joinAttributes('corner', corners.length, [])];
  return { ...welded, attributes: { ...welded.attributes, point, corner } };
}
