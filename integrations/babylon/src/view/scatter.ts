/**
 * Trees and rocks, as thin instances. Copies in the nearest tiles are sorted among their asset's levels of detail as the
 * eye moves. Those in further tiles are all impostors, and are uploaded again only when those tiles change.
 */
import { PBRMaterial } from '@babylonjs/core/Materials/PBR/pbrMaterial.js';
import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import '@babylonjs/core/Meshes/thinInstanceMesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { type Copy, readCopies } from '../level/copies.ts';
import type { Asset, Tile } from '../level/manifest.ts';
import { detailAt, loadModel, meshesOf } from '../level/models.ts';
import { distanceTo, Stream, within } from '../level/stream.ts';
import { impostorOf } from './impostor.ts';
import type { Part, Stage } from './part.ts';

/** In metres: beyond the first a copy is an impostor, and beyond the second it is left out. */
const [MESH_REACH, REACH] = [220, 4500];

function show(meshes: Mesh[], copies: Copy[]): void {
  const [matrices, matrix] = [new Float32Array(16 * copies.length), new Matrix()];
  for (const [index, { scale, rotation, position }] of copies.entries()) {
    Matrix.ComposeToRef(scale, rotation, position, matrix).copyToArray(matrices, 16 * index);
  }
  for (const mesh of meshes) {
    mesh.setEnabled(copies.length > 0);
    if (copies.length > 0) mesh.thinInstanceSetBuffer('matrix', matrices);
  }
}

async function loadAsset(scene: Scene, asset: Asset) {
  const file = await loadModel(scene, asset);
  for (const material of file.materials) {
    const isFoliage =
      material instanceof PBRMaterial && material.transparencyMode === PBRMaterial.PBRMATERIAL_ALPHATEST;
    // A card's normal points out of the crown, from whichever side it is seen.
    if (isFoliage) Object.assign(material, { twoSidedLighting: false, specularIntensity: 0 });
  }
  const objects = asset.Objects.map((object) => ({
    object,
    levels: object.Levels.map((name) => meshesOf(file, name)),
  }));
  const impostor = await impostorOf(
    scene,
    asset,
    objects.flatMap(({ levels }) => levels[0] ?? []),
  );
  const [nearCards, farCards] = [impostor(), impostor()];
  const solids = objects.flatMap(({ levels }) => levels.flat());
  for (const mesh of solids) scene.addMesh(mesh);
  for (const mesh of [...solids, nearCards, farCards]) {
    Object.assign(mesh, { alwaysSelectAsActiveMesh: true, doNotSyncBoundingInfo: true });
    mesh.receiveShadows = solids.includes(mesh);
    mesh.setEnabled(false);
  }
  return { asset, objects, nearCards, farCards, casters: [...solids, nearCards] };
}

export async function scatter({ scene, level, range }: Stage): Promise<Part> {
  const assets = await Promise.all((level.Assets ?? []).map((asset) => loadAsset(scene, asset)));
  const tables = new Stream((tile: Tile) => readCopies(level, tile));
  const copiesIn = (tiles: Tile[], wanted: Asset) =>
    tiles.flatMap((tile) => tables.items.get(tile)?.filter(({ asset }) => asset === wanted) ?? []);
  let shownNear: Tile[] | undefined;

  return async (eye) => {
    const near = level.tiles.filter((tile) => distanceTo(tile, eye) < 2 * MESH_REACH);
    if (near.length !== shownNear?.length || near.some((tile) => !shownNear?.includes(tile))) {
      const tiles = within(level.tiles, eye, Math.min(range, REACH));
      await tables.keep([...near, ...tiles]);
      for (const { asset, farCards } of assets) {
        const far = tiles.filter((tile) => !near.includes(tile) && distanceTo(tile, eye) < asset.DrawDistance);
        show([farCards], copiesIn(far, asset));
      }
      shownNear = near;
    }
    for (const { asset, objects, nearCards } of assets) {
      const copies = copiesIn(near, asset);
      const distanceOf = ({ position }: Copy) => Vector3.Distance(position, eye);
      const meshed = copies.filter((copy) => distanceOf(copy) < MESH_REACH);
      show(
        [nearCards],
        copies.filter((copy) => distanceOf(copy) >= MESH_REACH),
      );
      for (const { object, levels } of objects) {
        for (const [detail, meshes] of levels.entries()) {
          show(
            meshes,
            meshed.filter((copy) => detailAt(object, distanceOf(copy) / copy.scale.y) === detail),
          );
        }
      }
    }
    return assets.flatMap(({ casters }) => casters);
  };
}
