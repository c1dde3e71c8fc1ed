/** Builds what is drawn of a geometry: its body, the aids laid over it, and the mark on what is picked. */

import { Box3, type BufferGeometry, Group, type Material, Mesh, type Object3D, Vector3 } from 'three';
import { pickElements } from '../../../graph-runtime/data/attribute.ts';
import { countOf, FACE, findAttribute, type Geometry } from '../../../graph-runtime/data/geometry.ts';
import { normalsOf } from '../../../graph-runtime/data/normals.ts';
import type { Picked } from '../../state/picked.ts';
import { token } from '../../theme/theme.ts';
import { pickableIn } from '../../values/pickedPatterns.ts';
import { withDepths } from '../planet/groundMaterial.ts';
import type { Options } from '../scene/options.ts';
import type { Subject } from '../scene/subjects.ts';
import { Crowd, tintsOf } from './Crowd.ts';
import { type Colours, colouringOf } from './colouring.ts';
import { pointsOfElement } from './picking.ts';
import { collidersOf } from './slots.ts';
import { dots, quills, segmentsOf, thinLines, wideLines } from './strokes.ts';
import {
  instancedMesh,
  placementsOf,
  type SurfaceUniforms,
  surfaceMaterials,
  triangleBuffers,
  withShadows,
} from './surfaces.ts';
import type { Wardrobe } from './Wardrobe.ts';

export interface BodyStyle {
  readonly subject: Subject;
  readonly options: Options;
  readonly uniforms: SurfaceUniforms;
  readonly wardrobe: Wardrobe;
  /** For faces that have a look, or lie underground, and have no material of their own. */
  readonly ground?: Material;
  readonly isTinted?: boolean;
}

const triples = (values: Float32Array, elements: ArrayLike<number>) =>
  pickElements({ type: 'vector3', values }, elements).values as Float32Array;

/** A mesh with fewer levels shows its last. */
export function atLevel(geometry: Geometry, level: number): Geometry {
  const lower = geometry.levels[Math.min(level, geometry.levels.length) - 1];
  return lower ? { ...lower, instances: geometry.instances } : geometry;
}

const buffersOf = (geometry: Geometry, colours: Colours | undefined, { options }: BodyStyle) =>
  triangleBuffers(geometry, colours, geometry.materials.size > 0 || options.colourBy === 'checker');

const materialsOf = (geometry: Geometry, buffers: BufferGeometry, colours: Colours | undefined, style: BodyStyle) =>
  surfaceMaterials(geometry, buffers, {
    ...style,
    colourBy: style.options.colourBy,
    isKeyed: colours?.legend !== undefined,
  });

function prototypeSurface(prototype: Geometry, style: BodyStyle) {
  const colours = colouringOf(prototype, { ...style.subject, role: 'context' }, style.options.colourBy);
  const geometry = buffersOf(prototype, colours, style);
  if (!geometry) return undefined;
  const material = materialsOf(prototype, geometry, colours, style);
  for (const each of material) each.wireframe = style.options.mode === 'wireframe';
  return { geometry, material };
}

function copies(geometry: Geometry, style: BodyStyle, outer?: Float32Array, outerTints?: Float32Array): Object3D[] {
  return geometry.instances.flatMap((instances) => {
    const prototype = atLevel(instances.prototype, style.options.detailLevel);
    const placements = placementsOf(instances, outer);
    const isPlain = style.options.colourBy === 'clay' || style.options.colourBy === 'checker';
    const tints = isPlain ? undefined : tintsOf(instances, placements.length / 16, outerTints);
    const nested = copies(prototype, style, placements, tints);
    const tinted = { ...style, isTinted: tints !== undefined };
    const full = prototypeSurface(prototype, tinted);
    if (!full) return nested.length > 0 || outer ? nested : [dots(instances.positions, token('--viewport-point'), 5)];
    const lowest = instances.prototype.levels.at(-1);
    const crowd = instancedMesh(full.geometry, full.material, placements).tint(tints);
    return [crowd.withLowest(lowest && prototypeSurface(lowest, tinted)), ...nested];
  });
}

function loosePoints(geometry: Geometry, colours: Colours | undefined): Object3D[] {
  const used = new Uint8Array(countOf(geometry, 'point'));
  for (const point of geometry.corners) used[point] = 1;
  const loose = Uint32Array.from(used.keys()).filter((point) => !used[point]);
  if (loose.length === 0) return [];
  const tints = colours?.domain === 'point' ? triples(colours.values, loose) : undefined;
  return [dots(triples(geometry.positions, loose), token('--viewport-point'), 5, tints)];
}

export function buildBody(geometry: Geometry, colours: Colours | undefined, style: BodyStyle): Object3D[] {
  const { subject, options, uniforms } = style;
  const isFace = (primitive: number) => geometry.shapes[primitive] === FACE;
  const everything = () => true;
  if (subject.role === 'guide') return [thinLines(segmentsOf(geometry, everything), token('--viewport-handle'), 0.7)];
  const solids = copies(geometry, style);
  const buffers = options.mode === 'wireframe' ? undefined : buffersOf(geometry, colours, style);
  if (buffers) {
    const { ground } = style;
    const own = materialsOf(geometry, buffers, colours, style);
    const isBare = (slot: number): boolean => !geometry.materials.has(buffers.userData.slots[slot]);
    const materials = own.map((material, slot) => (ground && isBare(slot) ? ground : material));
    solids.push(new Mesh(ground ? withDepths(buffers, geometry) : buffers, materials));
  }
  for (const solid of solids) if (solid instanceof Mesh) withShadows(solid, uniforms);

  const isMain = subject.role === 'main';
  const curves = segmentsOf(geometry, (primitive) => !isFace(primitive), colours);
  const collides = collidersOf(geometry);
  const edges =
    options.mode === 'wireframe' && segmentsOf(geometry, (face) => isFace(face) && !collides?.[face], colours);
  const hulls = options.collision && collides && segmentsOf(geometry, (face) => collides[face] === 1);
  return [
    ...solids,
    ...loosePoints(geometry, colours),
    ...(edges ? [thinLines(edges, token('--text-muted'))] : []),
    ...(hulls ? [thinLines(hulls, token('--viewport-normal'))] : []),
    wideLines(curves, token(isMain ? '--viewport-curve' : '--viewport-context'), isMain ? 3 : 2),
  ];
}

/** The attribute to write beside each point: the user's choice, or else that of a `visualize` node. */
export function markedAttribute(geometry: Geometry, options: Options): string | undefined {
  const named = findAttribute(geometry, 'detail', 'markers');
  return options.markers ?? (named?.type === 'string' ? named.strings[named.values[0]] : undefined);
}

export function buildAids(geometry: Geometry, bounds: Box3, options: Options): Object3D[] {
  const { positions } = geometry;
  const aids: Object3D[] = [];
  const length = bounds.getSize(new Vector3()).length() * 0.04 || 1;
  const dotted = options.tool === 'points' ? pickableIn(geometry, 'point') : options.points && geometry;
  if (dotted) aids.push(dots(dotted.positions, token('--viewport-point'), 6));
  if (options.tool === 'edges' || options.tool === 'primitives') {
    aids.push(
      thinLines(
        segmentsOf(geometry, () => true),
        token('--viewport-point'),
        0.35,
      ),
    );
  }
  if (options.normals) aids.push(thinLines(quills(positions, normalsOf(geometry), length), token('--viewport-normal')));
  for (const name of new Set([options.vectors, markedAttribute(geometry, options)])) {
    const vectors = name === undefined || name === 'P' ? undefined : findAttribute(geometry, 'point', name);
    if (vectors?.type !== 'vector3') continue;
    aids.push(thinLines(quills(positions, vectors.values, length), token('--viewport-vector')));
  }
  return aids;
}

export function buildHighlight(geometry: Geometry, { domain, elements }: Picked): Object3D {
  const colour = token('--viewport-handle');
  if (elements.size === 0) return new Group();
  if (domain === 'edge') {
    const ends = [...elements].flatMap((edge) => pointsOfElement(geometry, domain, edge));
    return wideLines({ ends: triples(geometry.positions, ends) }, colour, 4);
  }
  if (domain === 'primitive') {
    const outlines = segmentsOf(geometry, (primitive) => elements.has(primitive));
    return wideLines(outlines, colour, 3);
  }
  const pickable = pickableIn(geometry, domain);
  const points = [...elements].filter((point) => point < countOf(pickable, 'point'));
  return Object.assign(dots(triples(pickable.positions, points), colour, 10), { renderOrder: 2 });
}

export function boundsOfBody(geometry: Geometry, body: Object3D): Box3 {
  const bounds = new Box3().setFromArray(geometry.positions);
  for (const part of body.children) if (part instanceof Crowd && part.boundingBox) bounds.union(part.boundingBox);
  for (const { positions } of geometry.instances) bounds.union(new Box3().setFromArray(positions));
  return bounds;
}
