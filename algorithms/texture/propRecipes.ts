/** The surfaces of trees and buildings. Up in the image is up the trunk, the wall or the roof. */
import { cos, sin } from '../../graph-runtime/maths/elementary.ts';
import { smoothstep } from '../../graph-runtime/maths/interpolate.ts';
import { random } from '../../graph-runtime/maths/random.ts';
import type { Vector3 } from '../../graph-runtime/maths/vector.ts';
import { type Canvas, coat, dice, mottle, noise, raise, warp } from './canvas.ts';
import { GREENS } from './groundRecipes.ts';
import { BLADE, LEAF, layStrand, type Strand, TURN, TWIG } from './stamps.ts';
import { colourAmong } from './strew.ts';

// biome-ignore format: a table
const PALETTE = {
  clay: [[0.2, 0.065, 0.035], [0.33, 0.105, 0.048], [0.39, 0.165, 0.08]],
  planks: [[0.17, 0.11, 0.062], [0.26, 0.17, 0.095], [0.27, 0.205, 0.14]],
  masonry: [[0.19, 0.185, 0.175], [0.29, 0.265, 0.225], [0.35, 0.29, 0.21]],
  autumn: [[0.2, 0.19, 0.025], [0.42, 0.27, 0.03], [0.4, 0.13, 0.02]],
  needles: [[0.022, 0.06, 0.025], [0.045, 0.1, 0.032], [0.085, 0.145, 0.04]],
} satisfies Record<string, Vector3[]>;

export function bark(canvas: Canvas): void {
  const [furrows, breaks, flakes] = [
    noise(canvas, 1, [32, 8], 0.42),
    noise(canvas, 2, [8, 16]),
    noise(canvas, 3, [64, 32], 0.75),
  ];
  const plates = furrows.map((furrow, pixel) => {
    return smoothstep(-0.2, 0.8, Math.abs(furrow)) * (0.7 + 0.3 * smoothstep(0, 0.25, Math.abs(breaks[pixel])));
  });
  coat(canvas, [0.045, 0.03, 0.02], 0.95);
  coat(canvas, [0.17, 0.13, 0.095], 0.88, (pixel) => plates[pixel]);
  const lichen = noise(canvas, 4, 8, 0.8);
  coat(canvas, [0.19, 0.22, 0.15], 0.95, (pixel) => 0.6 * plates[pixel] * smoothstep(0.8, 1.6, lichen[pixel]));
  raise(canvas, plates, 0.012);
  raise(canvas, flakes, 0.0009);
  mottle(canvas, flakes, 0.17);
}

export function plaster(canvas: Canvas): void {
  const [strokes, grit] = [noise(canvas, 1, 16, 0.6), noise(canvas, 2, 256, 0.9)];
  coat(canvas, [0.68, 0.64, 0.55], 0.9);
  const trowelled = strokes.map((stroke) => smoothstep(0, 0.3, stroke) + 0.6 * stroke);
  raise(canvas, trowelled, 0.0011);
  raise(canvas, grit, 0.00025);
  mottle(canvas, grit, 0.025);
  mottle(canvas, noise(canvas, 3, 4, 0.75), 0.035);
  mottle(canvas, noise(canvas, 4, [32, 2], 0.7), 0.018);
}

interface Courses {
  readonly rows: number;
  readonly columns: number;
  /** How far joints stray, as a share of a piece, and how far every second row is shifted. */
  readonly stray: number;
  readonly shift: number;
  readonly colours: readonly Vector3[];
  readonly roughness: number;
  /** The height of a piece at shares of the way across and down it, given its width and a number of its own. */
  shape(across: number, down: number, width: number, chance: number): number;
}

/** Rows of pieces that fill the canvas: tiles, planks or stones. */
function layCourses({ side, size, heights, paint }: Canvas, courses: Courses): void {
  const { rows, columns, stray, shift, colours, roughness, shape } = courses;
  for (let line = 0; line < side; line++) {
    const down = ((line + 0.5) / side) * rows;
    const row = Math.floor(down);
    const joint = (piece: number) => piece + shift * (row % 2) + stray * (random(1, row, piece % columns) - 0.5);
    for (let piece = 0; piece < columns; piece++) {
      const [left, right] = [joint(piece), joint(piece + 1)].map((place) => (place / columns) * side);
      const colour = [...colourAmong(colours, random(2, row, piece), 0.85 + 0.3 * random(3, row, piece)), roughness];
      const [width, chance] = [((right - left) / side) * size, random(4, row, piece)];
      for (let column = Math.ceil(left); column < right; column++) {
        const pixel = line * side + (column & (side - 1));
        heights[pixel] = shape((column - left) / (right - left), down - row, width, chance);
        for (let channel = 0; channel < 4; channel++) paint[4 * pixel + channel] = colour[channel];
      }
    }
  }
}

const fromEdge = (share: number): number => Math.min(share, 1 - share);

export function roofTiles(canvas: Canvas): void {
  const shape = (across: number, down: number, _width: number, chance: number): number => {
    const barrel = 4 * across * (1 - across);
    const lip = 0.88 + 0.1 * barrel + 0.02 * chance;
    return 0.028 * barrel + (0.022 + 0.008 * chance) * (down < lip ? down : 0);
  };
  layCourses(canvas, { rows: 8, columns: 10, stray: 0.04, shift: 0, colours: PALETTE.clay, roughness: 0.8, shape });
  const [grain, grime] = [noise(canvas, 1, 64, 0.85), noise(canvas, 2, 8, 0.8)];
  const low = (pixel: number): number => 1 - smoothstep(0.005, 0.035, canvas.heights[pixel] - 0.005 * grime[pixel]);
  coat(canvas, [0.06, 0.045, 0.03], 0.95, (pixel) => 0.7 * low(pixel));
  mottle(canvas, grain, 0.1);
  raise(canvas, grain, 0.0003);
}

export function wood(canvas: Canvas): void {
  const shape = (across: number, down: number, width: number, chance: number): number =>
    (0.005 + 0.002 * chance) *
    smoothstep(0, 0.005, Math.min(fromEdge(across) * width, (fromEdge(down) * canvas.size) / 8));
  layCourses(canvas, { rows: 8, columns: 1, stray: 1, shift: 0, colours: PALETTE.planks, roughness: 0.75, shape });
  const { side, heights } = canvas;
  const [figure, fibres] = [noise(canvas, 1, [2, 16], 0.3), noise(canvas, 2, [8, 256], 0.8)];
  const rings = figure.map((value, pixel) => {
    const ring = 3 * value + 9 * random(5, Math.floor((8 * pixel) / side ** 2));
    return (ring - Math.floor(ring)) ** 2 - 0.33;
  });
  coat(canvas, [0.03, 0.02, 0.013], 0.95, (pixel) => 1 - smoothstep(0, 0.004, heights[pixel]));
  mottle(canvas, rings, -0.35);
  mottle(canvas, fibres, 0.12);
  raise(canvas, fibres, 0.0002);
}

export function stoneWall(canvas: Canvas): void {
  const shape = (across: number, down: number, width: number, chance: number): number => {
    const [aside, above] = [fromEdge(across) * width, (fromEdge(down) * canvas.size) / 9];
    const corner = Math.sqrt(Math.max(0.06 - aside, 0) ** 2 + Math.max(0.06 - above, 0) ** 2);
    return smoothstep(0.002, 0.035, 0.06 - corner) * (0.024 + 0.014 * chance + 0.02 * (chance - 0.5) * (across - down));
  };
  layCourses(canvas, {
    rows: 9,
    columns: 5,
    stray: 0.65,
    shift: 0.5,
    colours: PALETTE.masonry,
    roughness: 0.85,
    shape,
  });
  warp(canvas, 1, 8, 0.014, 0.5);
  const grain = noise(canvas, 3, 64, 0.8);
  coat(canvas, [0.2, 0.185, 0.155], 0.95, (pixel) => 1 - smoothstep(0.002, 0.007, canvas.heights[pixel]));
  mottle(canvas, grain, 0.14);
  raise(canvas, noise(canvas, 4, 32, 0.62), 0.002);
}

type Shoot = Pick<Strand, 'x' | 'y' | 'angle' | 'length'>;

const sprout = ({ x, y, angle, length }: Shoot, along: number, turn: number, reach: number): Shoot => ({
  x: x + along * length * cos(angle),
  y: y + along * length * sin(angle),
  angle: angle + turn,
  length: reach,
});

/** A stem from the middle of the bottom edge, with shoots on both sides. All stay clear of the other edges. */
function layBranch(canvas: Canvas, pairs: number, background: Vector3): Shoot[] {
  const { size } = canvas;
  const roll = dice(pairs);
  // Filtering mixes the background into the outline, so it has the foliage's colour.
  coat(canvas, background, 0.7);
  const stem = { x: size / 2, y: size * 0.995, angle: -TURN / 4, length: size * 0.84 };
  const shoots = Array.from({ length: 2 * pairs }, (_, index) => {
    const along = 0.12 + (0.75 * index) / (2 * pairs);
    const reach = size * (0.5 - 0.38 * along) * roll(0.85, 1);
    return sprout(stem, along, (index % 2 ? 1 : -1) * roll(0.75, 1), reach);
  });
  const twig = { base: 0.002, rise: 0, colour: [0.08, 0.055, 0.035], roughness: 0.9, bend: 0, outline: TWIG } as const;
  for (const shoot of [stem, ...shoots]) layStrand(canvas, { ...shoot, ...twig, width: 0.016 * shoot.length });
  return [stem, ...shoots];
}

function layLeaves(canvas: Canvas, colours: readonly Vector3[]): void {
  const roll = dice(1);
  for (const shoot of layBranch(canvas, 6, colours[1])) {
    const count = Math.round((38 * shoot.length) / canvas.size);
    for (let index = 2; index <= count; index++) {
      const turn = index === count ? 0 : (index % 2 ? 1 : -1) * roll(0.6, 1.1);
      const leaf = sprout(shoot, index / count, turn, canvas.size * roll(0.06, 0.095));
      const look = { colour: colourAmong(colours, roll(0, 0.8), roll(0.85, 1.15)), roughness: 0.55, outline: LEAF };
      const pose = { base: roll(0.003, 0.02), rise: roll(0, 0.02), bend: roll(-0.15, 0.15) };
      layStrand(canvas, { ...leaf, ...look, ...pose, width: 0.58 * leaf.length });
    }
  }
}

export const leaves = (canvas: Canvas): void => layLeaves(canvas, GREENS);
export const autumnLeaves = (canvas: Canvas): void => layLeaves(canvas, PALETTE.autumn);

export function needles(canvas: Canvas): void {
  const roll = dice(1);
  const sideShoots = (shoot: Shoot): Shoot[] =>
    [0.3, 0.42, 0.56, 0.7].map((along, index) =>
      sprout(shoot, along, index % 2 ? 0.7 : -0.7, 0.42 * (1.1 - along) * shoot.length),
    );
  const [stem, ...shoots] = layBranch(canvas, 7, PALETTE.needles[1]);
  for (const shoot of [stem, ...shoots, ...shoots.flatMap(sideShoots)]) {
    const count = Math.round((480 * shoot.length) / canvas.size);
    for (let index = 0; index < count; index++) {
      const along = roll(0.06, 1);
      const needle = sprout(shoot, along, roll(-1, 1), canvas.size * roll(0.035, 0.06));
      const look = {
        colour: colourAmong(PALETTE.needles, along * along, roll(0.8, 1.3)),
        roughness: 0.6,
        outline: BLADE,
      };
      layStrand(canvas, {
        ...needle,
        ...look,
        base: roll(0.003, 0.008),
        rise: 0.008,
        bend: 0,
        width: 0.075 * needle.length,
      });
    }
  }
}
