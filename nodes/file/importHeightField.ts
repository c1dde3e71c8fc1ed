import { isArchive } from '../../formats/importing/archives.ts';
import { isPicked } from '../../formats/importing/mosaic.ts';
import { sidecarsOnMap } from '../../formats/importing/sources.ts';
import { isOnMap } from '../../formats/map/frame.ts';
import { MAP_FILE } from '../../formats/raster/tileMap.ts';
import { COLOUR_LAYERS, layerOf, type Samples } from '../../graph-runtime/data/field.ts';
import { fromSrgb } from '../../graph-runtime/maths/srgb.ts';
import { defineNode } from '../../graph-runtime/node/defineNode.ts';
import type { Field, Planner } from '../../graph-runtime/node/plan.ts';
import { port } from '../../graph-runtime/node/port.ts';
import { blockStage } from '../../graph-runtime/node/stage.ts';
import { eachLayer, layerAs, readIfPresent, VALUE } from '../common/layers.ts';
import { type ImportRequest, importStages, planImport, planLayout } from '../common/planImport.ts';
import { type HeightFieldValues, heightFieldParams, requestOf } from './heightFieldParams.ts';
import { findTerrains } from './world.ts';

/** Linear. The colour of ground that a photograph does not reach. */
const BARE = 0.18;

/** The runtime interpolates an input onto the block's lattice, so there is nothing left to do. */
const layOver = blockStage<{ source: Samples }, null>('importHeightField.layOver', (_block, { source }) =>
  Object.fromEntries(source.layers),
);

/** What was there stays wherever the file has nothing. */
const patch = blockStage<{ source: Samples; under: Samples | undefined }, { isColour: boolean }>(
  'importHeightField.patch',
  (_block, { source, under }, { isColour }) => {
    const [voids, before] = [layerOf(source, 'void'), under && layerOf(under, 'value')];
    const covered = (value: number, at: number): number => {
      if (voids[at] >= 0.5) return before?.[at] ?? BARE;
      return isColour ? fromSrgb(value / (1 - voids[at])) : value;
    };
    return { value: layerOf(source, 'height').map(covered) };
  },
);

const flat = blockStage<object, null>('importHeightField.flat', () => ({ height: 0 }));

/** Unwired, a file with a place on the map joins the world of a terrain that it lies near. */
async function placedRequest(values: HeightFieldValues, plan: Planner): Promise<ImportRequest> {
  const alone = requestOf(values);
  const { georeference } = (await planLayout(alone, plan)).layout;
  if (values.place === 'centred' || !georeference || !isOnMap(georeference)) return alone;
  const { isHeight } = alone.meaning;
  const { frames, fault } = await findTerrains(plan, isHeight);
  const request = requestOf(values, frames);
  const { layout } = await planLayout(request, plan);
  if (layout.joined) {
    plan.dependsOn([layout.georeference, layout.lattice]);
    return request;
  }
  if (fault) throw fault;
  if (frames.length === 0) return alone;
  const apart = `"${values.file.name}" lies far from the graph’s terrain on the map`;
  if (!isHeight) throw new Error(`${apart}. Check its \`system\`, or set \`place\` to centred.`);
  plan.warn(`${apart}, so each is centred on the origin. Set \`place\` to centred if that is meant.`);
  return alone;
}

async function planColour(request: ImportRequest, over: Field | undefined, plan: Planner): Promise<Field> {
  const readChannel = (channel: number) => planImport({ ...request, options: { ...request.options, channel } }, plan);
  const channels = await Promise.all([1, 2, 3].map(readChannel));
  const ground =
    over ?? plan.blocks(flat, { like: channels[0], writes: ['height'], inputs: {}, args: null, uniform: true });
  const colours = eachLayer(COLOUR_LAYERS, (layer) => {
    const source = { field: channels[COLOUR_LAYERS.indexOf(layer)], outside: 'clamp' } as const;
    const inputs = { source, under: readIfPresent(ground, layer) };
    return plan.blocks(patch, { like: ground, writes: VALUE, inputs, args: { isColour: true } });
  });
  return ground.withLayers(colours);
}

export const importHeightField = defineNode({
  type: 'importHeightField',
  summary: 'Reads heights, a mask or a photograph from a file, or from a folder of tiles.',
  help: 'The field has the file’s own samples, in metres. The graph’s first terrain with a place on the map is centred, and other map data lines up with it. Voids are filled, and marked in the layer `void`.',
  keywords: [
    'load',
    'read',
    'file',
    'dem',
    'heightmap',
    'geotiff',
    'srtm',
    'image',
    'mask',
    'gis',
    'lidar',
    'orthophoto',
    'satellite',
    'mosaic',
  ],
  roles: { inHost: 'source' },
  inputs: {
    in: port.heightField({
      optional: true,
      help: 'A field to add the layer to. The file is placed by the map if both have a place on it, else stretched to fit.',
    }),
  },
  outputs: { out: port.heightField() },
  params: heightFieldParams,
  stages: [...importStages, layOver, patch, flat],
  check({ layer, heightRange }) {
    if (layer === '') throw new Error('Name the layer to read into in `layer`.');
    if (heightRange && heightRange[0] === heightRange[1]) throw new Error('The two ends of `heightRange` must differ.');
  },
  reads: ({ file, pattern }) => [
    ...[file, ...sidecarsOnMap(file)].map((path) => ({ path })),
    { path: file, picks: (name) => name === MAP_FILE || isArchive(name) || isPicked(name, pattern) },
  ],
  async plan({ in: over }, values, plan) {
    const { layer, colour, place } = values;
    const onto = over && (place === 'centred' ? over.withGeoreference(undefined) : over);
    const request = onto ? { ...requestOf(values), setting: {}, over: onto } : await placedRequest(values, plan);
    if (colour) return { out: await planColour(request, over, plan) };
    const { isHeight } = request.meaning;
    const read = await planImport(request, plan);
    // A mask that stands alone is its own `height` too, so that it can be seen, and wired to any mask input.
    if (!over) return { out: isHeight ? read : read.select(new Map([['height', 'height']]).set(layer, 'height')) };

    if (isHeight && onto?.georeference && read.georeference) {
      const inputs = { source: { field: read }, under: { field: layerAs(over, 'height') } };
      const patched = plan.blocks(patch, { like: over, writes: VALUE, inputs, args: { isColour: false } });
      return { out: over.withLayers(layerAs(patched, 'value', 'height')) };
    }
    const field = isHeight ? read : read.select(new Map([[layer, 'height']]));
    const inputs = { source: { field, outside: isHeight ? 'clamp' : 'zero' } } as const;
    return {
      out: over.withLayers(plan.blocks(layOver, { like: over, writes: field.layers, inputs, args: null })),
    };
  },
});
