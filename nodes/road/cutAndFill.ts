import { layerOf, type Samples } from '../../graph-runtime/data/field.ts';
import type { FieldReader } from '../../graph-runtime/data/fieldAccess.ts';
import { createGeometry, withAttribute } from '../../graph-runtime/data/geometry.ts';
import { cutWindow, type Lattice, type Window, wholeWindow } from '../../graph-runtime/data/lattice.ts';
import { defineNode } from '../../graph-runtime/node/defineNode.ts';
import { port } from '../../graph-runtime/node/port.ts';
import { blockStage, stage } from '../../graph-runtime/node/stage.ts';

/** Sums run over windows of this side whatever the block size, so that they round alike. */
const SIDE = 256;

const subtract = blockStage<{ after: Samples; before: Samples }, null>('cutAndFill.subtract', (_block, inputs) => {
  const before = layerOf(inputs.before, 'height');
  return { earthwork: layerOf(inputs.after, 'height').map((height, index) => height - before[index]) };
});

const windowsOf = (lattice: Lattice): Window[] =>
  cutWindow(wholeWindow(lattice), 'row', SIDE).flatMap((strip) => cutWindow(strip, 'column', SIDE));

/** A sample on the edge stands for half a cell. */
const shareOf = (index: number, count: number): number => (index === 0 || index === count - 1 ? 0.5 : 1);

const total = stage('cutAndFill.total', async ({ change }: { change: FieldReader }, _args: null, context) => {
  const { columns, rows, spacingX, spacingZ } = change.lattice;
  const volumes = { cut: 0, fill: 0 };
  for await (const samples of change.stream(windowsOf(change.lattice))) {
    const { window } = samples;
    const rises = layerOf(samples, 'earthwork');
    for (let index = 0; index < rises.length; index++) {
      if (rises[index] === 0) continue;
      const [column, row] = [window.column + (index % window.columns), window.row + Math.floor(index / window.columns)];
      const area = spacingX * shareOf(column, columns) * spacingZ * shareOf(row, rows);
      volumes[rises[index] < 0 ? 'cut' : 'fill'] += Math.abs(rises[index]) * area;
    }
  }
  let out = createGeometry({ positions: new Float32Array(3) });
  for (const [name, volume] of Object.entries(volumes)) {
    context.inform(`${name} (m³)`, Math.round(volume));
    out = withAttribute(out, 'point', name, { type: 'float', values: Float32Array.of(volume) });
  }
  return { out };
});

export const cutAndFill = defineNode({
  type: 'cutAndFill',
  summary: 'Measures the cubic metres of earth that were dug out and built up between two states of the ground.',
  help: 'Wire it across a `carve`. It reads the whole field a block at a time, so it works on a world of any size.',
  keywords: ['earthwork', 'volume', 'excavation', 'embankment', 'quantities', 'difference'],
  inputs: {
    in: port.heightField({ help: 'The ground as it is now.' }),
    before: port.heightField({ help: 'The ground as it was.' }),
  },
  outputs: {
    out: port.geometry({ help: 'One point with the volumes as `cut` and `fill`, to export as a table.' }),
    map: port.heightField({ help: 'The ground, with how far it rose in the layer `earthwork`.' }),
  },
  params: {},
  stages: [subtract, total],
  plan({ in: after, before }, _params, plan) {
    const inputs = { after: { field: after, layers: ['height'] }, before: { field: before, layers: ['height'] } };
    const change = plan.blocks(subtract, { like: after, writes: ['earthwork'], inputs, args: null });
    return { out: plan.once(total, { change }, null).get('out'), map: after.withLayers(change) };
  },
});
