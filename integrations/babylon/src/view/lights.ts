/** The sun and its shadows, the light of the sky, the player's lamp, and the exposure. */
import type { Camera } from '@babylonjs/core/Cameras/camera.js';
import { DirectionalLight } from '@babylonjs/core/Lights/directionalLight.js';
import { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import { PointLight } from '@babylonjs/core/Lights/pointLight.js';
import { CascadedShadowGenerator } from '@babylonjs/core/Lights/Shadows/cascadedShadowGenerator.js';
import { ImageProcessingConfiguration } from '@babylonjs/core/Materials/imageProcessingConfiguration.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { Lerp } from '@babylonjs/core/Maths/math.scalar.functions.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { DefaultRenderingPipeline } from '@babylonjs/core/PostProcesses/RenderPipeline/Pipelines/defaultRenderingPipeline.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Game } from '../play/Game.ts';
import { addShade } from './shade.ts';
import { TO_SUN } from './sky.ts';

/** In a cave or a tunnel, the sky's light gives way to a lamp at the eye. */
function addSkyLight(scene: Scene, camera: Camera, game: Game): void {
  const ambient = new HemisphericLight('sky', Vector3.Up(), scene);
  ambient.diffuse = new Color3(0.55, 0.68, 0.9);
  ambient.groundColor = new Color3(0.36, 0.34, 0.25);
  ambient.specular = Color3.Black();
  const lamp = new PointLight('lamp', new Vector3(0.6, 0.8, 0), scene);
  Object.assign(lamp, { parent: camera, range: 45, falloffType: PointLight.FALLOFF_STANDARD });
  lamp.diffuse = lamp.specular = new Color3(1, 0.8, 0.55);

  let [daylight, drawnAt] = [1, 0];
  scene.onBeforeRenderObservable.add(() => {
    const now = performance.now();
    daylight = Lerp(game.isUnderground ? 0 : 1, daylight, Math.exp((drawnAt - now) / 400));
    drawnAt = now;
    ambient.intensity = scene.environmentIntensity = Lerp(0.2, 1, daylight);
    lamp.intensity = Lerp(2.6, 0, daylight);
  });
}

export function addLights(scene: Scene, camera: Camera, game: Game): CascadedShadowGenerator {
  addSkyLight(scene, camera, game);
  const sun = new DirectionalLight('sun', TO_SUN.negate(), scene);
  sun.diffuse = new Color3(1, 0.88, 0.7);
  sun.intensity = 6;

  addShade(camera);
  new DefaultRenderingPipeline('film', true, scene, [camera]);
  scene.imageProcessingConfiguration.toneMappingEnabled = true;
  scene.imageProcessingConfiguration.toneMappingType = ImageProcessingConfiguration.TONEMAPPING_ACES;
  scene.imageProcessingConfiguration.exposure = 1.3;
  scene.imageProcessingConfiguration.contrast = 1.1;

  const shadows = new CascadedShadowGenerator(2048, sun);
  shadows.numCascades = 3;
  shadows.lambda = 0.9;
  shadows.bias = 0.001;
  shadows.filteringQuality = CascadedShadowGenerator.QUALITY_MEDIUM;
  shadows.stabilizeCascades = true;
  shadows.freezeShadowCastersBoundingInfo = true;
  return shadows;
}
