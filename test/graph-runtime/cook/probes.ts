// Small node types that show what the runtime does, apart from any real node.
import { readFileSync } from 'node:fs';
import { layerOf } from '../../../graph-runtime/data/field.ts';
import { createGeometry } from '../../../graph-runtime/data/geometry.ts';
import { centredLattice, sampleCount, xAt, zAt } from '../../../graph-runtime/data/lattice.ts';
import { defineNode } from '../../../graph-runtime/node/defineNode.ts';
import { param } from '../../../graph-runtime/node/param.ts';
import { port } from '../../../graph-runtime/node/port.ts';
import { blockStage, stage, writeStage } from '../../../graph-runtime/node/stage.ts';

const number = (value) => param.float({ default: value, help: 'A number.' });
const probe = (type, definition) =>
  defineNode({ type, summary: 'A probe.', inputs: {}, outputs: { out: port.any() }, params: {}, ...definition });
const pointAt = (x, count = 1) => ({ out: createGeometry({ positions: new Float32Array(3 * count).fill(x) }) });

function overBlock({ lattice, window }, valueAt) {
  return Float32Array.from({ length: sampleCount(window) }, (_, index) =>
    valueAt(
      xAt(lattice, window.column + (index % window.columns)),
      zAt(lattice, window.row + Math.floor(index / window.columns)),
      index,
    ),
  );
}

const slant = blockStage('probe.slant', (block, _inputs, { tilt }) => ({
  height: overBlock(block, (x, z) => tilt * x + z),
}));
const toPieces = stage('probe.toPieces', (_inputs, { places }) => ({
  pieces: {
    stride: 2,
    records: Float64Array.from(places.flat()),
    bounds: Float64Array.from(places.flatMap(([x, z]) => [x - 3, 0, z - 3, x + 3, 0, z + 3])),
  },
}));
const raise = blockStage('probe.raise', (block, { in: ground, bumps: { records } }) => ({
  height: overBlock(block, (x, z, index) => {
    let height = layerOf(ground, 'height')[index];
    for (let at = 0; at < records.length; at += 2)
      height += Math.max(0, 3 - Math.hypot(x - records[at], z - records[at + 1]));
    return height;
  }),
}));
const writeText = writeStage('probe.writeText', async ({ geometry }, { file, fail }, context) => {
  await context.writeFile(file, `${geometry.positions[0]}`);
  if (fail) throw new Error('It broke after writing.');
});

export const probes = [
  probe('value', { params: { x: number(0), count: number(1) }, cook: (_inputs, { x, count }) => pointAt(x, count) }),
  probe('add', {
    inputs: { in: port.geometry() },
    params: { x: number(1) },
    cook({ in: { positions } }, { x }, context) {
      if (x === 13) throw new Error('Unlucky.');
      if (x < 0) context.warn('It goes down.');
      return pointAt(positions[0] + (x === 99 ? Number.NaN : x), positions.length / 3);
    },
  }),
  probe('floor', {
    inputs: { in: port.geometry() },
    cutoff: true,
    cook: ({ in: { positions } }) => pointAt(Math.floor(positions[0])),
  }),
  probe('readNumber', {
    params: { file: param.inputFile({ extensions: ['.txt'], help: 'A file.' }) },
    cook: (_inputs, { file }) => pointAt(Number(readFileSync(file.path, 'utf8'))),
  }),
  probe('writeNumber', {
    inputs: { in: port.geometry() },
    params: { file: param.outputFile({ extensions: ['.txt'], help: 'A file.' }), fail: number(0) },
    stages: [writeText],
    plan: (inputs) => ({ out: inputs.in }),
    write: (inputs, params, writer) => writer.write(writeText, { geometry: inputs.in }, params),
  }),
  probe('slant', {
    params: { tilt: number(1), side: number(65), spacing: number(1) },
    stages: [slant],
    plan(_inputs, { tilt, side, spacing }, plan) {
      const like = { kind: 'heightField', lattice: centredLattice(side, side, [spacing, spacing]) };
      return { out: plan.blocks(slant, { like, writes: ['height'], inputs: {}, args: { tilt } }) };
    },
  }),
  probe('spread', {
    inputs: { in: port.heightField(), mask: port.mask() },
    params: { reach: number(2), layer: param.layer({ default: 'height', help: 'A layer.' }) },
    field: {
      reads: () => ['height'],
      writes: ({ layer }) => [layer],
      margin: ({ reach }) => reach,
      cook(_block, input, { reach, layer }) {
        const heights = layerOf(input, 'height');
        const diagonal = reach * (input.window.columns + 1);
        return {
          [layer]: heights.map((_, index) => (heights[index - diagonal] ?? 0) + 2 * (heights[index + diagonal] ?? 0)),
        };
      },
    },
  }),
  probe('bumps', {
    inputs: { in: port.heightField() },
    params: { places: param.rows({ default: [], components: ['x', 'z'], help: 'Places.' }) },
    stages: [toPieces, raise],
    plan({ in: field }, params, plan) {
      const bumps = { pieces: plan.once(toPieces, {}, params).get('pieces') };
      return {
        out: plan.blocks(raise, { like: field, writes: ['height'], inputs: { in: { field }, bumps }, args: null }),
      };
    },
  }),
  probe('heightAt', {
    inputs: { ground: port.heightField() },
    params: { x: number(0), z: number(0) },
    cook: ({ ground }, { x, z }) => ground.withSamplers((samplerOf) => pointAt(samplerOf('height')(x, 0, z))),
  }),
  probe('windowSum', {
    inputs: { ground: port.heightField() },
    params: { column: number(0), row: number(0), side: number(1), rowsAtOnce: number(1000) },
    async cook({ ground }, { column, row, side, rowsAtOnce }) {
      let sum = 0;
      const rows = Math.min(side, rowsAtOnce);
      for (let top = row; top < row + side; top += rows) {
        const samples = await ground.read({ column, row: top, slice: 0, columns: side, rows, slices: 1 });
        for (const [index, height] of layerOf(samples, 'height').entries()) sum += height * Math.sin(index + top);
      }
      return pointAt(sum);
    },
  }),
  probe('total', {
    inputs: { ground: port.heightField() },
    async cook({ ground }) {
      let total = 0;
      for await (const samples of ground.stream(ground.blockWindows()))
        total += layerOf(samples, 'height').reduce((sum, value) => sum + Math.abs(value), 0);
      return pointAt(total);
    },
  }),
  probe('spin', {
    params: { seconds: number(60), polite: number(0), die: number(0) },
    cook(_inputs, { seconds, polite, die }, context) {
      if (die) process.exit(3);
      for (const end = Date.now() + seconds * 1000; Date.now() < end; ) if (polite) context.checkCancelled();
      return pointAt(seconds);
    },
  }),
];
