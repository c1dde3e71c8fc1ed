/** Judges roots by brute force, with none of the code that laid them. */

import { Line3, Triangle, Vector3 } from 'three';
import { pointsOf } from '../../../graph-runtime/data/geometry.ts';
import { triangulate } from '../../../graph-runtime/data/triangulate.ts';

export const valuesOf = (geometry, name) => geometry.attributes.point.get(name).values;

/** A list of points for each root. */
export function spinesOf(geometry) {
  const [radii, roots] = [valuesOf(geometry, 'radius'), geometry.attributes.point.get('root')?.values];
  return [...geometry.shapes.keys()].map((curve) =>
    Array.from(pointsOf(geometry, curve), (point) => ({
      place: new Vector3().fromArray(geometry.positions, point * 3),
      radius: radii[point],
      root: roots?.[point],
    })),
  );
}

export function trianglesOf(mesh) {
  const { corners } = triangulate(mesh);
  const placeOf = (corner) => new Vector3().fromArray(mesh.positions, mesh.corners[corners[corner]] * 3);
  return Array.from({ length: corners.length / 3 }, (_, at) => {
    const triangle = new Triangle(placeOf(at * 3), placeOf(at * 3 + 1), placeOf(at * 3 + 2));
    const middle = triangle.getMidpoint(new Vector3());
    const size = Math.max(...[triangle.a, triangle.b, triangle.c].map((corner) => corner.distanceTo(middle)));
    return { triangle, middle, size };
  });
}

const foot = new Vector3();

export function isNearMesh(triangles, place, distance) {
  return triangles.some(
    ({ triangle, middle, size }) =>
      middle.distanceToSquared(place) <= (size + distance) ** 2 &&
      triangle.closestPointToPoint(place, foot).distanceTo(place) <= distance,
  );
}

/** From the surface of the nearest tube; negative inside one. */
export function distanceToTubes(spines, place) {
  const line = new Line3();
  let least = Infinity;
  for (const spine of spines) {
    for (let link = 1; link < spine.length; link++) {
      const [from, to] = [spine[link - 1], spine[link]];
      if (from.place.distanceToSquared(place) > 1) continue;
      const along = line.set(from.place, to.place).closestPointToPointParameter(place, true);
      least = Math.min(least, line.at(along, foot).distanceTo(place) - from.radius - along * (to.radius - from.radius));
    }
  }
  return least;
}

/** By the winding number: the solid angle that a closed mesh fills (Van Oosterom and Strackee, 1983). */
export function isInside(triangles, place) {
  const [a, b, c] = [new Vector3(), new Vector3(), new Vector3()];
  let angle = 0;
  for (const { triangle } of triangles) {
    a.subVectors(triangle.a, place);
    b.subVectors(triangle.b, place);
    c.subVectors(triangle.c, place);
    const [la, lb, lc] = [a.length(), b.length(), c.length()];
    const below = la * lb * lc + a.dot(b) * lc + b.dot(c) * la + c.dot(a) * lb;
    angle += 2 * Math.atan2(foot.crossVectors(b, c).dot(a), below);
  }
  return angle > 2 * Math.PI;
}

/** The shares of sub-root points that rest within 1.5 radii of something, and that are sunk in an earlier root. */
export function restingShares(spines, isNearScene) {
  const points = spines.flatMap((spine, index) =>
    spine
      .filter(({ root }) => root !== 0)
      .map(({ place, radius }) => {
        const toTubes = distanceToTubes(spines.slice(0, index), place);
        return { rests: toTubes <= 1.5 * radius || isNearScene(place, 1.5 * radius), isSunk: toTubes < 0.7 * radius };
      }),
  );
  const share = (test) => points.filter(test).length / points.length;
  return { resting: share(({ rests }) => rests), sunk: share(({ isSunk }) => isSunk) };
}

/** The sharpest turn between two steps, in degrees. */
export function sharpestTurn(spine) {
  const steps = spine.slice(1).map(({ place }, index) => place.clone().sub(spine[index].place));
  return (Math.max(...steps.slice(1).map((step, index) => step.angleTo(steps[index]))) * 180) / Math.PI;
}
