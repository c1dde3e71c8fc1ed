import type { Vector3 } from 'three';
import type { Lens } from '../camera/lens.ts';

/** An SVG path through places in the world, broken where it passes behind the camera. */
export function outline(lens: Lens, places: readonly Vector3[]): string {
  const pixels = places.map((place) => lens.project(place)?.map((value) => value.toFixed(1)));
  return pixels.map((pixel, index) => (pixel ? `${pixels[index - 1] ? 'L' : 'M'}${pixel.join(' ')}` : '')).join('');
}

export function aroundCircle(placeAt: (cosine: number, sine: number) => Vector3, steps = 48): Vector3[] {
  return Array.from({ length: steps + 1 }, (_, step) => {
    const angle = (2 * Math.PI * step) / steps;
    return placeAt(Math.cos(angle), Math.sin(angle));
  });
}
