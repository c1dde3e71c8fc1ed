/** The surface of a volume, and of a mesh with a look: coloured by slope and height, and lit from the planet's sky. */

import { BufferAttribute, type BufferGeometry, Color, DoubleSide, MeshLambertMaterial } from 'three';
import { findAttribute, type Geometry } from '../../../graph-runtime/data/geometry.ts';
import { triangulate } from '../../../graph-runtime/data/triangulate.ts';
import type { Frame } from '../scene/drawing.ts';
import { LINES_GLSL, withEdits } from '../scene/shaderEdits.ts';
import { CLAY, LEGEND_DIMMING } from '../scene/surfaceLook.ts';
import { applyLook, createLookUniforms, LIGHTING_GLSL } from './lighting.ts';

const vertex = {
  common: 'attribute float dug; varying float vDug; varying vec3 vPlace;',
  project_vertex: 'vDug = dug; vPlace = (modelMatrix * vec4(transformed, 1.0)).xyz;',
};

const declarations = /* glsl */ `
  varying float vDug;
  varying vec3 vPlace;
  uniform float contourInterval;
  const float DEEPEST_LIGHT = 0.12;
  ${LINES_GLSL}
  ${LIGHTING_GLSL}

  #ifdef GROUND
  struct GroundColour {
    vec3 flatColour, patchColour, steepColour, dugColour, shoreColour, peakColour;
    float slope, shoreHeight, peakHeight, variation, featureSize;
  };
  uniform GroundColour groundColour;

  // Broken rock: the nearest of some scattered points gives a facet its tilt. The last is how far off its edge is.
  vec4 facetAt(vec3 at) {
    vec3 corner = floor(at - 0.5), tilt;
    vec2 nearest = vec2(9.0);
    for (int each = 0; each < 8; each++) {
      vec3 cell = corner + vec3(each & 1, (each >> 1) & 1, each >> 2);
      vec3 luck = luckOf(cell) - 0.5;
      float away = distance(cell + 0.5 + 0.7 * luck, at);
      if (away < nearest.x) tilt = luck.yzx;
      nearest = away < nearest.x ? vec2(away, nearest.x) : vec2(nearest.x, min(away, nearest.y));
    }
    float edge = nearest.y - nearest.x;
    return vec4(tilt * smoothstep(0.0, 0.07, edge), edge);
  }

  // Also roughens the normal.
  vec3 groundAt(vec3 up, float height, float dug, inout vec3 facing) {
    GroundColour ground = groundColour;
    vec3 at = vPlace / ground.featureSize;
    vec4 broad = noiseAt(at);
    vec4 middling = noiseAt(TWIST * at * 4.3);
    #ifdef CHEAP_GROUND
    vec4 fine = vec4(0.0);
    float strata = 0.0;
    #else
    float pixel = length(fwidth(at));
    vec4 fine = noiseAt(at.zxy * 17.0) * fadeOut(0.02, 0.1, pixel) + 0.6 * noiseAt(TWIST * at * 71.0) * fadeOut(0.005, 0.025, pixel);
    fine += 0.7 * noiseAt(at.yzx * 290.0) * fadeOut(0.001, 0.006, pixel);
    float strata = noiseAt(vec3(height / ground.featureSize * 14.0 + 1.5 * broad.z, at.xz * 0.5)).x * fadeOut(0.03, 0.15, pixel);
    #endif
    vec4 noise = ground.variation * (broad + 0.55 * middling + 0.3 * fine);
    float slope = degrees(acos(clamp(dot(facing, up), -1.0, 1.0))) + 18.0 * noise.y;
    float steep = smoothstep(-3.0, 3.0, slope - ground.slope);
    float blur = ground.featureSize * 0.02;
    float shore = fadeOut(-blur, blur, height - ground.shoreHeight + 6.0 * blur * noise.z);
    float peak = smoothstep(-blur, blur, height - ground.peakHeight + 20.0 * blur * noise.w - 0.25 * blur * slope);
    vec3 level = mix(mix(ground.flatColour, ground.patchColour, smoothstep(-0.15, 0.4, noise.x)), ground.shoreColour, shore);
    vec3 colour = mix(level, ground.steepColour * (1.0 + 0.5 * noise.w), steep);
    colour = mix(colour, ground.peakColour, peak * fadeOut(0.0, 8.0, slope - ground.slope - 12.0));
    colour = mix(colour, ground.dugColour * (1.0 + 0.5 * noise.z), dug);
    float rocky = max(steep, dug);
    #ifndef CHEAP_GROUND
    vec3 bumps = mix(0.3, 0.7, rocky) * (0.5 * middling.xyz + 0.7 * fine.yzw);
    if (rocky > 0.0) {
      vec3 warped = at + 0.04 * middling.wzy + 0.008 * fine.xyz;
      vec4 slabs = facetAt(TWIST * warped * 4.5) * fadeOut(0.03, 0.12, pixel);
      vec4 chips = facetAt(warped * 15.0) * fadeOut(0.01, 0.04, pixel);
      bumps += rocky * (1.5 * slabs.xyz + 0.9 * chips.xyz);
      colour *= 1.0 + rocky * ground.variation * (0.5 * slabs.x + 0.3 * chips.y);
    }
    facing = normalize(facing + ground.variation * bumps);
    #endif
    return colour * max(1.0 + ground.variation * (mix(0.5, 0.2, shore) * fine.x + 0.9 * rocky * strata), 0.0);
  }
  #endif
`;

const sunlight = /* glsl */ `
  #if defined(PLANET) && NUM_DIR_LIGHTS > 0
  void getPlanetSun(const in DirectionalLight sun, out IncidentLight light) {
    getDirectionalLightInfo(sun, light);
    light.color *= sunlightAt(vPlace - planet.centre) * cloudShadeAt(vPlace - planet.centre);
  }
  #define getDirectionalLightInfo getPlanetSun
  #endif
`;

const colour = /* glsl */ `
  #ifdef PLANET
  vec3 up = normalize(vPlace - planet.centre);
  float height = distance(vPlace, planet.centre) - planet.radius;
  #else
  vec3 up = vec3(0.0, 1.0, 0.0);
  float height = vPlace.y;
  #endif
  vec3 facing = normalize(normal * mat3(viewMatrix));
  float dug = smoothstep(0.15, 0.5, vDug);
  #ifdef GROUND
  diffuseColor.rgb = groundAt(up, height, dug, facing);
  normal = mat3(viewMatrix) * facing;
  #elif !defined(USE_COLOR)
  diffuseColor.rgb *= mix(vec3(1.0), vec3(1.0, 0.55, 0.3), dug);
  #endif
  if (contourInterval > 0.0) diffuseColor.rgb *= 1.0 - 0.9 * contoursAt(height, contourInterval);
`;

const skylight = /* glsl */ `
  #ifdef PLANET
  irradiance = PI * skylightAt(vPlace - planet.centre) * (0.7 + 0.3 * dot(facing, up));
  #endif
  // The deeper a tunnel, the less of the sky it sees.
  float enclosed = smoothstep(0.5, 7.0, vDug);
  irradiance *= mix(1.0, DEEPEST_LIGHT, enclosed);
`;

const fragment = {
  common: declarations,
  lights_pars_begin: sunlight,
  normal_fragment_maps: colour,
  lights_fragment_begin: skylight,
  // For the planet's pass, which reads it back.
  dithering_fragment: '#ifdef PLANET\ngl_FragColor.a += 0.97 * enclosed;\n#endif',
};

/** Gives a mesh's triangles the point attribute `depth`: how far they lie inside the original ground, in metres. */
export function withDepths(buffers: BufferGeometry, geometry: Geometry): BufferGeometry {
  const depth = findAttribute(geometry, 'point', 'depth');
  const atPoints = depth?.type === 'float' ? depth.values : new Float32Array(geometry.positions.length / 3);
  const depths = buffers.index
    ? atPoints
    : Float32Array.from(triangulate(geometry).corners, (corner) => atPoints[geometry.corners[corner]]);
  return buffers.setAttribute('dug', new BufferAttribute(depths, 1));
}

export function createGroundMaterial(contourInterval: { value: number }) {
  const uniforms = { ...createLookUniforms(), contourInterval };
  const material = withEdits(new MeshLambertMaterial({ side: DoubleSide }), {
    name: 'ground',
    uniforms,
    vertex,
    fragment,
  });

  function prepare(frame: Frame, { vertexColors = false, flatShading = false } = {}): void {
    const { look, options } = frame;
    const groundColour = options.colourBy === 'natural' ? look.groundColour : undefined;
    applyLook(material, uniforms, { ...frame, look: { ...look, groundColour } });
    if (material.vertexColors !== vertexColors || material.flatShading !== flatShading) material.needsUpdate = true;
    Object.assign(material, { vertexColors, flatShading, wireframe: options.mode === 'wireframe' });
    material.color.copy(
      vertexColors ? new Color().setScalar(options.colourBy === 'natural' ? 1 : LEGEND_DIMMING) : CLAY,
    );
  }

  return { material, prepare };
}
