import { Document, type GLTF, Logger, NodeIO, Primitive } from '@gltf-transform/core';
import { type Attribute, componentsOf } from '../../../graph-runtime/data/attribute.ts';
import { CLOSED_CURVE, countOf, FACE, type Geometry } from '../../../graph-runtime/data/geometry.ts';
import { triangulate } from '../../../graph-runtime/data/triangulate.ts';
import { hypot } from '../../../graph-runtime/maths/elementary.ts';
import { clamp } from '../../../graph-runtime/maths/interpolate.ts';
import { withoutExtension } from '../extension.ts';
import type { GeometryWriter } from './formats.ts';
import { type Vertices, verticesOfCorners, verticesOfPoints } from './vertices.ts';

const ACCESSOR_TYPES = ['SCALAR', 'VEC2', 'VEC3', 'VEC4'] as const;

function segmentCorners({ offsets, shapes }: Geometry): number[] {
  const corners: number[] = [];
  for (const [curve, shape] of shapes.entries()) {
    if (shape === FACE) continue;
    const [first, last] = [offsets[curve], offsets[curve + 1] - 1];
    for (let corner = first; corner < last; corner++) corners.push(corner, corner + 1);
    if (shape === CLOSED_CURVE && last - first >= 2) corners.push(last, first);
  }
  return corners;
}

function loosePoints(geometry: Geometry): number[] {
  const used = new Uint8Array(countOf(geometry, 'point'));
  for (const point of geometry.corners) used[point] = 1;
  return [...used.keys()].filter((point) => !used[point]);
}

function makeUnitLength(normals: Float32Array): void {
  for (let start = 0; start < normals.length; start += 3) {
    const length = hypot(normals[start], normals[start + 1], normals[start + 2]);
    if (length === 0) normals[start + 1] = 1;
    else for (let axis = 0; axis < 3; axis++) normals[start + axis] /= length;
  }
}

/** An attribute's name and values as glTF wants them. */
function convert(name: string, attribute: Attribute): [string, Float32Array<ArrayBuffer>] {
  const values = new Float32Array(attribute.values);
  if (!values.every(Number.isFinite)) throw new Error(`The attribute "${name}" has a value that is not finite.`);
  if (name === 'P') return ['POSITION', values];
  if (name === 'N' && attribute.type === 'vector3') {
    makeUnitLength(values);
    return ['NORMAL', values];
  }
  // glTF counts v from the top of an image.
  if (name === 'uv' && attribute.type === 'vector2') {
    return ['TEXCOORD_0', values.map((value, index) => (index % 2 ? 1 - value : value))];
  }
  if (name === 'Cd' && componentsOf(attribute.type) >= 3) return ['COLOR_0', values.map((value) => clamp(value, 0, 1))];
  return [`_${name.toUpperCase()}`, values];
}

function createPrimitive(document: Document, mode: GLTF.MeshPrimitiveMode, vertices: Vertices): Primitive {
  const buffer = document.getRoot().listBuffers()[0] ?? document.createBuffer();
  const primitive = document.createPrimitive().setMode(mode);
  for (const [name, attribute] of vertices.attributes) {
    if (attribute.type === 'string') continue;
    const [semantic, values] = convert(name, attribute);
    const type = ACCESSOR_TYPES[componentsOf(attribute.type) - 1];
    primitive.setAttribute(semantic, document.createAccessor().setBuffer(buffer).setType(type).setArray(values));
  }
  if (vertices.indices) primitive.setIndices(document.createAccessor().setBuffer(buffer).setArray(vertices.indices));
  return primitive;
}

export const writeGlb: GeometryWriter = async (geometry, { file }, context) => {
  const document = new Document().setLogger(new Logger(Logger.Verbosity.SILENT));
  const parts: [GLTF.MeshPrimitiveMode, Vertices][] = [
    [Primitive.Mode.TRIANGLES, verticesOfCorners(geometry, triangulate(geometry).corners)],
    [Primitive.Mode.LINES, verticesOfCorners(geometry, segmentCorners(geometry))],
    [Primitive.Mode.POINTS, verticesOfPoints(geometry, loosePoints(geometry))],
  ];
  const name = withoutExtension(file).replace(/^.*[/\\]/, '');
  const node = document.createNode(name);
  for (const [mode, vertices] of parts) {
    if (vertices.attributes.get('P')?.values.length === 0) continue;
    const mesh = node.getMesh() ?? document.createMesh(name);
    node.setMesh(mesh.addPrimitive(createPrimitive(document, mode, vertices)));
  }
  document.getRoot().setDefaultScene(document.createScene().addChild(node));
  await context.writeFile(file, await new NodeIO().writeBinary(document));
};
