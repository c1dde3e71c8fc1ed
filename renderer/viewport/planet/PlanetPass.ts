/**
 * Lays the sea, the clouds, the air and space over a lit scene, in one pass. So the air ends at the water's surface
 * and not at the bed, and clouds are veiled by just the air in front of them.
 */
import {
  type DirectionalLight,
  HalfFloatType,
  ShaderMaterial,
  type Texture,
  type WebGLRenderer,
  WebGLRenderTarget,
} from 'three';
import { FullScreenQuad } from 'three/addons/postprocessing/Pass.js';
import type { Frame } from '../scene/drawing.ts';
import { JITTER_GLSL, SCREEN_VERTEX_GLSL } from '../scene/finish.ts';
import { applyLook, createLookUniforms, LIGHTING_GLSL } from './lighting.ts';
import { OCEAN_GLSL } from './oceanShader.ts';
import { AIR_GLSL, CLOUDS_GLSL, SPACE_GLSL } from './skyShader.ts';

const fragmentShader = /* glsl */ `
  #include <common>
  uniform sampler2D light, depth;
  uniform mat4 fromClip, toWorld, toShadow;
  // A pixel is so many metres wide, and so many more for each metre away.
  uniform float pixelWidth, pixelAngle;
  varying vec2 at;
  const float FAR = 1e20;
  ${LIGHTING_GLSL}

  #if defined(SHADOWS) && !defined(CHEAP_OCEAN)
  uniform highp sampler2DShadow shadows;
  float sunShadeAt(vec3 place) {
    vec3 onMap = (toShadow * vec4(place + planet.centre, 1.0)).xyz;
    return onMap == saturate(onMap) ? textureLod(shadows, onMap - vec3(0.0, 0.0, 1e-3), 0.0) : 1.0;
  }
  #else
  float sunShadeAt(vec3 place) { return 1.0; }
  #endif

  ${SPACE_GLSL}
  ${AIR_GLSL}
  #ifdef OCEAN
  ${OCEAN_GLSL}
  #endif
  #ifdef CLOUDS
  ${CLOUDS_GLSL}
  #endif

  vec3 seenAt(float clipDepth) {
    vec4 place = fromClip * vec4(at * 2.0 - 1.0, clipDepth, 1.0);
    return place.xyz / place.w;
  }

  // Air thick enough to give a small planet a sky would hide its ground, so less of it is laid over ground.
  float hazeAt(float away) {
    #ifdef ATMOSPHERE
    if (away < FAR) return atmosphere.haze;
    #endif
    return 1.0;
  }

  void main() {
    vec4 scene = texture2D(light, at);
    float stored = texture2D(depth, at).r;
    vec3 near = seenAt(-1.0);
    vec3 eye = (toWorld * vec4(near, 1.0)).xyz - planet.centre;
    vec3 way = normalize(mat3(toWorld) * (seenAt(0.0) - near));
    float away = stored < 1.0 ? distance(seenAt(stored * 2.0 - 1.0), near) : FAR;
    // Of a pixel on the skyline, only part is ground.
    float solid = saturate(scene.a);
    vec3 colour = scene.rgb / max(solid, 1e-4);
    // Ground adds to its alpha how much of the sky it cannot see. No lit air or water lies in front of it.
    float open = 1.0 - saturate(scene.a - 1.0);
    float submerged = 0.0;

    #ifdef OCEAN
    float leaves = max(crossSphere(eye, way, seaRadius()).y, 1e-3);
    if (overSea(eye) < 0.0) {
      submerged = min(away, leaves);
    } else {
      float cover;
      float surface = meetSea(eye, way, away, cover);
      if (surface < away) {
        float through = min(away - surface, 1e3 * ocean.depth);
        colour = shadeSea(colour, eye + way * surface, way, through, pixelWidth + pixelAngle * surface, open);
        solid = away < FAR ? 1.0 : cover;
        away = surface;
      }
    }
    #endif

    if (solid > 0.0) {
      Veil air = airAlong(eye, way, away, open * hazeAt(away));
      colour = colour * air.kept + air.added;
    }
    if (solid < 1.0) {
      Veil air = airAlong(eye, way, FAR, 1.0);
      vec3 lowest = eye + way * max(-dot(eye, way), 0.0);
      vec3 reddened = mix(vec3(1.0), sunlightAt(lowest), saturate(8.0 * (1.0 - air.kept.b)));
      vec3 space = pixelAngle > 0.0 ? starsAt(way) * exp(-25.0 * max3(air.added)) + sunDisc(way) * reddened : vec3(0.0);
      colour = mix(space * air.kept + air.added, colour, solid);
    }

    #ifdef CLOUDS
    float jitter = ${JITTER_GLSL};
    Cloud cloud = cloudsAlong(eye, way, away, jitter);
    if (cloud.opacity > 0.0) {
      Veil air = airAlong(eye, way, cloud.away, hazeAt(cloud.away));
      colour = colour * (1.0 - cloud.opacity) + cloud.light * air.kept + air.added * cloud.opacity;
    }
    #endif
    #ifdef OCEAN
    if (submerged > 0.0) colour = underWater(colour, eye, submerged);
    #endif
    // An eye on the ground adapts to dusk.
    float adapted = 1.0 + 0.7 * open * eyeNearGround() * fadeOut(0.0, 0.3, ownSunHeightAt(eyePlace));
    gl_FragColor = vec4(adapted * colour, 1.0);
  }
`;

const OWN_UNIFORMS = ['light', 'depth', 'fromClip', 'toWorld', 'toShadow', 'shadows', 'pixelWidth', 'pixelAngle'];

export class PlanetPass {
  private readonly uniforms = {
    ...createLookUniforms(),
    ...Object.fromEntries(OWN_UNIFORMS.map((name) => [name, { value: null as unknown }])),
  };
  private readonly material = new ShaderMaterial({
    uniforms: this.uniforms,
    vertexShader: SCREEN_VERTEX_GLSL,
    fragmentShader,
    depthTest: false,
  });
  private readonly screen = new FullScreenQuad(this.material);
  private readonly target = new WebGLRenderTarget(1, 1, { type: HalfFloatType, depthBuffer: false });

  /** Gives the scene's light with the planet's added. */
  draw(renderer: WebGLRenderer, frame: Frame, scene: WebGLRenderTarget, sun: DirectionalLight): Texture {
    const { lens } = frame;
    const shadows = sun.castShadow ? sun.shadow.map?.depthTexture : undefined;
    applyLook(this.material, this.uniforms, frame, shadows ? ['SHADOWS'] : []);
    const values = {
      light: scene.texture,
      depth: scene.depthTexture,
      fromClip: lens.camera.projectionMatrixInverse,
      toWorld: lens.camera.matrixWorld,
      toShadow: sun.shadow.matrix,
      shadows,
      pixelWidth: lens.pixelSize(0),
      pixelAngle: lens.pixelSize(1) - lens.pixelSize(0),
    };
    for (const [name, value] of Object.entries(values)) this.uniforms[name].value = value;
    this.target.setSize(scene.width, scene.height);
    renderer.setRenderTarget(this.target);
    this.screen.render(renderer);
    return this.target.texture;
  }
}
