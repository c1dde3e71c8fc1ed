/** Small pictures of results, seen from above with north at the top. Plain 2D canvas: no node has a WebGL context. */

import type { Samples } from '../../graph-runtime/data/field.ts';
import { COLOUR_LAYERS } from '../../graph-runtime/data/field.ts';
import { boundsOf, CLOSED_CURVE, FACE, type Geometry } from '../../graph-runtime/data/geometry.ts';
import { rampAt } from '../../graph-runtime/maths/ramp.ts';
import { srgbByte } from '../../graph-runtime/maths/srgb.ts';

/** Twice the size that it is shown at. */
const PICTURE_SIDE = 104;
/** The layers that a picture shows, where a field has them. */
export const PICTURED_LAYERS = ['height', 'density', 'mask', 'water', 'road', ...COLOUR_LAYERS];

const MOST_MARKS = 20_000;
const GROUND = [
  [0, 84, 118, 72],
  [0.5, 158, 156, 108],
  [0.85, 176, 160, 138],
  [1, 226, 222, 214],
];
const OVERLAYS = [
  { layer: 'mask', colour: [235, 72, 60], gain: 1 },
  { layer: 'water', colour: [58, 132, 205], gain: 100 },
  { layer: 'road', colour: [40, 40, 46], gain: 1 },
];

function blank(width: number, height: number): CanvasRenderingContext2D {
  return Object.assign(document.createElement('canvas'), { width, height }).getContext(
    '2d',
  ) as CanvasRenderingContext2D;
}

/** The height of a volume's highest solid in each column; NaN where there is only air. */
function topOf({ window: { columns, rows, slices }, lattice }: Samples, density: Float32Array): Float32Array {
  const area = columns * rows;
  return new Float32Array(area).map((_, at) => {
    for (let slice = slices - 1; slice >= 0; slice--) {
      const [inside, above] = [density[slice * area + at], density[(slice + 1) * area + at]];
      if (inside < 0) return (slice + (above === undefined ? 0 : inside / (inside - above))) * lattice.spacingY;
    }
    return Number.NaN;
  });
}

/** A hillshade, lit from the north-west and tinted by the field's own colours or else by height. */
export function drawField(samples: Samples): HTMLCanvasElement {
  const { window, lattice, layers } = samples;
  const { columns, rows } = window;
  const density = layers.get('density');
  const heights = layers.get('height') ?? (density ? topOf(samples, density) : new Float32Array(columns * rows));
  const known = heights.filter((height) => !Number.isNaN(height));
  const low = Math.min(...known);
  const relief = Math.max(...known) - low;
  const painted = COLOUR_LAYERS.map((name) => (density ? undefined : layers.get(name)));
  const image = new ImageData(columns, rows);
  for (const [at, height] of heights.entries()) {
    if (Number.isNaN(height)) continue;
    const [column, row] = [at % columns, Math.floor(at / columns)];
    const east =
      (heights[at + Number(column < columns - 1)] - heights[at - Number(column > 0)]) / lattice.spacingX || 0;
    const south =
      (heights[at + (row < rows - 1 ? columns : 0)] - heights[at - (row > 0 ? columns : 0)]) / lattice.spacingZ || 0;
    const light = 0.3 + 0.95 * Math.max(0, (0.5 * east + 0.5 * south + Math.SQRT1_2) / Math.hypot(east, south, 1));
    const share = relief > 0 ? (height - low) / relief : 0.2;
    let colour = painted.map((linear, channel) => (linear ? srgbByte(linear[at]) : rampAt(GROUND, share, channel)));
    for (const overlay of density ? [] : OVERLAYS) {
      const cover = 0.8 * Math.min(Math.max((layers.get(overlay.layer)?.[at] ?? 0) * overlay.gain, 0), 1);
      colour = colour.map((value, channel) => value + (overlay.colour[channel] - value) * cover);
    }
    image.data.set([...colour.map((value) => value * light), 255], 4 * at);
  }
  const coarse = blank(columns, rows);
  coarse.putImageData(image, 0, 0);
  const [width, depth] = [columns * lattice.spacingX, rows * lattice.spacingZ];
  const [drawnWidth, drawnHeight] = [width, depth].map((size) => (size / Math.max(width, depth)) * PICTURE_SIDE);
  const context = blank(PICTURE_SIDE, PICTURE_SIDE);
  context.drawImage(
    coarse.canvas,
    (PICTURE_SIDE - drawnWidth) / 2,
    (PICTURE_SIDE - drawnHeight) / 2,
    drawnWidth,
    drawnHeight,
  );
  return context.canvas;
}

/** A plan of curves, faces and points. Of a large result only a share is drawn. */
export function drawGeometry({ positions, offsets, corners, shapes, instances }: Geometry): HTMLCanvasElement {
  const context = blank(PICTURE_SIDE, PICTURE_SIDE);
  const clouds = [positions, ...instances.map((copies) => copies.positions)].filter((cloud) => cloud.length > 0);
  const { min, max } = boundsOf(Float32Array.from(clouds.flatMap((cloud) => Object.values(boundsOf(cloud)).flat())));
  // Something that stands upright is seen from the front.
  const isUpright = max[2] - min[2] < 0.05 * (max[1] - min[1]);
  const [down, sign] = isUpright ? [1, -1] : [2, 1];
  const scale = (PICTURE_SIDE - 16) / (Math.max(max[0] - min[0], max[down] - min[down]) || 1);
  const place = (cloud: Float32Array, point: number): [number, number] => [
    PICTURE_SIDE / 2 + (cloud[3 * point] - (min[0] + max[0]) / 2) * scale,
    PICTURE_SIDE / 2 + (cloud[3 * point + down] - (min[down] + max[down]) / 2) * scale * sign,
  ];
  const strideFor = (count: number) => Math.ceil(count / MOST_MARKS);
  context.lineJoin = 'round';
  for (let primitive = 0; primitive < shapes.length; primitive += strideFor(shapes.length)) {
    const [start, end] = [offsets[primitive], offsets[primitive + 1]];
    context.beginPath();
    for (let corner = start; corner < end; corner += strideFor(end - start))
      context.lineTo(...place(positions, corners[corner]));
    if (shapes[primitive] === FACE || shapes[primitive] === CLOSED_CURVE) context.closePath();
    if (shapes[primitive] === FACE) {
      const height = (positions[3 * corners[start] + 1] - min[1]) / (max[1] - min[1]) || 0;
      context.fillStyle = `hsl(212 22% ${45 + 35 * height}%)`;
      context.fill();
    }
    context.lineWidth = shapes[primitive] === FACE ? 1.5 : 3 / Math.min(Math.max(shapes.length / 10, 1), 3);
    context.strokeStyle = shapes[primitive] === FACE && shapes.length > 200 ? context.fillStyle : '#5aa7ee';
    context.stroke();
  }
  context.fillStyle = '#5aa7ee';
  for (const cloud of shapes.length > 0 ? clouds.filter((cloud) => cloud !== positions) : clouds) {
    const count = cloud.length / 3;
    const size = Math.min(Math.max(40 / Math.sqrt(count), 1), 6);
    for (let point = 0; point < count; point += strideFor(count)) {
      const [x, y] = place(cloud, point);
      context.fillRect(x - size / 2, y - size / 2, size, size);
    }
  }
  return context.canvas;
}
