import { NOISE_GLSL } from './sky.ts';
import { meanOf, type TextureSet } from './textureSets.ts';
import { MAP_GLSL } from './textures.ts';

/** GLSL for `splat`, which gives the ground's colour and normal. */
export const splatShader = (sets: TextureSet[]) => /* glsl */ `${NOISE_GLSL}${MAP_GLSL}
uniform vec4 tileBounds;
uniform sampler2D normalMap, colourMap;
uniform highp sampler2DArray splatMaps, setColours, setNormals;
const int SETS = ${sets.length}, MAPS = ${Math.ceil(sets.length / 4)};
const int ROCK = ${Math.max(0, sets.map(({ name }) => name).indexOf('rock'))};
const float SIZES[SETS] = float[](${sets.map(({ size }) => size.toFixed(3))});
const vec3 MEANS[SETS] = vec3[](${sets.map(({ colour }) => `vec3(${meanOf(colour)})`)});
vec3 at, dx, dy;

vec4 linear(vec4 texel) { return vec4(texel.rgb * texel.rgb, texel.a); }
float unlike(vec3 one, vec3 other) { return length(log((one + 1e-4) / other)); }

// Adds a share of one set, as seen along one axis. Larger copies lie over it, and each fades before its repeats show.
void project(int set, vec3 right, vec3 down, float share, inout vec4 colour, inout vec3 tilt) {
  if (share <= 0.0) return;
  vec4 mean = vec4(MEANS[set], 0.5), texel = mean;
  mat2x3 axes = mat2x3(right, down) / SIZES[set];
  for (int copy = 0; copy < (set == ROCK ? 3 : 2); copy++, axes *= mat2(0.18, 0.05, -0.05, 0.18)) {
    vec2 across = dx * axes, along = dy * axes;
    float strength = (copy == 0 || set == ROCK ? 1.0 : 0.7) * (1.0 - smoothstep(0.012, 0.06, length(abs(across) + abs(along))));
    if (strength == 0.0) continue;
    vec3 place = vec3(at * axes, set);
    texel *= mix(vec4(1), linear(textureGrad(setColours, place, across, along)) / mean, strength);
    vec2 bump = 2.0 * textureGrad(setNormals, place, across, along).xy - 1.0;
    tilt += 0.7 * strength * share * (bump.x * right - bump.y * down);
  }
  colour += share * texel;
}

void splat(out vec3 albedo, inout vec3 normal) {
  at = vPositionW;
  vec4 weights[MAPS];
#ifdef VERTEXCOLOR
  // A cave has no maps. It is rock, but for the parts of its mouth whose colour is more like the first layer's.
  vec4 painted = vec4(vColor.rgb, 1);
  float rock = smoothstep(-0.5, 0.2, unlike(painted.rgb, MEANS[0]) - unlike(painted.rgb, MEANS[ROCK]));
  for (int map = 0; map < MAPS; map++) weights[map] = vec4(0);
  weights[0][0] = 1.0 - rock;
  weights[ROCK / 4][ROCK % 4] += rock;
#else
  vec4 painted = toLinearSpace(readMap(colourMap, at, tileBounds));
  normal = normalize((2.0 * readMap(normalMap, at, tileBounds).xzy - 1.0) * vec3(1, 1, -1));
  vec2 place = placeInMap(at, tileBounds, textureSize(splatMaps, 0).x);
  for (int map = 0; map < MAPS; map++) weights[map] = texture(splatMaps, vec3(place, map));
#endif
  vec2 patches = vec2(noise(at.xz / 19.0), noise(at.zx / 7.0));
  dx = dFdx(at);
  dy = dFdy(at);
  // Bent a little, the repeats do not line up.
  at.xz += vec2(5, 2) * patches;
  vec3 shares = max(abs(normal) - 0.45, 0.0), colours = vec3(0), means = vec3(0), tilts = vec3(0);
  shares /= shares.x + shares.y + shares.z;
  float total = 1e-20;
  for (int set = 0; set < SETS; set++) {
    float weight = weights[set / 4][set % 4];
    if (weight < 0.02) continue;
    vec4 colour = vec4(0);
    vec3 tilt = vec3(0);
    project(set, vec3(1, 0, 0), vec3(0, 0, 1), shares.y, colour, tilt);
    project(set, vec3(0, 0, 1), vec3(0, -1, 0), shares.x, colour, tilt);
    project(set, vec3(1, 0, 0), vec3(0, -1, 0), shares.z, colour, tilt);
    // Where layers meet, the higher texture prevails.
    float claim = pow(weight * (0.3 + colour.a), 3.0);
    colours += claim * colour.rgb;
    tilts += claim * tilt;
    total += claim;
    means += weight * MEANS[set];
  }
  vec3 tint = mix(vec3(1), clamp(painted.rgb / (means + 1e-4), 0.3, 3.0), painted.a);
  albedo = colours / total * tint * (0.82 + dot(patches, vec2(0.22, 0.14)));
  albedo *= mix(vec3(0.8, 0.88, 0.9), vec3(1.2, 1.08, 1.0), noise(at.xz / 70.0 + 0.6 * patches));
  normal = normalize(normal + tilts / total);
}`;
