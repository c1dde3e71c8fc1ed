/** The colours of bare terrain and of water. All are linear. */

export const SURFACE_GLSL = /* glsl */ `
  vec3 naturalColour(vec3 place, vec4 shape, vec4 cover, vec4 coarse, vec4 fine, out float rockiness) {
    float slope = length(shape.xy);
    float relief = heights.y - heights.x;
    float altitude = (place.y - heights.x) / max(relief, 1.0);
    float alpine = smoothstep(300.0, 800.0, relief);
    float damp = clamp(shape.z * 1.3 + shape.w * 2.0, -1.0, 1.0);
    float soil = 1.0 - exp(-0.5 * max(cover.y, 0.0));
    float rubble = 1.0 - exp(-0.8 * max(cover.z, 0.0));
    float stream = smoothstep(3.2, 5.4, cover.x);
    float mottle = coarse.x * 0.6 + fine.x * 0.5;
    float barren = alpine * smoothstep(0.3, 0.68, altitude + 0.2 * coarse.y - 0.12 * damp);

    float lush = 0.56 + 0.6 * damp + 0.4 * stream + 0.7 * mottle - 0.3 * altitude;
    vec3 colour = mix(vec3(0.235, 0.205, 0.08), vec3(0.1, 0.145, 0.038), smoothstep(0.0, 0.65, lush));
    colour = mix(colour, vec3(0.04, 0.08, 0.028), smoothstep(0.55, 1.15, lush + 0.4 * min(slope, 0.6) - 0.1));
    colour = mix(colour, vec3(0.15, 0.18, 0.055), 0.6 * soil * (1.0 - smoothstep(0.1, 0.35, slope)));
    colour = mix(colour, vec3(0.2, 0.17, 0.115), 0.85 * barren);

    vec3 earth = vec3(0.23, 0.175, 0.11);
    colour = mix(colour, earth, 0.7 * smoothstep(0.5, 0.85, slope + 0.4 * mottle - 0.3 * damp));
    float beds = texture2D(grain, vec2(0.002 * (place.x + place.z) / 8.0, place.y / 420.0 + 0.03 * coarse.z)).y - 0.5;
    vec3 rock = mix(vec3(0.13, 0.125, 0.125), vec3(0.27, 0.235, 0.195), saturate(0.5 + 0.9 * beds + fine.y - 1.6 * shape.w));
    rockiness = smoothstep(0.74, 0.98, slope + 0.4 * mottle - 0.9 * shape.w + 0.32 * barren - 0.2 * soil);
    colour = mix(colour, rock, rockiness);
    float scree = rubble * smoothstep(0.25, 0.55, slope + 0.4 * mottle) * (0.3 + 0.6 * barren);
    colour = mix(colour, vec3(0.29, 0.265, 0.23), scree);
    colour = mix(colour, vec3(0.27, 0.26, 0.225), 0.75 * smoothstep(5.2, 6.2, cover.x + fine.x));
    colour *= 1.0 + 0.4 * fine.z;

    float snowLine = altitude + 0.12 * coarse.y + 0.22 * damp - 0.05 * shape.y;
    float snow = smoothstep(0.66, 0.72, snowLine - 0.5 * (1.0 - alpine));
    snow *= 1.0 - smoothstep(0.8, 1.05, slope + 0.4 * fine.x - 1.2 * shape.w - (altitude - 0.7));
    rockiness *= 1.0 - max(snow, scree);
    return mix(colour, vec3(0.72, 0.74, 0.78), snow);
  }

  // Red is absorbed first, so the bed shows through as turquoise before it is lost in blue.
  vec3 throughWater(vec3 bed, float depth) {
    vec3 scattered = mix(vec3(0.02, 0.15, 0.17), vec3(0.004, 0.032, 0.085), 1.0 - exp(-depth / 14.0));
    return mix(scattered, mix(bed, vec3(0.26, 0.24, 0.17), 0.5), exp(-(depth + 0.4) * vec3(0.9, 0.36, 0.3)));
  }
`;
