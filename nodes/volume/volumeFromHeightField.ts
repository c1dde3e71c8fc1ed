import { rangeOf } from '../../algorithms/attribute/range.ts';
import { DENSITY, layerOf, type Samples } from '../../graph-runtime/data/field.ts';
import type { Block, FieldReader } from '../../graph-runtime/data/fieldAccess.ts';
import { boundsOf, type Geometry } from '../../graph-runtime/data/geometry.ts';
import {
  cutWindow,
  sampleCount,
  windowBounds,
  windowCovering,
  xAt,
  yAt,
  zAt,
} from '../../graph-runtime/data/lattice.ts';
import { sampleBilinear } from '../../graph-runtime/data/sampling.ts';
import { hypot } from '../../graph-runtime/maths/elementary.ts';
import { clamp } from '../../graph-runtime/maths/interpolate.ts';
import type { Bounds, Vector2 } from '../../graph-runtime/maths/vector.ts';
import { grown } from '../../graph-runtime/maths/vector.ts';
import { defineNode } from '../../graph-runtime/node/defineNode.ts';
import { param } from '../../graph-runtime/node/param.ts';
import { port } from '../../graph-runtime/node/port.ts';
import { blockStage, stage } from '../../graph-runtime/node/stage.ts';
import { bandOf, bandParam } from './booleans.ts';
import { withGround } from './layers.ts';
import { latticeAround } from './volume.ts';

const ROWS_AT_ONCE = 256;

interface Filling {
  readonly band: number;
  /** How far to each side the slope is measured, in metres. */
  readonly step: number;
  /** The walls and base of a closed block. */
  readonly box: Bounds | null;
}

const measure = stage('volumeFromHeightField.range', async ({ field }: { field: FieldReader }, region: Bounds) => {
  const strips = cutWindow(windowCovering(field.lattice, region), 'row', ROWS_AT_ONCE);
  let range: Vector2 = [Infinity, -Infinity];
  for await (const samples of field.stream(strips)) range = rangeOf(layerOf(samples, 'height'), undefined, range);
  return { range };
});

const enclose = stage('volumeFromHeightField.enclose', ({ around }: { around: Geometry }, margin: number) => {
  if (around.positions.length === 0) throw new Error('There are no points on `around`.');
  // Whole metres, so that a small move of a point leaves the samples where they are.
  const { min, max } = grown(boundsOf(around.positions), margin);
  const [[west, , north], [east, , south]] = [min.map(Math.floor), max.map(Math.ceil)];
  const centre: Vector2 = [(west + east) / 2, (north + south) / 2];
  const size: Vector2 = [east - west, south - north];
  return { region: { centre, size } };
});

/** For each column of a block: its height, the cosine of its slope, and how far it lies outside the walls. */
function columnsOf({ lattice, window }: Block, ground: Samples, { step, box }: Filling) {
  const values = layerOf(ground, 'height');
  const heightAt = (x: number, z: number): number => sampleBilinear(values, ground.lattice, ground.window, x, z);
  const [heights, cosines, walls] = [0, 1, 2].map(() => new Float64Array(window.columns * window.rows));
  for (let index = 0; index < heights.length; index++) {
    const x = xAt(lattice, window.column + (index % window.columns));
    const z = zAt(lattice, window.row + Math.floor(index / window.columns));
    const [east, south] = [
      heightAt(x + step, z) - heightAt(x - step, z),
      heightAt(x, z + step) - heightAt(x, z - step),
    ];
    heights[index] = heightAt(x, z);
    cosines[index] = (2 * step) / hypot(east, south, 2 * step);
    walls[index] = box ? Math.max(box.min[0] - x, x - box.max[0], box.min[2] - z, z - box.max[2]) : -Infinity;
  }
  return { heights, cosines, walls };
}

const fill = blockStage(
  'volumeFromHeightField.fill',
  (block, { ground }: { ground: Samples }, how: Filling, context) => {
    const { lattice, window } = block;
    const { band, box } = how;
    const { heights, cosines, walls } = columnsOf(block, ground, how);
    const { min, max } = windowBounds(lattice, window);
    if (heights.every((height, at) => (min[1] - height) * cosines[at] >= band)) return { [DENSITY]: band };
    if (!box && heights.every((height, at) => (height - max[1]) * cosines[at] >= band)) return { [DENSITY]: -band };
    const density = context.scratch(sampleCount(window));
    for (let slice = 0, index = 0; slice < window.slices; slice++) {
      const y = yAt(lattice, window.slice + slice);
      const base = box ? box.min[1] - y : -Infinity;
      for (let at = 0; at < heights.length; at++) {
        density[index++] = clamp(Math.max((y - heights[at]) * cosines[at], walls[at], base), -band, band);
      }
    }
    return { [DENSITY]: density };
  },
);

function regionOf(whole: Bounds, centre: Vector2, size: Vector2 | null): Bounds {
  if (!size) return whole;
  const [west, north] = [0, 1].map((axis) => Math.max(centre[axis] - size[axis] / 2, whole.min[2 * axis]));
  const [east, south] = [0, 1].map((axis) => Math.min(centre[axis] + size[axis] / 2, whole.max[2 * axis]));
  if (west < east && north < south) return { min: [west, 0, north], max: [east, 0, south] };
  throw new Error('The region lies outside the height field. Move `centre`, or unset `size`.');
}

export const volumeFromHeightField = defineNode({
  type: 'volumeFromHeightField',
  summary: 'Turns a height field, or a part of it, into rock that can be dug.',
  help: 'The density is also kept as the layer `ground`, from which `marchingCubes` takes `depth`.',
  keywords: ['convert', 'terrain', 'voxelise', 'cave', 'overhang', 'sdf'],
  inputs: {
    in: port.heightField(),
    around: port.geometry({
      optional: true,
      help: 'What the region must hold, such as the curves of a cave, in place of `size` and `centre`.',
    }),
  },
  outputs: { out: port.volume() },
  params: {
    size: param.optional(
      param.vector2({
        default: [256, 256],
        components: ['x', 'z'],
        above: 0,
        soft: [10, 1000],
        unit: 'metres',
        help: 'The region to turn into rock. Unset, it is the whole field.',
      }),
    ),
    centre: param.vector2({
      default: [0, 0],
      components: ['x', 'z'],
      soft: [-2000, 2000],
      unit: 'metres',
      help: 'The middle of the region, when it has a size.',
    }),
    margin: param.length({ default: 20, above: 0, soft: [5, 100], help: 'How far the region reaches past `around`.' }),
    spacing: param.optional(
      param.length({ default: 1, above: 0, soft: [0.25, 8], help: 'Between samples. Unset, it is the field’s.' }),
    ),
    depth: param.length({
      default: 30,
      above: 0,
      soft: [5, 300],
      section: 'Above and below',
      help: 'Of rock under the region’s lowest ground.',
    }),
    headroom: param.length({
      default: 10,
      above: 0,
      soft: [1, 100],
      section: 'Above and below',
      help: 'Of air over its highest, to build in.',
    }),
    closed: param.toggle({
      default: false,
      section: 'Above and below',
      help: 'Gives the rock walls and a base, so that its mesh is a solid.',
    }),
    band: bandParam,
  },
  handles: [{ kind: 'position', position: 'centre' }],
  stages: [enclose, measure, fill],
  async plan({ in: input, around }, { margin, depth, headroom, closed, ...params }, plan) {
    const field = input.select(['height']);
    const cell = Math.min(field.lattice.spacingX, field.lattice.spacingZ);
    const spacing = params.spacing ?? cell;
    const { centre, size } = around ? await plan.once(enclose, { around }, margin).get('region').peek() : params;
    const { min, max } = regionOf(windowBounds(field.lattice), centre, size);
    const [low, high] = await plan.once(measure, { field }, { min, max }).get('range').peek();
    const box: Bounds = { min: [min[0], low - depth, min[2]], max: [max[0], high + headroom, max[2]] };
    const lattice = latticeAround(grown(box, closed ? 2 * spacing : 0), spacing);
    const step = 2 * Math.max(spacing, cell);
    const inputs = { ground: { field, from: (block: Bounds) => grown(block, step) } };
    const args = { band: bandOf(params.band, lattice), step, box: closed ? box : null };
    return {
      out: withGround(plan.blocks(fill, { like: { kind: 'volume', lattice }, writes: [DENSITY], inputs, args })),
    };
  },
});
