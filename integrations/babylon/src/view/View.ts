/** The picture: a camera that follows the player, and the parts of the level that are streamed round it. */
import { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import type { CascadedShadowGenerator } from '@babylonjs/core/Lights/Shadows/cascadedShadowGenerator.js';
import { Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { QueryFilterFlags, Ray } from '@dimforge/rapier3d-compat';
import type { Game } from '../play/Game.ts';
import { addCarBody } from './carBody.ts';
import { grass } from './grass.ts';
import { addLights } from './lights.ts';
import type { Part, Stage } from './part.ts';
import { scatter } from './scatter.ts';
import { addSky } from './sky.ts';
import { structures } from './structures.ts';
import { terrain } from './terrain.ts';
import { water } from './water.ts';

/** In metres. */
const [EYE_HEIGHT, CHASE, RESTREAM] = [1.65, 7.5, 12];

export class View {
  readonly #stage: Stage;
  readonly #game: Game;
  readonly #camera: TargetCamera;
  readonly #shadows: CascadedShadowGenerator;
  readonly #parts: Promise<Part[]>;
  readonly #car: Mesh[];
  #streamedAt = new Vector3(Infinity, 0, 0);

  constructor(stage: Stage, game: Game) {
    const { scene, range } = stage;
    [this.#stage, this.#game] = [stage, game];
    this.#camera = Object.assign(new TargetCamera('eye', Vector3.Zero(), scene), { fov: 0.9, maxZ: 2 * range });
    addSky(scene);
    this.#shadows = addLights(scene, this.#camera, game);
    this.#car = addCarBody(scene, game.car);
    this.#parts = Promise.all([terrain(stage), structures(stage), scatter(stage), water(stage), grass(stage, game)]);
  }

  /** Loads what is due, if the eye has moved far enough to matter. Frames may be drawn meanwhile. */
  async stream(): Promise<void> {
    this.#aim();
    const eye = this.#camera.position.clone();
    if (Vector3.Distance(eye, this.#streamedAt) < RESTREAM) return;
    this.#streamedAt = eye;
    const casters = await Promise.all((await this.#parts).map((part) => part(eye)));
    Object.assign(this.#shadows.getShadowMap() ?? {}, { renderList: [...this.#car, ...casters.flat()] });
  }

  draw(): void {
    this.#aim();
    this.#stage.scene.render();
  }

  #aim(): void {
    const { mode, car, walker, world, glance } = this.#game;
    const facing = (pitch: number, heading: number) =>
      new Vector3(0, 0, 1).applyRotationQuaternion(Quaternion.FromEulerAngles(pitch, heading, 0));
    if (mode === 'drive') {
      const target = car.position.add(new Vector3(0, 1.5, 0));
      const back = facing(0.13 + glance.pitch, car.heading + glance.heading).negate();
      const wall = world.castRay(new Ray(target, back), CHASE, true, QueryFilterFlags.EXCLUDE_DYNAMIC);
      this.#camera.position = target.add(back.scale(0.9 * (wall?.timeOfImpact ?? CHASE)));
      this.#camera.setTarget(target.subtract(back));
    } else {
      this.#camera.position = walker.position.add(new Vector3(0, EYE_HEIGHT, 0));
      this.#camera.setTarget(this.#camera.position.add(facing(walker.pitch, walker.heading).scale(100)));
    }
    // In flight nothing is close, so depth and shadows are spent on the distance.
    [this.#camera.minZ, this.#shadows.shadowMaxZ, this.#shadows.normalBias] =
      mode === 'fly' ? [4, 1200, 0.9] : [0.25, 300, 0.06];
  }
}
