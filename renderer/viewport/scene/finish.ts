/** The last pass: it takes the scene's linear light and depth, and adds occlusion, the backdrop and tone mapping. */
import { Color, Matrix4, ShaderMaterial, type Texture, Vector2, Vector3 } from 'three';

export const SCREEN_VERTEX_GLSL = /* glsl */ `
  varying vec2 at;
  void main() {
    at = uv;
    gl_Position = vec4(position.xy, 0.0, 1.0);
  }
`;

/** From 0 to 1, and unlike the next pixel's: Jimenez's interleaved gradient noise. */
export const JITTER_GLSL = 'fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))))';

const fragmentShader = /* glsl */ `
  #include <common>
  #include <tonemapping_pars_fragment>
  uniform sampler2D light, depth;
  uniform mat4 fromClip, toWorld;
  uniform vec2 reach;
  uniform vec3 upper, lower, horizon, towardsSun;
  uniform bool sky, orthographic;
  varying vec2 at;

  vec3 placeAt(vec2 where) {
    vec4 place = fromClip * vec4(vec3(where, textureLod(depth, where, 0.0).r) * 2.0 - 1.0, 1.0);
    return place.xyz / place.w;
  }

  // Opposite neighbours of a place on a plane rise and fall alike, so only creases darken, and no normal is needed.
  float openness(float jitter) {
    vec3 centre = placeAt(at);
    vec3 towardsEye = orthographic ? vec3(0.0, 0.0, 1.0) : normalize(-centre);
    float radius = reach.y * 2.0 * fromClip[1][1] * (orthographic ? 1.0 : -centre.z);
    float closed = 0.0;
    for (int pair = 0; pair < 10; pair++) {
      float angle = (float(pair) + jitter) * 2.4;
      vec2 offset = vec2(cos(angle), sin(angle)) * reach * (float(pair) + 1.0 + jitter) / 11.0;
      vec3 one = placeAt(at + offset) - centre;
      vec3 other = placeAt(at - offset) - centre;
      float crease = dot(normalize(one) + normalize(other), towardsEye) - 0.1;
      float nearest = max(dot(one, towardsEye), dot(other, towardsEye));
      closed += saturate(crease) * (1.0 - smoothstep(radius, 4.0 * radius, nearest));
    }
    return 1.0 - 0.085 * closed;
  }

  vec3 backdrop() {
    if (!sky) return mix(upper, lower, smoothstep(0.0, 1.1, length((at - vec2(0.5, 0.7)) * vec2(0.8, 1.0))));
    vec4 far = fromClip * vec4(at * 2.0 - 1.0, 0.0, 1.0);
    vec3 direction = normalize(mat3(toWorld) * (far.xyz / far.w));
    vec3 colour = mix(horizon, horizon * vec3(0.2, 0.4, 0.8), 1.0 - exp(-3.5 * max(direction.y + 0.12, 0.0)));
    return NeutralToneMapping(colour + vec3(0.6, 0.45, 0.25) * pow(max(dot(direction, towardsSun), 0.0), 24.0));
  }

  void main() {
    vec4 scene = texture2D(light, at);
    float jitter = ${JITTER_GLSL};
    vec3 colour = scene.rgb / max(scene.a, 1e-4);
    if (reach.y > 0.0 && texture2D(depth, at).r < 1.0) colour *= openness(jitter);
    vec3 behind = sRGBTransferOETF(vec4(backdrop(), 1.0)).rgb;
    vec3 front = sRGBTransferOETF(vec4(NeutralToneMapping(colour + 0.025), 1.0)).rgb;
    // The dither keeps the backdrop from banding.
    gl_FragColor = vec4(mix(behind, front, saturate(scene.a)) + (jitter - 0.5) / 255.0, 1.0);
  }
`;

export function createFinish() {
  const uniforms = {
    light: { value: null as Texture | null },
    depth: { value: null as Texture | null },
    fromClip: { value: new Matrix4() },
    toWorld: { value: new Matrix4() },
    /** Of the occlusion, as a share of the picture; zero turns it off. */
    reach: { value: new Vector2() },
    upper: { value: new Color() },
    lower: { value: new Color() },
    horizon: { value: new Color() },
    towardsSun: { value: new Vector3() },
    sky: { value: false },
    orthographic: { value: false },
    toneMappingExposure: { value: 1 },
  };
  return {
    uniforms,
    material: new ShaderMaterial({ uniforms, vertexShader: SCREEN_VERTEX_GLSL, fragmentShader, depthTest: false }),
  };
}
