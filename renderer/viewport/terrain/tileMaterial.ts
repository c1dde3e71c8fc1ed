/** Lifts a flat grid by a patch's heights, and shades it per pixel from the patch's gradients. */

import { MeshDepthMaterial, MeshLambertMaterial, type Texture, Vector2, Vector3, Vector4 } from 'three';
import type { Mode } from '../scene/options.ts';
import { LINES_GLSL, withEdits } from '../scene/shaderEdits.ts';
import { CLAY, LEGEND_DIMMING } from '../scene/surfaceLook.ts';
import { TILE_CELLS } from './quadtree.ts';
import { SURFACE_GLSL } from './surfaceShader.ts';
import { createTextureUniforms, TEXTURES_GLSL } from './textureShader.ts';

export type Colouring = 'natural' | 'painted' | 'clay' | 'slope' | 'layer' | 'mask';

/** Each set of these is a shader of its own, so that a field pays only for what it has. */
export type Feature = Colouring | Mode | 'cover' | 'water' | 'hole' | 'textured';

const texture = () => ({ value: null as Texture | null });

export const createTerrainUniforms = () => ({
  /** West, north, east, south. */
  extent: { value: new Vector4() },
  heights: { value: new Vector2() },
  base: { value: 0 },
  quads: { value: 1 },
  ramp: texture(),
  span: { value: new Vector2() },
  logarithmic: { value: false },
  grain: texture(),
  occlusion: { value: 1 },
  contourInterval: { value: 0 },
  towardsSun: { value: new Vector3() },
  ...createTextureUniforms(),
});

export type TerrainUniforms = ReturnType<typeof createTerrainUniforms>;

const createTileUniforms = () => ({
  /** The north-west corner, and the size. */
  area: { value: new Vector4() },
  corners: { value: new Vector4() },
  /** The tile's corner within its parent. */
  quarter: { value: new Vector2() },
  ownGround: texture(),
  ownSheets: texture(),
  parentGround: texture(),
  parentSheets: texture(),
  ownShares: texture(),
  parentShares: texture(),
});

const SHARED = /* glsl */ `
  uniform vec4 extent, area, corners;
  uniform vec2 quarter;
  uniform highp sampler2D ownGround, parentGround;
  uniform highp sampler2DArray ownSheets, parentSheets;
  varying vec3 place;
  varying vec2 inTile;
  varying float wall;

  vec2 texel(vec2 at) { return (at * ${TILE_CELLS}.0 + 0.5) / ${TILE_CELLS + 1}.0; }
  float parentShare(vec2 at) {
    return smoothstep(0.5, 1.0, mix(mix(corners.x, corners.y, at.x), mix(corners.z, corners.w, at.x), at.y));
  }
  // Heights need 32 bits, and filtering such a texture is an extension that a graphics card may lack.
  vec4 filtered(highp sampler2D ground, vec2 at) {
    vec2 inCells = clamp(at, 0.0, 1.0) * ${TILE_CELLS}.0;
    ivec2 cell = min(ivec2(inCells), ${TILE_CELLS - 1});
    vec2 blend = inCells - vec2(cell);
    vec4 north = mix(texelFetch(ground, cell, 0), texelFetch(ground, cell + ivec2(1, 0), 0), blend.x);
    vec4 south = mix(texelFetch(ground, cell + ivec2(0, 1), 0), texelFetch(ground, cell + 1, 0), blend.x);
    return mix(north, south, blend.y);
  }
  vec4 groundAt(vec2 at, float share) {
    vec4 own = filtered(ownGround, at);
    return share > 0.0 ? mix(own, filtered(parentGround, quarter + at / 2.0), share) : own;
  }
  vec4 sheetAt(vec2 at, float share, float sheet) {
    vec4 own = textureLod(ownSheets, vec3(texel(at), sheet), 0.0);
    return share > 0.0 ? mix(own, textureLod(parentSheets, vec3(texel(quarter + at / 2.0), sheet), 0.0), share) : own;
  }
`;

const vertex = {
  common: `${SHARED} uniform float quads, base;`,
  uv_vertex: /* glsl */ `
    vec2 knot = clamp(position.xz, 0.0, quads);
    vec2 beyond = position.xz - knot;
    // Along a coarser neighbour every other vertex joins the one before it, which leaves that neighbour's edge.
    if (parentShare(knot / quads) > 0.99999) knot -= mod(knot, 2.0);
    place.xz = min(area.xy + area.zw * knot / quads, extent.zw);
    inTile = (place.xz - area.xy) / area.zw;
    float share = parentShare(inTile);
    vec4 atEdge = step(vec4(place.xz - extent.xy, extent.zw - place.xz) / area.zwzw, vec4(1e-4));
    wall = min(dot(atEdge, max(vec4(-beyond, beyond), 0.0)), 1.0);
    place.y = wall > 0.0 ? base : groundAt(inTile, share).x;
  `,
  beginnormal_vertex: /* glsl */ `
    vec2 gradient = sheetAt(inTile, share, 0.0).xy;
    objectNormal = normalize(vec3(-gradient.x, 1.0, -gradient.y));
  `,
  begin_vertex: 'transformed = place;',
};

/** A coarse mesh cuts corners, and would bury a road. Its error grows with distance, and so does this allowance. */
const GIVE_WAY = /* glsl */ `
  float allowance = min(0.45 * area.z / quads, 0.02 * abs(mvPosition.z));
  vec4 further = projectionMatrix * vec4(mvPosition.xy, mvPosition.z * (1.0 + 0.002) - allowance, 1.0);
  gl_Position.z = further.z / further.w * gl_Position.w;
`;

const fragment = {
  common: /* glsl */ `
    ${SHARED}
    uniform vec2 heights, span;
    uniform vec3 towardsSun;
    uniform sampler2D grain, ramp;
    uniform float occlusion, contourInterval;
    uniform bool logarithmic;
    ${LINES_GLSL}
    ${SURFACE_GLSL}
    #ifdef TEXTURED
      uniform mediump sampler2DArray ownShares, parentShares;
      vec4 sharesAt(int sheet) {
        #ifdef NATURAL
          return sheet == 0 ? naturalShares[0] : naturalShares[1];
        #else
          vec4 own = textureLod(ownShares, vec3(texel(inTile), sheet), 0.0);
          return mix(own, textureLod(parentShares, vec3(texel(quarter + inTile / 2.0), sheet), 0.0), parentShare(inTile));
        #endif
      }
      ${TEXTURES_GLSL}
    #endif
    vec3 rampAt(float value) {
      float along = span.y > span.x ? (value - span.x) / (span.y - span.x) : 0.5;
      return ${LEGEND_DIMMING} * textureLod(ramp, vec2(along, 0.5), 0.0).rgb;
    }
  `,
  color_fragment: /* glsl */ `
    float share = parentShare(inTile);
    vec4 ground = groundAt(inTile, share);
    vec4 shape = sheetAt(inTile, share, 0.0);
    vec3 upwards = normalize(vec3(-shape.x, 1.0, -shape.y));
    vec3 colour = vec3(${CLAY.toArray()});
    float wet = 0.0;
    // Roughness and occlusion.
    vec2 finish = vec2(1.0);
    #if defined(NATURAL) || defined(PAINTED)
      vec4 fine = texture2D(grain, mat2(0.8, 0.6, -0.6, 0.8) * (place.xz + vec2(0.9, 0.3) * place.y) / 170.0) - 0.5;
      vec4 cover = vec4(0.0);
      float rockiness = 0.0;
      vec3 unweathered = upwards;
      #ifdef PAINTED
        colour = max(sheetAt(inTile, share, 2.0).rgb, 0.0);
        upwards = weatheredFace(place, upwards, colour);
      #else
        #ifdef COVER
          cover = sheetAt(inTile, share, 1.0);
        #endif
        vec4 coarse = texture2D(grain, (place.xz + vec2(0.9, -1.3) * place.y) / 1700.0) - 0.5;
        colour = naturalColour(place, shape, cover, coarse, fine, rockiness);
      #endif
      float road = saturate(cover.w);
      colour = laid(colour, vec3(0.3, 0.255, 0.19) * (1.0 + 0.3 * fine.z), GRAVEL, road);
      upwards = normalize(upwards + vec3(fine.z, 0.0, fine.w) * (0.12 + 1.1 * rockiness) * (1.0 - road));
      #ifdef TEXTURED
        wearTextures(unweathered, colour, upwards, finish);
      #endif
      #ifdef WATER
        wet = smoothstep(0.0, max(0.05, 0.5 * fwidth(ground.y)), ground.y);
        colour = mix(colour, throughWater(colour, max(ground.y, 0.0)), wet);
        upwards = normalize(mix(upwards, vec3(0.07 * fine.x, 1.0, 0.07 * fine.y), wet));
      #endif
    #elif defined(SLOPE)
      colour = rampAt(degrees(atan(length(shape.xy))));
    #elif defined(LAYER)
      colour = rampAt(logarithmic ? log(1.0 + max(ground.z, 0.0)) : ground.z);
    #elif defined(MASK)
      colour = mix(colour, vec3(0.62, 0.07, 0.035), 0.92 * saturate(ground.z));
    #endif
    float openness = mix(1.0, clamp(0.92 - 0.7 * shape.z - 0.6 * shape.w, 0.35, 1.15), occlusion * (1.0 - wet));

    #if defined(CONTOURS)
      float lines = contoursAt(ground.x - max(ground.y, 0.0), contourInterval);
      colour = mix(mix(colour, vec3(0.45, 0.43, 0.38), 0.35), vec3(0.035, 0.016, 0.008), lines);
    #elif defined(WIREFRAME)
      vec2 cell = inTile * ${TILE_CELLS}.0;
      // Every second, fourth or eighth line, where the cells are too small to tell apart.
      cell /= exp2(max(0.0, ceil(log2(7.0 * max(fwidth(cell.x), fwidth(cell.y))))));
      colour = mix(0.1 * colour, vec3(0.5, 0.58, 0.66), max(linesAt(cell.x), linesAt(cell.y)));
    #endif
    vec3 outwards = normalize(cross(dFdx(place), dFdy(place)));
    if (wall != 0.0) {
      float depth = max(ground.x - place.y, 0.0);
      totalEmissiveRadiance = vec3(0.075, 0.066, 0.06);
      #ifdef WATER
        if (depth < ground.y) totalEmissiveRadiance = throughWater(vec3(0.0), depth);
      #endif
      totalEmissiveRadiance *= 0.65 + 0.4 * dot(outwards, towardsSun);
      colour = vec3(0.0);
      wet = 0.0;
    }
    #ifdef HOLE
      if (ground.w > 0.5) discard;
    #endif
    diffuseColor.rgb = colour;
  `,
  normal_fragment_maps: 'normal = normalize(mat3(viewMatrix) * upwards);',
  aomap_fragment: /* glsl */ `
    reflectedLight.indirectDiffuse *= openness;
    reflectedLight.directDiffuse *= mix(1.0, openness, 0.25);
    #ifdef TEXTURED
      finish = mix(finish, vec2(1.0), wall != 0.0 ? 1.0 : wet);
      reflectedLight.indirectDiffuse *= finish.y;
      reflectedLight.directDiffuse *= mix(1.0, finish.y, 0.7);
      totalEmissiveRadiance += sheen(normal, geometryViewDir, directLight.direction, finish.x) * finish.y * directLight.color;
    #endif
    #ifdef WATER
      vec3 mirrored = reflect(-geometryViewDir, normal);
      float fresnel = 0.02 + 0.7 * pow(1.0 - saturate(dot(geometryViewDir, normal)), 5.0);
      float glint = pow(saturate(dot(mirrored, mat3(viewMatrix) * towardsSun)), 300.0);
      totalEmissiveRadiance += wet * (fresnel * vec3(0.4, 0.55, 0.8) + 0.5 * glint * directLight.color);
    #endif
  `,
};

const shadowFragment = {
  common: SHARED,
  clipping_planes_fragment: /* glsl */ `
    #ifdef HOLE
      if (groundAt(inTile, 0.0).w > 0.5) discard;
    #endif
  `,
};

export function createTileMaterials(shared: TerrainUniforms, features: readonly Feature[]) {
  const own = createTileUniforms();
  const uniforms = { ...shared, ...own };
  const name = 'terrain';
  const lit = withEdits(new MeshLambertMaterial(), {
    name,
    uniforms,
    vertex: { ...vertex, project_vertex: GIVE_WAY },
    fragment,
  });
  const shadow = withEdits(new MeshDepthMaterial(), { name, uniforms, vertex, fragment: shadowFragment });
  lit.shadowSide = lit.side;
  lit.defines = Object.fromEntries(features.map((feature) => [feature.toUpperCase(), '']));
  shadow.defines = features.includes('hole') ? { HOLE: '' } : {};
  return { lit, shadow, uniforms: own };
}
