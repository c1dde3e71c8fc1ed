/** Roads, bridges, houses and caves: each tile's GLB, with one level of detail of each object showing. */
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Model } from '../level/manifest.ts';
import { detailAt, loadModel, meshesOf } from '../level/models.ts';
import { distanceTo, Stream, within } from '../level/stream.ts';
import type { Part, Stage } from './part.ts';

/** In metres. */
const [REACH, SHADOW_REACH] = [3000, 1200];
/** There are few of these beside the trees, so each level of detail is kept this many times as far. */
const DETAIL_BIAS = 3;

export function structures({ scene, level, range, ground }: Stage): Part {
  const models = new Stream(
    async (model: Model) => {
      const file = await loadModel(scene, model);
      const objects = model.Objects.map((object) => ({
        object,
        levels: object.Levels.map((name) => meshesOf(file, name)),
      }));
      for (const mesh of objects.flatMap(({ levels }) => levels.flat())) {
        // Colours with no material are how a cave comes, and its mouth must match the ground round it.
        if (mesh.material?.name === 'default' && mesh.isVerticesDataPresent('color')) mesh.material = ground;
        mesh.receiveShadows = true;
        mesh.setEnabled(false);
        scene.addMesh(mesh);
      }
      return { file, objects };
    },
    ({ file }) => file.dispose(),
  );

  return async (eye) => {
    await models.keep(within(level.Meshes, eye, Math.min(range, REACH)));
    const casters: Mesh[] = [];
    for (const [model, { objects }] of models.items) {
      for (const { object, levels } of objects) {
        const distance = Vector3.Distance(eye, Vector3.FromArray(object.Centre));
        const due = levels[detailAt(object, distance / DETAIL_BIAS)] ?? [];
        for (const mesh of levels.flat()) mesh.setEnabled(due.includes(mesh));
        if (distanceTo(model, eye) < SHADOW_REACH) casters.push(...due);
      }
    }
    return casters;
  };
}
