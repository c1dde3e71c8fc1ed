/** Tufts round the player's feet, wherever a grassy splat layer lies open to the sky. No file lists them. */
import { PBRMaterial } from '@babylonjs/core/Materials/PBR/pbrMaterial.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { SmoothStep } from '@babylonjs/core/Maths/math.scalar.functions.js';
import { Matrix, Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { pathOf, type Tile } from '../level/manifest.ts';
import { type Pixels, readPixels } from '../level/pixels.ts';
import { Stream, within } from '../level/stream.ts';
import type { Game } from '../play/Game.ts';
import type { Part, Stage } from './part.ts';

/** In metres. Tufts are sown a square patch at a time. */
const [REACH, PATCH] = [40, 8];
const [TUFTS_TO_A_PATCH, BLADES] = [220, 30];
/** How tall the tufts of each splat layer grow. */
const GROWTH: Record<string, number | undefined> = { grass: 1, meadow: 1.4, barley: 2.4 };

const between = (least: number, most: number) => least + Math.random() * (most - least);

function tuftMesh(scene: Scene): Mesh {
  const corners = Array.from({ length: BLADES }).flatMap(() => {
    const [x, z, angle] = [between(-0.4, 0.4), between(-0.4, 0.4), between(0, 2 * Math.PI)];
    const [east, south, shade] = [0.011 * Math.cos(angle), 0.011 * Math.sin(angle), between(1.1, 1.9)];
    const tip = [x + between(-0.1, 0.1), between(0.1, 0.3), z + between(-0.1, 0.1)];
    const feet = [1, -1].map((side) => [x + side * east, -0.02, z + side * south]);
    // Lit as the ground is, the blades blend into it.
    return [...feet, tip].map((position) => {
      const color = position === tip ? [1.1 * shade, shade, shade, 1] : [0.7, 0.7, 0.7, 1];
      return { position, color, normal: [0, 1, 0] };
    });
  });
  const mesh = new Mesh('grass', scene);
  for (const kind of ['position', 'normal', 'color'] as const)
    mesh.setVerticesData(
      kind,
      corners.flatMap((corner) => corner[kind]),
    );
  mesh.setIndices([...corners.keys()]).setEnabled(false);
  const look = { metallic: 0, roughness: 1, specularIntensity: 0, backFaceCulling: false };
  const material = Object.assign(new PBRMaterial('grass', scene), look);
  return Object.assign(mesh, {
    material,
    receiveShadows: true,
    alwaysSelectAsActiveMesh: true,
    doNotSyncBoundingInfo: true,
  });
}

function pixelAt({ side, data }: Pixels, { Min, Max }: Tile, { x, z }: Vector3): Uint8Array {
  const [column, row] = [(x - Min[0]) / (Max[0] - Min[0]), (z - Min[2]) / (Max[2] - Min[2])].map((share) =>
    Math.round(share * (side - 1)),
  );
  return data.subarray(4 * (row * side + column));
}

export function grass({ scene, level }: Stage, game: Game): Part {
  const { SplatLayers = [], SplatMaps, Colour } = level;
  if (!SplatLayers.some((name) => GROWTH[name]) || !SplatMaps || !Colour) return async () => [];
  const mesh = tuftMesh(scene);
  const maps = new Stream((tile: Tile) =>
    Promise.all([Colour, ...SplatMaps].map((pattern) => readPixels(pathOf(pattern, tile)))),
  );
  const patches = new Stream((key: string) => {
    const [column, row] = key.split(',').map(Number);
    return Array.from({ length: TUFTS_TO_A_PATCH }).flatMap(() => {
      const at = game.openGroundAt(PATCH * between(column, column + 1), PATCH * between(row, row + 1));
      const [tile] = at ? within([...maps.items.keys()], at, 0) : [];
      const [colours, ...splats] = maps.items.get(tile) ?? [];
      if (!at || !colours) return [];
      const least = between(100, 250);
      const layer = SplatLayers.find((_, index) => pixelAt(splats[index >> 2], tile, at)[index % 4] >= least);
      const growth = GROWTH[layer ?? ''];
      if (!growth) return [];
      const [red, green, blue] = pixelAt(colours, tile, at);
      const colour = [...Color3.FromInts(red, green, blue).toLinearSpace().asArray(), 1];
      return {
        at,
        colour,
        size: growth * (0.6 + 1.2 * Math.random() ** 4),
        turn: Quaternion.FromEulerAngles(0, between(0, 7), 0),
      };
    });
  });

  return async (eye) => {
    const side = game.mode === 'fly' ? 0 : (2 * REACH) / PATCH + 1;
    const [west, north] = [eye.x, eye.z].map((at) => Math.floor((at - REACH) / PATCH));
    await maps.keep(within(level.tiles, eye, 2 * REACH));
    await patches.keep(
      Array.from({ length: side * side }, (_, at) => `${west + (at % side)},${north + Math.floor(at / side)}`),
    );
    const tufts = [...patches.items.values()].flat().filter(({ at }) => Vector3.Distance(at, eye) < REACH);
    const matrices = new Float32Array(16 * tufts.length);
    for (const [index, { at, size, turn }] of tufts.entries()) {
      const height = size * SmoothStep(1, 0, (2 * Vector3.Distance(at, eye)) / REACH - 1);
      Matrix.Compose(new Vector3(1, height, 1), turn, at).copyToArray(matrices, 16 * index);
    }
    mesh.setEnabled(tufts.length > 0);
    if (tufts.length === 0) return [];
    mesh.thinInstanceSetBuffer('matrix', matrices);
    mesh.thinInstanceSetBuffer('color', new Float32Array(tufts.flatMap(({ colour }) => colour)), 4);
    return [];
  };
}
