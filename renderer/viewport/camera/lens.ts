/** One camera seen through one pane: the way between the world and the pane's pixels. */
import {
  type Box3,
  Frustum,
  MathUtils,
  Matrix4,
  OrthographicCamera,
  PerspectiveCamera,
  Plane,
  type Quaternion,
  Ray,
  Vector3,
} from 'three';
import type { Vector2 } from '../../../graph-runtime/maths/vector.ts';
import { FIELD_OF_VIEW, type Orbit, orientationOf } from './orbit.ts';

/** A camera that stands in the scene. */
export interface Eye {
  readonly position: Vector3;
  readonly forward: Vector3;
  readonly orientation: Quaternion;
}

/** Degrees, then metres. An eye counts as orbiting a place `focus` ahead of it. */
const EYE = { fieldOfView: 62, near: 0.08, focus: 30 };

export interface Lens {
  readonly orbit: Orbit;
  /** Set while walking. */
  readonly eye?: Eye;
  readonly camera: PerspectiveCamera | OrthographicCamera;
  readonly width: number;
  readonly height: number;
  readonly forward: Vector3;
  readonly frustum: Frustum;
  /** Undefined behind the camera. */
  project(place: Vector3): Vector2 | undefined;
  rayThrough(pixel: Vector2): Ray;
  /** The place under a pixel that is as far from the camera as `like`. */
  placeBeside(pixel: Vector2, like: Vector3): Vector3;
  /** Metres to a pixel, at a distance from the camera. */
  pixelSize(distance: number): number;
  pixelSizeAt(place: Vector3): number;
}

/** `contents` sets the near and far planes. */
export function createLens(given: Orbit, width: number, height: number, contents: Box3, eye?: Eye): Lens {
  const ahead = eye?.position.clone().addScaledVector(eye.forward, EYE.focus).toArray();
  const orbit = ahead ? { ...given, target: ahead, distance: EYE.focus, orthographic: false } : given;
  const fieldOfView = eye ? EYE.fieldOfView : FIELD_OF_VIEW;
  const halfHeight = Math.tan(MathUtils.degToRad(fieldOfView / 2));
  const { distance, orthographic } = orbit;
  const target = new Vector3(...orbit.target);
  const extent = contents.isEmpty() ? 0 : contents.distanceToPoint(target) + contents.getSize(new Vector3()).length();
  const reach = extent + distance * 4;
  const [top, aspect] = [distance * halfHeight, width / height];
  const camera = orthographic
    ? new OrthographicCamera(-top * aspect, top * aspect, top, -top, 0, 2 * reach)
    : new PerspectiveCamera(fieldOfView, aspect, eye ? EYE.near : distance / 100, reach + distance);
  camera.quaternion.copy(eye?.orientation ?? orientationOf(orbit));
  const forward = new Vector3(0, 0, -1).applyQuaternion(camera.quaternion);
  camera.position.copy(target).addScaledVector(forward, orthographic ? -reach : -distance);
  camera.updateMatrixWorld();
  const toClip = new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
  const scratch = new Vector3();
  const pixelSize = (away: number) => (2 * halfHeight * (orthographic ? distance : away)) / height;

  function rayThrough([x, y]: Vector2): Ray {
    const aside = new Vector3(((2 * x) / width - 1) * top * aspect, (1 - (2 * y) / height) * top, 0);
    aside.applyQuaternion(camera.quaternion);
    if (orthographic) return new Ray(aside.add(camera.position), forward.clone());
    return new Ray(camera.position.clone(), aside.addScaledVector(forward, distance).normalize());
  }

  return {
    orbit,
    eye,
    camera,
    width,
    height,
    forward,
    frustum: new Frustum().setFromProjectionMatrix(toClip),
    rayThrough,
    project(place) {
      if (scratch.subVectors(place, camera.position).dot(forward) <= camera.near) return undefined;
      const { x, y } = scratch.copy(place).applyMatrix4(toClip);
      return [((x + 1) / 2) * width, ((1 - y) / 2) * height];
    },
    placeBeside(pixel, like) {
      const plane = new Plane().setFromNormalAndCoplanarPoint(forward, like);
      return rayThrough(pixel).intersectPlane(plane, new Vector3()) ?? like.clone();
    },
    pixelSize,
    pixelSizeAt: (place) => pixelSize(place.distanceTo(camera.position)),
  };
}
