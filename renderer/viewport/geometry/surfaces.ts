/** Faces as lit triangles, and instances as copies of them that the graphics card places. */

import {
  BufferAttribute,
  BufferGeometry,
  Color,
  DoubleSide,
  type Material,
  Matrix4,
  type Mesh,
  MeshDepthMaterial,
  MeshStandardMaterial,
  Quaternion,
  Vector3,
} from 'three';
import { componentsOf } from '../../../graph-runtime/data/attribute.ts';
import type { Domain, Geometry, Instances } from '../../../graph-runtime/data/geometry.ts';
import type { ColourBy } from '../scene/options.ts';
import { LINES_GLSL, withEdits } from '../scene/shaderEdits.ts';
import { CLAY, LEGEND_DIMMING } from '../scene/surfaceLook.ts';
import { Crowd } from './Crowd.ts';
import { checkerTexture } from './checker.ts';
import { type Colours, elementAt, locateAttribute } from './colouring.ts';
import { barkEdits, canGrow, type GrowthUniforms, growthChannel, growthEdits } from './growth.ts';
import { trianglesBySlot } from './slots.ts';
import { UV_SETS, type Wardrobe } from './Wardrobe.ts';

type Channel = Pick<Colours, 'domain' | 'values'> & { readonly size?: number };

/** Triangles share their points, unless something differs from corner to corner. Each material's are a group. Undefined without faces. */
export function triangleBuffers(
  geometry: Geometry,
  colours: Colours | undefined,
  withUvs = false,
): BufferGeometry | undefined {
  const { corners, primitives, runs } = trianglesBySlot(geometry);
  if (corners.length === 0) return undefined;
  const channels = new Map<string, Channel>([['position', { domain: 'point', values: geometry.positions }]]);
  const [domain, normals] = locateAttribute(geometry, 'N') ?? [];
  if (normals?.type === 'vector3') channels.set('normal', { domain: domain as Domain, values: normals.values });
  if (colours) channels.set('color', colours);
  if (normals && canGrow(geometry)) channels.set('growing', { domain: 'point', values: growthChannel(geometry) });
  for (let set = 0; set < (withUvs ? UV_SETS : 0); set++) {
    const [on, uvs] = locateAttribute(geometry, set === 0 ? 'uv' : `uv${set + 1}`) ?? [];
    if (!on || (uvs?.type !== 'vector2' && uvs?.type !== 'vector3')) continue;
    channels.set(`uv${set || ''}`, { domain: on, values: uvs.values, size: componentsOf(uvs.type) });
  }

  const buffers = new BufferGeometry();
  let start = 0;
  for (const [slot, { triangles }] of runs.entries()) {
    buffers.addGroup(start, triangles * 3, slot);
    start += triangles * 3;
  }
  buffers.userData.slots = runs.map(({ name }) => name);
  const shared = [...channels.values()].every((channel) => channel.domain === 'point');
  const spread = ({ domain, values, size = 3 }: Channel): Float32Array => {
    const copies = new Float32Array(corners.length * size);
    for (let vertex = 0; vertex < corners.length; vertex++) {
      const from = elementAt(geometry, domain, primitives[Math.floor(vertex / 3)], corners[vertex]) * size;
      for (let axis = 0; axis < size; axis++) copies[vertex * size + axis] = values[from + axis];
    }
    return copies;
  };
  for (const [name, channel] of channels) {
    buffers.setAttribute(name, new BufferAttribute(shared ? channel.values : spread(channel), channel.size ?? 3));
  }
  const points = shared && corners.map((corner) => geometry.corners[corner]);
  return points ? buffers.setIndex(new BufferAttribute(points, 1)) : buffers;
}

export type SurfaceUniforms = GrowthUniforms & { readonly contourInterval: { value: number } };

const CONTOURS = {
  vertex: {
    common: 'varying float altitude;',
    project_vertex: 'altitude = dot(viewMatrix[1].xyz, mvPosition.xyz) + cameraPosition.y;',
  },
  fragment: {
    common: `varying float altitude; uniform float contourInterval; ${LINES_GLSL}`,
    color_fragment: 'if (contourInterval > 0.0) diffuseColor.rgb *= 1.0 - 0.9 * contoursAt(altitude, contourInterval);',
  },
};

/** three's sky light is only diffuse, which would leave metal black wherever the sun does not glint on it. */
const SKY_REFLECTION = {
  name: 'skyReflection',
  uniforms: {},
  fragment: {
    lights_fragment_maps: /* glsl */ `
      #if NUM_HEMI_LIGHTS > 0
        vec3 mirrored = normalize(mix(reflect(-geometryViewDir, geometryNormal), geometryNormal, material.roughness * material.roughness));
        radiance += getHemisphereLightIrradiance(hemisphereLights[0], mirrored) * RECIPROCAL_PI;
      #endif`,
  },
};

/** Leaves let some of the sky through. Their cards have bent normals, which would glare where they turn from the eye. */
const LEAVES = {
  name: 'leaves',
  uniforms: {},
  fragment: {
    // Mipmaps average thin needles to less than the cutoff, and a distant wood would turn to bare poles.
    map_fragment: /* glsl */ `
      #ifdef USE_MAP
        vec2 leafTexel = vMapUv * vec2(textureSize(map, 0));
        diffuseColor.a *= 1.0 + 0.2 * log2(max(1.0, max(length(dFdx(leafTexel)), length(dFdy(leafTexel)))));
      #endif`,
    lights_fragment_maps: /* glsl */ `
      #if NUM_HEMI_LIGHTS > 0
        irradiance += 0.6 * getHemisphereLightIrradiance(hemisphereLights[0], -geometryNormal);
      #endif`,
    lights_fragment_end: /* glsl */ `
      float facingEye = smoothstep(0.1, 0.9, dot(geometryNormal, geometryViewDir));
      reflectedLight.directSpecular *= facingEye;
      reflectedLight.indirectSpecular *= facingEye;`,
  },
};

function clayMaterial(buffers: BufferGeometry, { isKeyed, isTinted }: SurfaceStyle): MeshStandardMaterial {
  const vertexColors = buffers.hasAttribute('color');
  return new MeshStandardMaterial({
    color: vertexColors || isTinted ? new Color().setScalar(isKeyed ? LEGEND_DIMMING : 1) : CLAY,
    vertexColors,
    flatShading: !buffers.hasAttribute('normal'),
    roughness: 0.8,
    side: DoubleSide,
  });
}

export interface SurfaceStyle {
  readonly uniforms: SurfaceUniforms;
  readonly wardrobe: Wardrobe;
  readonly colourBy: ColourBy;
  /** The vertex colours are a legend's, and must show as they are. */
  readonly isKeyed: boolean;
  /** Each copy brings a colour. */
  readonly isTinted?: boolean;
}

/** One for each group of `buffers`. */
export function surfaceMaterials(
  geometry: Geometry,
  buffers: BufferGeometry,
  style: SurfaceStyle,
): MeshStandardMaterial[] {
  const { uniforms, wardrobe, colourBy, isKeyed } = style;
  return (buffers.userData.slots as string[]).map((name) => {
    const surface = clayMaterial(buffers, style);
    const material =
      isKeyed || colourBy === 'clay' || colourBy === 'checker' ? undefined : geometry.materials.get(name);
    const isChecked = colourBy === 'checker' && buffers.hasAttribute('uv');
    if (material) wardrobe.dress(surface, material);
    if (isChecked) surface.setValues({ map: checkerTexture(), color: new Color().setScalar(0.7) });
    const grows = buffers.hasAttribute('growing');
    const edits = [
      ...(grows ? [growthEdits(uniforms)] : []),
      ...(grows && !material && !isChecked ? [barkEdits(uniforms)] : []),
      ...(material ? [SKY_REFLECTION] : []),
      ...(material?.alphaMode === 'mask' && material.doubleSided ? [LEAVES] : []),
    ];
    return withEdits(surface, ...edits, { name: 'surface', uniforms, ...CONTOURS });
  });
}

export function withShadows(mesh: Mesh, uniforms: SurfaceUniforms): void {
  Object.assign(mesh, { castShadow: true, receiveShadow: true });
  if (!mesh.geometry.hasAttribute('growing')) return;
  const depth = withEdits(new MeshDepthMaterial(), growthEdits(uniforms));
  mesh.customDepthMaterial = depth;
  mesh.geometry.addEventListener('dispose', () => depth.dispose());
}

/** Sixteen numbers for each copy. Copies of a prototype that is itself copied by `outer` are multiplied out. */
export function placementsOf({ positions, rotations, scales }: Instances, outer?: Float32Array): Float32Array {
  const count = positions.length / 3;
  const outerCount = outer ? outer.length / 16 : 1;
  const placements = new Float32Array(count * outerCount * 16);
  const [position, rotation, scale] = [new Vector3(), new Quaternion(), new Vector3()];
  const [inner, whole] = [new Matrix4(), new Matrix4()];
  for (let copy = 0; copy < count; copy++) {
    position.fromArray(positions, copy * 3);
    inner.compose(position, rotation.fromArray(rotations, copy * 4), scale.fromArray(scales, copy * 3));
    for (let parent = 0; parent < outerCount; parent++) {
      const placement = outer ? whole.fromArray(outer, parent * 16).multiply(inner) : inner;
      placement.toArray(placements, (parent * count + copy) * 16);
    }
  }
  return placements;
}

export function instancedMesh(buffers: BufferGeometry, materials: Material[], placements: Float32Array): Crowd {
  const mesh = new Crowd(buffers, materials, placements);
  // A mirrored copy's faces turn their backs.
  const matrix = new Matrix4();
  let isMirrored = false;
  for (let start = 0; start < placements.length; start += 16)
    isMirrored ||= matrix.fromArray(placements, start).determinant() < 0;
  if (isMirrored) for (const material of materials) material.side = DoubleSide;
  return mesh;
}
