/** Ambient occlusion and the shadows of clouds. Both come from the depth buffer, so nothing is drawn twice. */
import type { Camera } from '@babylonjs/core/Cameras/camera.js';
import { Constants } from '@babylonjs/core/Engines/constants.js';
import { ShaderStore } from '@babylonjs/core/Engines/shaderStore.js';
import { ThinTexture } from '@babylonjs/core/Materials/Textures/thinTexture.js';
import { PostProcess } from '@babylonjs/core/PostProcesses/postProcess.js';
import { SKY_GLSL } from './sky.ts';

const SAMPLES = 4;

ShaderStore.ShadersStore.shadeFragmentShader = /* glsl */ `${SKY_GLSL}
uniform sampler2D textureSampler;
uniform highp sampler2D depths;
uniform mat4 projection, eye;
varying vec2 vUV;
const int PAIRS = 12;

// One over the depth, which changes evenly across anything flat.
float nearness(vec2 place) {
  return (2.0 * textureLod(depths, place, 0.0).r - 1.0 + projection[2][2]) / projection[3][2];
}

// A pixel lies in a hollow where it is further off than the middle of two on opposite sides of it.
float occlusion(float depth, vec2 lens) {
  float reach = min(0.9 + 0.012 * depth, 0.2 * depth), sum = 0.0;
  float start = fract(52.983 * fract(dot(gl_FragCoord.xy, vec2(0.06711, 0.00584))));
  for (int pair = 0; pair < PAIRS; pair++) {
    float away = reach * (float(pair) + start + 1.0) / float(PAIRS), angle = 2.4 * float(pair) + 6.283 * start;
    vec2 size = vec2(textureSize(depths, 0));
    vec2 aside = round(0.5 * size * lens * away * vec2(cos(angle), sin(angle)) / depth) / size;
    if (any(greaterThan(abs(vUV - 0.5) + abs(aside), vec2(0.5)))) continue;
    float one = nearness(vUV + aside), other = nearness(vUV - aside), hollow = depth - 2.0 / (one + other);
    // Along the ray, a dip in ground that is seen from low down seems deeper than it is.
    float slant = 0.5 * (1.0 / one - 1.0 / other), steepness = hollow * away / (away * away + slant * slant);
    // What stands far in front is no neighbour.
    sum += smoothstep(0.04, 0.6, steepness) * (1.0 - smoothstep(0.7, 1.8, hollow / reach));
  }
  return sum / float(PAIRS);
}

void main() {
  gl_FragColor = texture(textureSampler, vUV);
  if (textureLod(depths, vUV, 0.0).r == 1.0) return;
  float depth = 1.0 / nearness(vUV);
  vec2 lens = vec2(projection[0][0], projection[1][1]);
  vec3 seen = depth * vec3((2.0 * vUV - 1.0) / lens, -1), at = (eye * vec4(seen, 1)).xyz;
  vec2 under = (at.xz - at.y * TO_SUN.xz / TO_SUN.y) / 800.0;
  // The player stays in the sun, since a cloud would darken what is in shadow already.
  float cloud = smoothstep(0.53, 0.62, clouds(under)) * smoothstep(150.0, 500.0, length(seen));
  vec3 light = mix(vec3(1), vec3(0.33, 0.39, 0.5), cloud) * (1.0 - 0.85 * occlusion(depth, lens));
  vec3 haze = min(gl_FragColor.rgb, HAZE * (1.0 - exp(-HAZE_DENSITY * length(seen))));
  gl_FragColor.rgb = mix(haze, gl_FragColor.rgb, light);
}`;

/** It must be the camera's first pass, since the scene is drawn into that. */
export function addShade(camera: Camera): void {
  const pass = new PostProcess('shade', 'shade', {
    camera,
    uniforms: ['projection', 'eye'],
    samplers: ['depths'],
    textureType: Constants.TEXTURETYPE_HALF_FLOAT,
  });
  pass.samples = SAMPLES;
  let depths: ThinTexture | null = null;
  pass.onSizeChangedObservable.add(({ inputTexture }) => {
    inputTexture.setSamples(pass.samples);
    inputTexture.resolveMSAADepth = true;
    depths = new ThinTexture(inputTexture.createDepthStencilTexture(0, false, false, pass.samples));
  });
  pass.onApplyObservable.add((effect) => {
    effect.setTexture('depths', depths);
    effect.setMatrix('projection', camera.getProjectionMatrix());
    effect.setMatrix('eye', camera.getWorldMatrix());
  });
}
