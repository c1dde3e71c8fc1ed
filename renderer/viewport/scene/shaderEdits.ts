import type { Material } from 'three';

export interface ShaderEdits {
  /** Tells these edits from all others, so that materials which share them share one program. */
  readonly name: string;
  readonly uniforms: Record<string, { value: unknown }>;
  /** Code to put after each named chunk of three's shader. */
  readonly vertex?: Readonly<Record<string, string>>;
  readonly fragment?: Readonly<Record<string, string>>;
}

function insert(source: string, additions: Readonly<Record<string, string>> = {}): string {
  return source.replace(/#include <(\w+)>/g, (line, chunk) => `${line}\n${additions[chunk] ?? ''}`);
}

/** Extends one of three's materials, which keeps its lights, shadows and fog. Edits add up, in order. */
export function withEdits<Edited extends Material>(material: Edited, ...edits: readonly ShaderEdits[]): Edited {
  material.customProgramCacheKey = () => edits.map(({ name }) => name).join();
  material.onBeforeCompile = (shader) => {
    for (const { uniforms, vertex, fragment } of edits.toReversed()) {
      Object.assign(shader.uniforms, uniforms);
      shader.vertexShader = insert(shader.vertexShader, vertex);
      shader.fragmentShader = insert(shader.fragmentShader, fragment);
    }
  };
  return material;
}

/** The cover of lines a pixel wide at the whole numbers of `value`. They fade where they would crowd. */
export const LINES_GLSL = /* glsl */ `
  float linesAt(float value) {
    float perPixel = max(fwidth(value), 1e-6);
    float cover = 1.0 - min(abs(fract(value - 0.5) - 0.5) / perPixel, 1.0);
    return cover * (1.0 - smoothstep(0.15, 0.5, perPixel)) * step(2e-6, perPixel);
  }
  float contoursAt(float height, float interval) {
    return max(0.5 * linesAt(height / interval), linesAt(height / interval / 5.0));
  }
`;
