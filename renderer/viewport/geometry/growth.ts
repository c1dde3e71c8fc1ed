/** Plays the growth of roots with the shader that docs/roots.md gives for engines, and dresses them in bark. */
import type { Geometry } from '../../../graph-runtime/data/geometry.ts';
import type { ShaderEdits } from '../scene/shaderEdits.ts';

export type GrowthUniforms = { readonly growth: { value: number }; readonly bark: { value: boolean } };

export function canGrow({ attributes: { detail, point } }: Geometry): boolean {
  return detail.has('radiusScale') && ['uv2', 'uv3'].every((name) => point.get(name)?.type === 'vector2');
}

/** For each point: the growth at which it appears, its radius in metres, and 1 if it is part of a root at all. */
export function growthChannel({ attributes: { point }, positions }: Geometry): Float32Array {
  const [uv2, uv3] = ['uv2', 'uv3'].map((name) => point.get(name)?.values ?? []);
  const channel = new Float32Array(positions.length);
  for (let index = 0; index < positions.length / 3; index++) {
    const scale = uv3[index * 2 + 1];
    if (!(scale > 0)) continue;
    channel[index * 3] = uv2[index * 2] + uv3[index * 2];
    channel[index * 3 + 1] = uv2[index * 2 + 1] * scale;
    channel[index * 3 + 2] = 1;
  }
  return channel;
}

/** The shape alone, which shadows need too. */
export const growthEdits = (uniforms: GrowthUniforms): ShaderEdits => ({
  name: 'growth',
  uniforms,
  vertex: {
    common: 'attribute vec3 growing; uniform float growth; varying float age;',
    begin_vertex: /* glsl */ `
      age = growing.z > 0.0 ? growth - growing.x : 1.0;
      float closed = 1.0 - clamp(age / 0.08, 0.0, 1.0);
      transformed -= normal * growing.y * closed * closed;`,
  },
  fragment: {
    common: 'varying float age;',
    clipping_planes_fragment: 'if (age < 0.0) discard;',
  },
});

/** A root's normal hardly changes along it, so noise over the normal makes streaks that run lengthwise. */
export const barkEdits = (uniforms: GrowthUniforms): ShaderEdits => ({
  name: 'bark',
  uniforms,
  vertex: {
    common: 'varying vec3 grain; varying vec3 barkPlace; varying float wood;',
    begin_vertex: 'grain = normal * 3.2 + position * 2.0; barkPlace = position; wood = growing.z;',
  },
  fragment: {
    common: /* glsl */ `
      uniform bool bark; varying vec3 grain; varying vec3 barkPlace; varying float wood;
      float barkNoise(vec3 place) {
        vec3 blend = smoothstep(0.0, 1.0, fract(place));
        vec4 corners = dot(floor(place), vec3(1.0, 57.0, 113.0)) + vec4(0.0, 57.0, 113.0, 170.0);
        vec4 edges = mix(fract(sin(corners) * 4375.85), fract(sin(corners + 1.0) * 4375.85), blend.x);
        vec2 faces = mix(edges.xz, edges.yw, blend.y);
        return mix(faces.x, faces.y, blend.z);
      }`,
    color_fragment: /* glsl */ `
      if (bark && wood > 0.5) {
        float furrows = 0.6 * barkNoise(grain * 1.4) + 0.4 * barkNoise(grain * 3.5 + barkPlace * 9.0);
        vec3 old = mix(vec3(0.15, 0.075, 0.036), vec3(0.2, 0.145, 0.09), barkNoise(barkPlace * 2.3));
        vec3 tint = mix(vec3(0.36, 0.25, 0.13), old, smoothstep(0.0, 0.3, age));
        diffuseColor.rgb = tint * mix(0.35, 1.3, smoothstep(0.25, 0.7, furrows));
      }`,
  },
});
