/** Faces as lit triangles, and instances as copies of them that the graphics card places. */
import {
  BufferAttribute,
  BufferGeometry,
  Color,
  DoubleSide,
  InstancedMesh,
  type Material,
  Matrix4,
  type Mesh,
  MeshDepthMaterial,
  MeshStandardMaterial,
  Quaternion,
  Vector3,
} from 'three';
import type { Domain, Geometry, Instances } from '../../../graph-runtime/data/geometry.ts';
import { triangulate } from '../../../graph-runtime/data/triangulate.ts';
import { LINES_GLSL, withEdits } from '../scene/shaderEdits.ts';
import { type Colours, elementAt, locateAttribute } from './colouring.ts';
import { barkEdits, canGrow, type GrowthUniforms, growthChannel, growthEdits } from './growth.ts';

type Channel = Pick<Colours, 'domain' | 'values'>;

/** Triangles share their points, unless something differs from corner to corner. Undefined without faces. */
export function triangleBuffers(geometry: Geometry, colours: Colours | undefined): BufferGeometry | undefined {
  const { corners, primitives } = triangulate(geometry);
  if (corners.length === 0) return undefined;
  const channels = new Map<string, Channel>([['position', { domain: 'point', values: geometry.positions }]]);
  const [domain, normals] = locateAttribute(geometry, 'N') ?? [];
  if (normals?.type === 'vector3') channels.set('normal', { domain: domain as Domain, values: normals.values });
  if (colours) channels.set('color', colours);
  if (normals && canGrow(geometry)) channels.set('growing', { domain: 'point', values: growthChannel(geometry) });

  const buffers = new BufferGeometry();
  const shared = [...channels.values()].every((channel) => channel.domain === 'point');
  const spread = ({ domain, values }: Channel): Float32Array => {
    const copies = new Float32Array(corners.length * 3);
    for (let vertex = 0; vertex < corners.length; vertex++) {
      const from = elementAt(geometry, domain, primitives[Math.floor(vertex / 3)], corners[vertex]) * 3;
      for (let axis = 0; axis < 3; axis++) copies[vertex * 3 + axis] = values[from + axis];
    }
    return copies;
  };
  for (const [name, channel] of channels) {
    buffers.setAttribute(name, new BufferAttribute(shared ? channel.values : spread(channel), 3));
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

export function surfaceMaterial(buffers: BufferGeometry, uniforms: SurfaceUniforms, isKeyed: boolean): Material {
  const vertexColors = buffers.hasAttribute('color');
  const material = new MeshStandardMaterial({
    // A legend's colours are dimmed by as much as the sun brightens them.
    color: vertexColors ? new Color().setScalar(isKeyed ? 0.62 : 1) : new Color(0.36, 0.35, 0.335),
    vertexColors,
    flatShading: !buffers.hasAttribute('normal'),
    roughness: 0.8,
    side: DoubleSide,
  });
  const growth = buffers.hasAttribute('growing') ? [growthEdits(uniforms), barkEdits(uniforms)] : [];
  return withEdits(material, ...growth, { name: 'surface', uniforms, ...CONTOURS });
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

export function instancedMesh(buffers: BufferGeometry, material: Material, placements: Float32Array): InstancedMesh {
  const mesh = new InstancedMesh(buffers, material, placements.length / 16);
  mesh.instanceMatrix.set(placements);
  return mesh;
}
