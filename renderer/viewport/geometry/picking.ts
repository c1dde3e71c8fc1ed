/** Finds the points, edges and primitives under the cursor, or inside a box on the screen. */

import { Box2, Line3, Vector2 as Pixel, type Ray, Vector3 } from 'three';
import { edgesOf } from '../../../graph-runtime/data/edges.ts';
import { FACE, type Geometry, OPEN_CURVE } from '../../../graph-runtime/data/geometry.ts';
import { primitiveCentres } from '../../../graph-runtime/data/normals.ts';
import type { Vector2 } from '../../../graph-runtime/maths/vector.ts';
import { bvhOf, castRay, createHit, type Hit } from '../../../graph-runtime/spatial/bvh.ts';
import type { PickDomain } from '../../values/pickedPatterns.ts';
import type { Lens } from '../camera/lens.ts';

const REACH_PIXELS = 9;

export function faceAlong(geometry: Geometry, ray: Ray): Hit | undefined {
  if (!geometry.shapes.includes(FACE)) return undefined;
  const hit = createHit();
  const own = bvhOf({ ...geometry, instances: [] });
  return castRay(own, ray.origin.toArray(), ray.direction.toArray(), Infinity, hit) ? hit : undefined;
}

export const nearestPointOf = ({ points, weights }: Hit): number => points[weights.indexOf(Math.max(...weights))];

/** The point nearest the cursor that the face under the cursor does not hide. */
export function pointNear(geometry: Geometry, lens: Lens, ray: Ray): number | undefined {
  const { positions } = geometry;
  const face = faceAlong(geometry, ray);
  const place = new Vector3();
  let [nearest, least] = [-1, REACH_PIXELS];
  for (let point = 0; point < positions.length / 3; point++) {
    const away = place.fromArray(positions, point * 3).distanceTo(ray.origin);
    const pixelSize = lens.pixelSize(away);
    const pixels = ray.distanceToPoint(place) / pixelSize;
    if (pixels >= least) continue;
    if (face && away > face.distance + 4 * REACH_PIXELS * pixelSize && !face.points.includes(point)) continue;
    [nearest, least] = [point, pixels];
  }
  return nearest < 0 ? undefined : nearest;
}

export interface PrimitiveHit {
  readonly primitive: number;
  readonly place: Vector3;
  /** The primitive's point that is nearest to the place. */
  readonly point: number;
}

function curveNear({ positions, offsets, corners, shapes }: Geometry, lens: Lens, ray: Ray): PrimitiveHit | undefined {
  const [segment, place] = [new Line3(), new Vector3()];
  let found: PrimitiveHit | undefined;
  let least = REACH_PIXELS;
  for (let primitive = 0; primitive < shapes.length; primitive++) {
    if (shapes[primitive] === FACE) continue;
    const [first, end] = [offsets[primitive], offsets[primitive + 1]];
    for (let corner = first; corner < end - Number(shapes[primitive] === OPEN_CURVE); corner++) {
      const [from, to] = [corners[corner], corners[corner + 1 < end ? corner + 1 : first]];
      const [start, finish] = [segment.start.fromArray(positions, from * 3), segment.end.fromArray(positions, to * 3)];
      const gap = Math.sqrt(Math.max(ray.distanceSqToSegment(start, finish, undefined, place), 0));
      const pixels = gap / lens.pixelSize(place.distanceTo(ray.origin));
      if (!(pixels < least)) continue;
      least = pixels;
      found = {
        primitive,
        place: place.clone(),
        point: place.distanceTo(start) < place.distanceTo(finish) ? from : to,
      };
    }
  }
  return found;
}

export function primitiveNear(geometry: Geometry, lens: Lens, ray: Ray): PrimitiveHit | undefined {
  const curve = curveNear(geometry, lens, ray);
  const face = curve ? undefined : faceAlong(geometry, ray);
  if (!face) return curve;
  const point = nearestPointOf(face);
  return { primitive: face.primitive, place: new Vector3().fromArray(face.position), point };
}

/** The edge nearest the cursor that the face under the cursor does not hide. */
function edgeNear(geometry: Geometry, lens: Lens, ray: Ray): number | undefined {
  const { count, ends } = edgesOf(geometry);
  const face = faceAlong(geometry, ray);
  const [start, finish, place] = [new Vector3(), new Vector3(), new Vector3()];
  let [nearest, least] = [-1, REACH_PIXELS];
  for (let edge = 0; edge < count; edge++) {
    start.fromArray(geometry.positions, 3 * ends[2 * edge]);
    finish.fromArray(geometry.positions, 3 * ends[2 * edge + 1]);
    const gap = Math.sqrt(Math.max(ray.distanceSqToSegment(start, finish, undefined, place), 0));
    const away = place.distanceTo(ray.origin);
    const pixelSize = lens.pixelSize(away);
    if (!(gap / pixelSize < least) || (face && away > face.distance + 4 * REACH_PIXELS * pixelSize)) continue;
    [nearest, least] = [edge, gap / pixelSize];
  }
  return nearest < 0 ? undefined : nearest;
}

export function elementNear(geometry: Geometry, domain: PickDomain, lens: Lens, ray: Ray): number | undefined {
  if (domain === 'primitive') return primitiveNear(geometry, lens, ray)?.primitive;
  return (domain === 'point' ? pointNear : edgeNear)(geometry, lens, ray);
}

export function pointsOfElement(geometry: Geometry, domain: PickDomain, element: number): number[] {
  if (domain === 'point') return [element];
  if (domain === 'edge') return [...edgesOf(geometry).ends.subarray(2 * element, 2 * element + 2)];
  return [...geometry.corners.subarray(geometry.offsets[element], geometry.offsets[element + 1] ?? 0)];
}

function centresOf(geometry: Geometry, domain: PickDomain): Float32Array {
  const { positions } = geometry;
  if (domain !== 'edge') return domain === 'point' ? positions : primitiveCentres(geometry);
  const { count, ends } = edgesOf(geometry);
  return new Float32Array(3 * count).map((_, index) => {
    const [first, axis] = [2 * Math.floor(index / 3), index % 3];
    return (positions[3 * ends[first] + axis] + positions[3 * ends[first + 1] + axis]) / 2;
  });
}

/** Hidden ones too. An edge or a primitive counts by its centre. */
export function elementsWithin(
  geometry: Geometry,
  domain: PickDomain,
  lens: Lens,
  from: Vector2,
  to: Vector2,
): number[] {
  const places = centresOf(geometry, domain);
  const box = new Box2().setFromPoints([new Pixel(...from), new Pixel(...to)]);
  const [place, pixel] = [new Vector3(), new Pixel()];
  const found: number[] = [];
  for (let element = 0; element < places.length / 3; element++) {
    const seen = lens.project(place.fromArray(places, element * 3));
    if (seen && box.containsPoint(pixel.set(...seen))) found.push(element);
  }
  return found;
}
