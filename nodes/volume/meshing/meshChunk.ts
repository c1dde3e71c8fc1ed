/** The mesh of one chunk of a volume, complete in itself, and what is needed to weld it to its neighbours. */
import type { Attribute } from '../../../graph-runtime/data/attribute.ts';
import { createGeometry, FACE, type Geometry } from '../../../graph-runtime/data/geometry.ts';
import { type Lattice, type Window, wholeWindow } from '../../../graph-runtime/data/lattice.ts';
import { type Parts, partsOf } from '../../../graph-runtime/data/parts.ts';
import { indexIn } from '../../../graph-runtime/data/sampling.ts';
import { DENSITY, GROUND } from '../layers.ts';
import { type Blocks, cellsOf, type Marched, march } from './march.ts';

export interface MeshSettings {
  readonly level: number;
  readonly blocky: boolean;
  readonly flat: boolean;
}

export interface MeshChunk {
  readonly geometry: Geometry;
  /** For each point on a side of the chunk: its number, then a number for its edge that is the same in every chunk. */
  readonly seams: Float64Array;
}

export function triangleMesh(positions: Float32Array, corners: Uint32Array): Geometry {
  const offsets = new Uint32Array(corners.length / 3 + 1);
  for (let triangle = 0; triangle < offsets.length; triangle++) offsets[triangle] = 3 * triangle;
  return createGeometry({ positions, corners, offsets, shapes: new Uint8Array(offsets.length - 1).fill(FACE) });
}

function seamsOf({ edges }: Marched, cells: Window, lattice: Lattice): Float64Array {
  const whole = wholeWindow(lattice);
  const seams: number[] = [];
  for (let point = 0; point < edges.length; point++) {
    const axis = edges[point] >> 24;
    const slice = (edges[point] >> 16) & 255;
    const row = (edges[point] >> 8) & 255;
    const column = edges[point] & 255;
    const onSide =
      (axis !== 0 && (column === 0 || column === cells.columns)) ||
      (axis !== 1 && (row === 0 || row === cells.rows)) ||
      (axis !== 2 && (slice === 0 || slice === cells.slices));
    if (onSide)
      seams.push(point, 3 * indexIn(whole, cells.column + column, cells.row + row, cells.slice + slice) + axis);
  }
  return new Float64Array(seams);
}

function atVertices({ windows, values }: Blocks, { edges, shares }: Marched, cells: Window): Float32Array {
  let part = 0;
  const holds = (window: Window, column: number, row: number, slice: number): boolean =>
    (column - window.column) >>> 0 < window.columns &&
    (row - window.row) >>> 0 < window.rows &&
    (slice - window.slice) >>> 0 < window.slices;
  const sample = (column: number, row: number, slice: number): number => {
    while (!holds(windows[part], column, row, slice)) part = (part + 1) % windows.length;
    const held = values[part];
    return typeof held === 'number' ? held : held[indexIn(windows[part], column, row, slice)];
  };
  // Nearly every edge lies in the block that the chunk begins in.
  const home = windows.findIndex((window) => holds(window, cells.column, cells.row, cells.slice));
  const [own, { columns, rows, slices }] = [values[home], windows[home]];
  const [west, north, low] = [
    cells.column - windows[home].column,
    cells.row - windows[home].row,
    cells.slice - windows[home].slice,
  ];
  const result = new Float32Array(edges.length);
  for (let point = 0; point < edges.length; point++) {
    const axis = edges[point] >> 24;
    const up = (edges[point] >> 16) & 255;
    const down = (edges[point] >> 8) & 255;
    const across = edges[point] & 255;
    if (typeof own !== 'number' && west + across + 1 < columns && north + down + 1 < rows && low + up + 1 < slices) {
      const index = ((low + up) * rows + north + down) * columns + west + across;
      const next = index + (axis === 0 ? 1 : axis === 1 ? columns : columns * rows);
      result[point] = own[index] + (own[next] - own[index]) * shares[point];
      continue;
    }
    const [column, row, slice] = [cells.column + across, cells.row + down, cells.slice + up];
    const from = sample(column, row, slice);
    const to = sample(axis === 0 ? column + 1 : column, axis === 1 ? row + 1 : row, axis === 2 ? slice + 1 : slice);
    result[point] = from + (to - from) * shares[point];
  }
  return result;
}

/** Each triangle's own normal, at its three corners. */
function flatNormals({ positions, normals, corners }: Marched): Float32Array {
  const result = new Float32Array(3 * corners.length);
  for (let corner = 0; corner < corners.length; corner += 3) {
    const [a, b, c] = [3 * corners[corner], 3 * corners[corner + 1], 3 * corners[corner + 2]];
    const across = (i: number, j: number): number =>
      (positions[b + i] - positions[a + i]) * (positions[c + j] - positions[a + j]) -
      (positions[b + j] - positions[a + j]) * (positions[c + i] - positions[a + i]);
    const normal = [across(1, 2), across(2, 0), across(0, 1)];
    const length = Math.sqrt(normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2]);
    for (let item = 0; item < 9; item++) {
      result[3 * corner + item] = length > 0 ? normal[item % 3] / length : normals[a + (item % 3)];
    }
  }
  return result;
}

export function meshChunk(volume: Parts, window: Window, { level, blocky, flat }: MeshSettings): MeshChunk {
  const { lattice } = volume;
  const blocksOf = (layer: string): Blocks => ({
    lattice,
    windows: volume.blockWindows,
    values: partsOf(volume, layer),
  });
  const cells = cellsOf(lattice, window);
  const marched = march(blocksOf(DENSITY), cells, level, blocky);
  const [point, corner] = [new Map<string, Attribute>(), new Map<string, Attribute>()];
  (flat ? corner : point).set('N', { type: 'vector3', values: flat ? flatNormals(marched) : marched.normals });
  for (const layer of volume.layers.keys()) {
    if ([DENSITY, 'P', 'N'].includes(layer)) continue;
    const values = atVertices(blocksOf(layer), marched, cells);
    if (layer === GROUND) for (let at = 0; at < values.length; at++) values[at] = level - values[at];
    point.set(layer === GROUND ? 'depth' : layer, { type: 'float', values });
  }
  const mesh = triangleMesh(marched.positions, marched.corners);
  return {
    geometry: { ...mesh, attributes: { ...mesh.attributes, point, corner } },
    seams: seamsOf(marched, cells, lattice),
  };
}
