/** The sky, its clouds and its haze. Every shader here gives linear light. */
import { Constants } from '@babylonjs/core/Engines/constants.js';
import { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import { RawCubeTexture } from '@babylonjs/core/Materials/Textures/rawCubeTexture.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { SphericalPolynomial } from '@babylonjs/core/Maths/sphericalPolynomial.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { Scene } from '@babylonjs/core/scene.js';

export const TO_SUN = new Vector3(-0.78, 0.45, 0.43).normalize();
const [HAZE, ZENITH, LAND] = [new Color3(0.46, 0.6, 0.8), new Color3(0.07, 0.2, 0.56), new Color3(0.06, 0.08, 0.05)];
/** For each metre. Babylon's PBR shader raises what gets through to the power 2.2. */
const HAZE_DENSITY = 0.000042;

export const NOISE_GLSL = /* glsl */ `
float chance(vec2 cell) {
  uvec2 bits = uvec2(ivec2(cell)) * uvec2(1597334673u, 3812015801u);
  return float((bits.x ^ bits.y) * 1597334673u) / 4294967296.0;
}
float noise(vec2 at) {
  vec2 cell = floor(at), t = smoothstep(0.0, 1.0, fract(at)), step = vec2(1, 0);
  return mix(mix(chance(cell), chance(cell + step), t.x), mix(chance(cell + step.yx), chance(cell + 1.0), t.x), t.y);
}`;

export const SKY_GLSL = /* glsl */ `${NOISE_GLSL}
const vec3 TO_SUN = vec3(${TO_SUN.asArray()}), HAZE = vec3(${HAZE.asArray()});
const float HAZE_DENSITY = ${2.2 * HAZE_DENSITY};
float clouds(vec2 at) {
  float cloud = 0.0;
  for (float share = 0.5; share > 0.01; share *= 0.5, at = mat2(1.7, 1.2, -1.2, 1.7) * at + 5.0) cloud += share * noise(at);
  return cloud;
}
vec3 skyTowards(vec3 ray) {
  float up = max(ray.y, 0.0), sun = max(dot(ray, TO_SUN), 0.0);
  vec3 colour = mix(vec3(${ZENITH.asArray()}), HAZE, exp(-4.5 * up));
  vec2 at = 2.0 * ray.xz / (up + 0.18);
  // A cloud is bright where it thins towards the sun or the zenith, and grey underneath.
  float cloud = clouds(at), beyond = clouds(0.975 * at + 0.1 * TO_SUN.xz);
  float shade = smoothstep(-0.1, 0.14, beyond - cloud + 0.6 * (cloud - 0.62));
  vec3 lit = mix(vec3(1.7, 1.6, 1.45), vec3(0.5, 0.57, 0.72), shade);
  colour = mix(colour, lit, smoothstep(0.53, 0.66, cloud) * smoothstep(0.0, 0.18, up));
  return colour + vec3(1.0, 0.85, 0.6) * (0.5 * pow(sun, 24.0) + 30.0 * smoothstep(0.9997, 0.9999, sun));
}`;

function addDome(scene: Scene): void {
  const vertexSource = /* glsl */ `
    attribute vec3 position;
    uniform mat4 view, projection;
    varying vec3 ray;
    void main() {
      ray = position;
      gl_Position = (projection * vec4(mat3(view) * position, 1.0)).xyww;
      gl_Position.z *= 0.999999;
    }`;
  const fragmentSource = /* glsl */ `${SKY_GLSL}
    varying vec3 ray;
    void main() { gl_FragColor = vec4(skyTowards(normalize(ray)), 1.0); }`;
  const material = new ShaderMaterial(
    'sky',
    scene,
    { vertexSource, fragmentSource },
    { uniforms: ['view', 'projection'], attributes: ['position'] },
  );
  material.backFaceCulling = false;
  material.disableDepthWrite = true;
  const dome = CreateBox('sky', {}, scene);
  dome.material = material;
  dome.alwaysSelectAsActiveMesh = true;
}

export function addSky(scene: Scene): void {
  addDome(scene);
  scene.fogMode = Scene.FOGMODE_EXP;
  scene.fogDensity = HAZE_DENSITY;
  scene.fogColor = HAZE.toGammaSpace();
}

/** A clear sky over plain land, for what is glossy. It adds no diffuse light. */
export function skyReflection(scene: Scene): RawCubeTexture {
  const side = 32;
  const face = (riseAt: (down: number) => number) => {
    const pixels = Array.from({ length: side * side }, (_, pixel) => {
      const rise = riseAt((2 * Math.floor(pixel / side) + 1) / side - 1);
      const colour = rise < 0 ? LAND : Color3.Lerp(ZENITH, HAZE, Math.exp(-2 * rise));
      return [...colour.toGammaSpace().asArray(), 1];
    });
    return Uint8Array.from(pixels.flat(), (value) => 255 * value);
  };
  const wall = face((down) => -down);
  const faces = [wall, wall, face(() => 1), face(() => -1), wall, wall];
  const cube = new RawCubeTexture(
    scene,
    faces,
    side,
    Constants.TEXTUREFORMAT_RGBA,
    Constants.TEXTURETYPE_UNSIGNED_BYTE,
    true,
  );
  return Object.assign(cube, { sphericalPolynomial: new SphericalPolynomial(), level: 2 });
}
