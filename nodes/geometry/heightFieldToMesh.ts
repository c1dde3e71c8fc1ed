import { type Attribute, stringAttribute } from '../../graph-runtime/data/attribute.ts';
import { COLOUR_LAYERS, layerOf, type Samples } from '../../graph-runtime/data/field.ts';
import { createGeometry, type Geometry, withAttribute } from '../../graph-runtime/data/geometry.ts';
import { sampleCount, wholeWindow, xAt, zAt } from '../../graph-runtime/data/lattice.ts';
import { mergeGeometry } from '../../graph-runtime/data/mergeGeometry.ts';
import { normaliseAll } from '../../graph-runtime/data/normals.ts';
import { pickGeometry } from '../../graph-runtime/data/subset.ts';
import { checkLimit, limits } from '../../graph-runtime/limits.ts';
import { defineNode } from '../../graph-runtime/node/defineNode.ts';
import { param } from '../../graph-runtime/node/param.ts';
import type { Field, Lazy, Planner } from '../../graph-runtime/node/plan.ts';
import { port } from '../../graph-runtime/node/port.ts';
import { type FieldReader, stage } from '../../graph-runtime/node/stage.ts';
import { pickNames } from '../attribute/namePattern.ts';
import { placeField, placementStages } from '../terrain/placement.ts';
import { withSpacing } from '../terrain/resampleField.ts';
import { gridFaces, gridUvs } from './shapes.ts';

function layerAttributes({ layers }: Samples): Map<string, Attribute> {
  const attributes = new Map<string, Attribute>();
  const channels = COLOUR_LAYERS.flatMap((name) => layers.get(name) ?? []);
  for (const [name, values] of layers) {
    const isColour = channels.length === 3 && COLOUR_LAYERS.some((colour) => colour === name);
    if (name !== 'height' && name !== 'P' && !isColour) attributes.set(name, { type: 'float', values: values.slice() });
  }
  if (channels.length < 3) return attributes;
  const colours = new Float32Array(channels[0].length * 3).map(
    (_, index) => channels[index % 3][Math.floor(index / 3)],
  );
  return attributes.set('Cd', { type: 'vector3', values: colours });
}

/** A point for each sample of a whole field, row by row, with `N`, `uv` and the layers as attributes. No faces yet. */
export function samplesAsPoints(samples: Samples): Geometry {
  const { lattice } = samples;
  const { columns, rows } = lattice;
  const heights = layerOf(samples, 'height');
  const positions = new Float32Array(heights.length * 3);
  const normals = new Float32Array(heights.length * 3);
  for (let row = 0, point = 0; row < rows; row++) {
    const [north, south] = [row > 0 ? 1 : 0, row < rows - 1 ? 1 : 0];
    for (let column = 0; column < columns; column++, point++) {
      const [west, east] = [column > 0 ? 1 : 0, column < columns - 1 ? 1 : 0];
      positions[point * 3] = xAt(lattice, column);
      positions[point * 3 + 1] = heights[point];
      positions[point * 3 + 2] = zAt(lattice, row);
      normals[point * 3] = (heights[point - west] - heights[point + east]) / ((west + east || 1) * lattice.spacingX);
      normals[point * 3 + 1] = 1;
      const fall = heights[point - north * columns] - heights[point + south * columns];
      normals[point * 3 + 2] = fall / ((north + south || 1) * lattice.spacingZ);
    }
  }
  const point = layerAttributes(samples)
    .set('N', { type: 'vector3', values: normaliseAll(normals) })
    .set('uv', { type: 'vector2', values: gridUvs(columns, rows) });
  const bare = createGeometry({ positions });
  return { ...bare, attributes: { ...bare.attributes, point } };
}

const buildMesh = stage(
  'heightFieldToMesh.build',
  async ({ field }: { field: FieldReader }, faces: 'triangles' | 'quads') => {
    const { lattice } = field;
    const points = samplesAsPoints(await field.read(wholeWindow(lattice)));
    return { out: { ...points, ...gridFaces(lattice.columns, lattice.rows, faces) } as Geometry };
  },
);

interface Simplification {
  readonly maxError: number;
  readonly levels: number;
  /** What several levels are named after. */
  readonly name: string;
}

export const simplifiedMesh = stage(
  'heightFieldToMesh.simplify',
  async ({ field }: { field: FieldReader }, { maxError, levels, name }: Simplification, context) => {
    const { simplifyTerrain } = await import('./simplifyTerrain.ts');
    const whole = await field.read(wholeWindow(field.lattice));
    const found = simplifyTerrain(whole, maxError, levels, () => context.checkCancelled());
    const points = samplesAsPoints(whole);
    const meshes = found.map(({ samples, faces }, level) => {
      const mesh = {
        ...pickGeometry(points, { points: samples, corners: [], primitives: [], offsets: [0] }),
        ...faces,
      };
      const names = {
        ...stringAttribute([`${name}_LOD${level}`]),
        values: new Int32Array(faces.shapes.length).fill(1),
      };
      return levels > 1 ? withAttribute(mesh, 'primitive', 'name', names) : mesh;
    });
    context.inform('triangles', found.map(({ faces }) => faces.shapes.length).join(', '));
    context.inform('height error', `${found.map(({ error }) => Number(error.toPrecision(3))).join(', ')} m`);
    return { out: mergeGeometry(meshes) };
  },
);

export function planSimplifiedMesh(plan: Planner, field: Field, simplification: Simplification): Lazy<Geometry> {
  const { columns, rows } = field.lattice;
  if (columns < 2 || rows < 2) throw new Error('A mesh needs a field of at least 2 by 2 samples.');
  checkLimit(columns * rows, limits.points / 2, 'samples at once', 'Resample or crop the field, or use `forEachTile`.');
  return plan.once(simplifiedMesh, { field }, simplification).get('out');
}

export const heightFieldToMesh = defineNode({
  type: 'heightFieldToMesh',
  summary: 'Turns a height field into a mesh, with normals, UVs and its layers as point attributes.',
  help: 'The layers `red`, `green` and `blue` become `Cd`. UVs run from (0, 0) in the south-west to (1, 1).',
  keywords: ['convert', 'polygons', 'terrain mesh', 'simplify', 'decimate', 'lod'],
  inputs: { in: port.heightField() },
  outputs: { out: port.geometry() },
  params: {
    spacing: param.optional(
      param.spacing({ default: 8, soft: [0.5, 100], help: 'The distance between points. Unset gives one per sample.' }),
    ),
    faces: param.choice({
      default: 'triangles',
      options: ['triangles', 'quads', 'simplified'],
      help: 'What each cell becomes. `simplified` spends triangles only where the ground needs them.',
    }),
    maxError: param.length({
      default: 0.5,
      above: 0,
      soft: [0.01, 10],
      showIf: { faces: ['simplified'] },
      help: 'How far above or below any sample the mesh may be.',
    }),
    levels: param.int({
      default: 1,
      min: 1,
      max: 8,
      showIf: { faces: ['simplified'] },
      help: 'Levels of detail, named terrain_LOD0, terrain_LOD1 and so on. Each allows twice the error of the one before.',
    }),
    layers: param.layer({
      default: '*',
      several: true,
      help: 'The layers to keep as attributes, separated by spaces. `*` means all.',
    }),
  },
  stages: [buildMesh, simplifiedMesh, ...placementStages],
  plan({ in: input }, { spacing, faces, layers, maxError, levels }, plan) {
    const kept = pickNames(layers, input.layers, (message) => plan.warn(message));
    const chosen = input.select([...new Set(['height', ...kept])]);
    const field = spacing ? placeField(plan, chosen, withSpacing(input.lattice, spacing)) : chosen;
    if (faces === 'simplified') return { out: planSimplifiedMesh(plan, field, { maxError, levels, name: 'terrain' }) };
    checkLimit(sampleCount(field.lattice), limits.points / 2, 'points', 'Set a larger spacing, or crop the field.');
    return { out: plan.once(buildMesh, { field }, faces).get('out') };
  },
});
