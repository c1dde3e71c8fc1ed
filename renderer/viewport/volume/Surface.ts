/** The meshes of all of a volume's chunks: what is drawn, what rays meet and what the walker stands on, so all agree. */
import { Box3, Ray, Vector3 } from 'three';
import type { Geometry } from '../../../graph-runtime/data/geometry.ts';
import type { Hit } from '../../../graph-runtime/spatial/bvh.ts';
import { faceAlong } from '../geometry/picking.ts';
import { REACH, type Solid, solidOfMesh, unionOf } from '../walk/world.ts';

export interface Chunk {
  /** Its triangles face the air. */
  readonly geometry: Geometry;
  readonly bounds: Box3;
}

/** Upwards, since a landscape is open below; and askew, so as to run along no face of the lattice. */
const SKYWARDS = new Vector3(0.0137, 1, 0.0071).normalize();

export class Surface<Each extends Chunk = Chunk> {
  readonly chunks: readonly Each[];
  readonly bounds = new Box3();

  constructor(chunks: readonly Each[]) {
    this.chunks = chunks;
    for (const { bounds } of chunks) this.bounds.union(bounds);
  }

  /** Chunks are tried nearest first, since each builds its search tree when it is first asked. */
  cast(ray: Ray): { hit: Hit; geometry: Geometry } | undefined {
    const entry = new Vector3();
    const crossed = this.chunks.flatMap(({ geometry, bounds }) => {
      if (bounds.containsPoint(ray.origin)) return { geometry, away: 0 };
      return ray.intersectBox(bounds, entry) ? { geometry, away: entry.distanceTo(ray.origin) } : [];
    });
    let nearest: { hit: Hit; geometry: Geometry } | undefined;
    for (const { geometry, away } of crossed.sort((a, b) => a.away - b.away)) {
      if (nearest && nearest.hit.distance < away) break;
      const hit = faceAlong(geometry, ray);
      if (hit && hit.distance < (nearest?.hit.distance ?? Infinity)) nearest = { hit, geometry };
    }
    return nearest;
  }

  /** From inside rock, the first face that a ray meets is seen from behind. */
  isRock(place: Vector3): boolean {
    const normal = this.cast(new Ray(place, SKYWARDS))?.hit.normal;
    return normal !== undefined && new Vector3().fromArray(normal).dot(SKYWARDS) > 0;
  }

  readonly solid: Solid = (place, normal) => {
    const near = this.chunks.filter(({ bounds }) => bounds.distanceToPoint(place) < REACH);
    const distance = unionOf(near.map(({ geometry }) => solidOfMesh(geometry)))(place, normal);
    if (!this.isRock(place)) return distance;
    normal.negate();
    return -distance;
  };
}
