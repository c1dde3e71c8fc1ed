/** The ground grid, with the X and Z axes. Its cells change by tens with the zoom. */
import { Color, DoubleSide, Mesh, PlaneGeometry, ShaderMaterial, Vector3 } from 'three';
import { token } from '../../theme/theme.ts';
import type { Lens } from '../camera/lens.ts';
import { LINES_GLSL } from './shaderEdits.ts';

const vertexShader = /* glsl */ `
  varying vec2 fromCentre;
  varying vec3 place;
  void main() {
    fromCentre = position.xy;
    place = (modelMatrix * vec4(position, 1.0)).xyz;
    // Further off in depth alone, so that it never shows through ground that lies on it.
    vec3 seen = (viewMatrix * vec4(place, 1.0)).xyz;
    gl_Position = projectionMatrix * vec4(seen * (isOrthographic ? vec3(1.0, 1.0, 1.025) : vec3(1.025)), 1.0);
  }
`;

const fragmentShader = /* glsl */ `
  uniform float cell, fineness;
  uniform vec3 ink, firstInk, secondInk, first, second;
  varying vec2 fromCentre;
  varying vec3 place;
  ${LINES_GLSL}
  void main() {
    vec2 at = vec2(dot(place, first), dot(place, second));
    float fine = max(linesAt(at.x / cell), linesAt(at.y / cell));
    float coarse = max(linesAt(at.x / cell / 10.0), linesAt(at.y / cell / 10.0));
    vec2 onAxis = 1.0 - min(abs(at.yx) / fwidth(at.yx) / 1.2, 1.0);
    float cover = max(max(0.2 * fineness * fine, 0.2 * coarse), 0.6 * max(onAxis.x, onAxis.y));
    vec3 colour = mix(mix(ink, firstInk, step(0.01, onAxis.x)), secondInk, step(0.01, onAxis.y));
    gl_FragColor = vec4(colour, cover * (1.0 - smoothstep(0.15, 1.0, length(fromCentre))));
  }
`;

export function createGrid() {
  const uniforms = {
    cell: { value: 1 },
    fineness: { value: 1 },
    ink: { value: new Color() },
    firstInk: { value: new Color() },
    secondInk: { value: new Color() },
    first: { value: new Vector3() },
    second: { value: new Vector3() },
  };
  const blending = { transparent: true, depthWrite: false, side: DoubleSide, forceSinglePass: true };
  const material = new ShaderMaterial({ uniforms, vertexShader, fragmentShader, ...blending });
  const mesh = new Mesh(new PlaneGeometry(2, 2), material);
  mesh.renderOrder = -1;

  /** A front or side view would see the floor edge on, so there the grid stands behind the scene. */
  function place({ orbit, camera, forward }: Lens, floor: number): void {
    const upright = orbit.orthographic && orbit.pitch === 0;
    const [first, second] = upright ? [Math.abs(forward.x) > 0.5 ? 2 : 0, 1] : [0, 2];
    if (upright) mesh.position.copy(camera.position).addScaledVector(forward, camera.far * 0.95);
    else mesh.position.set(orbit.target[0], floor, orbit.target[2]);
    mesh.lookAt(upright ? camera.position : new Vector3(0, 1, 0).add(mesh.position));
    mesh.scale.setScalar(orbit.distance * 1.4);
    const decade = Math.log10(orbit.distance / 12);
    uniforms.cell.value = 10 ** Math.floor(decade);
    uniforms.fineness.value = 1 - (decade - Math.floor(decade));
    uniforms.first.value.setScalar(0).setComponent(first, 1);
    uniforms.second.value.setScalar(0).setComponent(second, 1);
    uniforms.ink.value.set(token('--text-faint'));
    uniforms.firstInk.value.set(token(`--axis-${'xyz'[first]}`));
    uniforms.secondInk.value.set(token(`--axis-${'xyz'[second]}`));
  }

  return { mesh, place };
}
