/** The sea is no mesh: each pixel's ray meets a sphere with waves on it, so it is smooth from orbit and from the beach. */
export const OCEAN_GLSL = /* glsl */ `
  struct Ocean {
    vec3 shallowColour, deepColour;
    float level, depth, clarity, waveHeight, waveLength, speed, ripples, glint, glintBands, foam;
  };
  uniform Ocean ocean;

  float seaRadius() { return planet.radius + ocean.level; }

  // Plane waves through space, which a sphere cuts with no pole or seam. Gives the gradient, then the height.
  vec4 wavesAt(vec3 place) {
    vec4 sum = vec4(0.0);
    vec3 way = vec3(0.78, 0.3, 0.55);
    float number = PI2 / ocean.waveLength;
    float height = 0.2 * ocean.waveHeight;
    place += 0.8 * ocean.waveLength * noiseAt(place / (3.0 * ocean.waveLength)).xyz;
    for (int wave = 0; wave < 4; wave++) {
      float phase = number * dot(way, place) - 0.5 * sqrt(9.8 * number) * ocean.speed * time;
      sum += height * vec4(way * number * cos(phase), sin(phase));
      way = TWIST * way.yzx;
      number *= 1.31;
      height *= 0.66;
    }
    return sum;
  }

  // The most that the surface lies above or below its sphere.
  float swell() {
    #ifdef CHEAP_OCEAN
    return 0.0;
    #else
    return 0.5 * ocean.waveHeight;
    #endif
  }

  float overSea(vec3 place) {
    #ifdef CHEAP_OCEAN
    return length(place) - seaRadius();
    #else
    return length(place) - seaRadius() - wavesAt(place).w;
    #endif
  }

  // How far a ray from the air goes before it meets the water, if that is less than the limit. One that passes within
  // a pixel of the horizon meets it too, and covers only part of that pixel.
  float meetSea(vec3 from, vec3 way, float limit, out float cover) {
    float nearest = max(-dot(from, way), 0.0);
    float pixel = pixelWidth + pixelAngle * nearest;
    vec2 troughs = crossSphere(from, way, seaRadius() - swell());
    bool isSteep = troughs.x < troughs.y && troughs.x > 0.0;
    float least = length(from + way * nearest) - seaRadius();
    cover = 1.0;
    if (swell() <= 0.0 && isSteep) return troughs.x;
    if (swell() > 0.0) {
      vec2 crests = crossSphere(from, way, seaRadius() + swell());
      float first = max(crests.x, 0.0);
      float stride = (min(isSteep ? troughs.x : crests.y, limit) - first) / 10.0;
      if (stride <= 0.0) return FAR;
      float before = overSea(from + way * first);
      least = FAR;
      for (int taken = 1; taken <= 10; taken++) {
        float along = first + stride * float(taken);
        float now = overSea(from + way * along);
        if (now <= 0.0) return along + stride * now / (before - now);
        if (now < least) nearest = along;
        least = min(least, now);
        before = now;
      }
    }
    cover = 1.0 - least / max(pixel, 1e-6);
    return cover > 0.0 && limit >= FAR && nearest > 0.0 ? nearest : FAR;
  }

  vec3 lightOnWater(vec3 place, float shade) {
    return SUN * sunlightAt(place) * shade * saturate(dot(normalize(place), towardsSun) + 0.1) + skylightAt(place);
  }

  vec3 waterColour(float through) {
    return mix(ocean.shallowColour, ocean.deepColour, 1.0 - exp(-through / ocean.depth));
  }

  vec3 waterTint(float clear) {
    return mix(ocean.shallowColour / max(max3(ocean.shallowColour), 1e-4), vec3(1.0), clear);
  }

  vec3 seaNormal(vec3 place, vec3 up, float pixel) {
    vec3 at = place * 9.0 / ocean.waveLength;
    float flow = 0.6 * ocean.speed * time;
    // What is smaller than a pixel would only sparkle.
    float size = ocean.waveLength / pixel;
    vec3 ripple = noiseAt(at * 0.37 + 0.5 * flow).xyz * smoothstep(1.0, 6.0, size);
    #ifndef CHEAP_OCEAN
    ripple += noiseAt(TWIST * at * 1.6 - flow).yzw * smoothstep(8.0, 40.0, size);
    ripple += 0.8 * noiseAt(at.zxy * 5.0 + flow).wxy * smoothstep(30.0, 150.0, size);
    #endif
    vec3 tilt = 0.3 * ocean.ripples * ripple + wavesAt(place).xyz * smoothstep(3.0, 30.0, size);
    return normalize(up - tilt + up * dot(tilt, up));
  }

  float glintOf(vec3 normal, vec3 way) {
    float angle = distance(normalize(towardsSun - way), normal) / max(0.17 * ocean.glint, 1e-5);
    float glint = exp(-angle * angle);
    if (ocean.glintBands < 1.0) return glint;
    float steps = glint * ocean.glintBands + 0.35;
    return (floor(steps) + smoothstep(0.88, 1.0, fract(steps))) / ocean.glintBands;
  }

  // A line at the water's edge, and torn bands that run in towards it.
  float foamAt(vec3 place, float depth) {
    if (depth >= ocean.foam) return 0.0;
    float share = depth / ocean.foam;
    vec3 at = place / ocean.foam;
    float flow = ocean.speed * time;
    float torn = noiseAt(at * 0.6 + 0.1 * flow).x + 0.6 * noiseAt(TWIST * at * 3.5).y;
    float bands = smoothstep(0.0, 0.25, sin(share * 16.0 + 1.6 * flow + 2.5 * torn) + 1.2 * torn - 0.35 - 0.9 * share);
    float foam = max(0.8 * bands * fadeOut(0.7, 1.0, share), fadeOut(0.02, 0.14, share + 0.12 * torn));
    // As it thins, it breaks into lace.
    float holes = abs(noiseAt(at.yzx * 4.0).z + 0.6 * noiseAt(TWIST * at * 13.0).w);
    return smoothstep(0.0, 0.3, foam * foam * 0.55 - holes + 0.1) * smoothstep(0.0, 0.3, foam);
  }

  // The surface at a place, with so many metres of water between it and what is behind.
  vec3 shadeSea(vec3 behind, vec3 place, vec3 way, float through, float pixel, float open) {
    vec3 up = normalize(place);
    vec3 normal = seaNormal(place, up, pixel);
    float shade = sunShadeAt(place) * cloudShadeAt(place);
    vec3 light = open * lightOnWater(place, shade);
    float steepness = saturate(-dot(way, up));
    float depth = through * max(steepness, 0.12);
    float clear = exp(-through / (ocean.clarity * mix(0.6, 1.0, steepness)));
    vec3 tint = waterTint(clear);
    // By the length of the ray and not by depth, so that one which skims the bed agrees with one that just misses it.
    vec3 colour = mix(waterColour(through) * light, behind * tint, clear);

    float mirror = 0.02 + 0.75 * pow(1.0 - saturate(-dot(way, normal)), 5.0);
    vec3 sunlight = open * SUN * sunlightAt(place);
    float sunwards = pow(saturate(dot(reflect(way, normal), towardsSun)), 6.0);
    vec3 sky = open * 1.1 * skylightAt(place) + 1.5 * airDepth().b * sunlight * sunwards;
    float wet = smoothstep(0.0, 0.05 * ocean.clarity, through);
    colour = mix(colour, sky, mirror * wet) + sunlight * shade * glintOf(normal, way) * wet * (0.9 + 5.0 * mirror);
    return mix(colour, 0.85 * light, foamAt(place, depth) * smoothstep(0.0, 0.02 * ocean.foam + 1e-6, depth));
  }

  vec3 underWater(vec3 behind, vec3 eye, float through) {
    float clear = exp(-through / (4.0 * ocean.clarity));
    vec3 tint = waterTint(0.5 * clear);
    return mix(waterColour(seaRadius() - length(eye) + 0.3 * through) * lightOnWater(eye, 0.6), behind * tint, clear);
  }
`;
