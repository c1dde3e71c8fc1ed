/** Makes a world to walk in out of everything that a pane shows. */
import { Vector3 } from 'three';
import { FACE } from '../../../graph-runtime/data/geometry.ts';
import { GeometryDrawing } from '../geometry/GeometryDrawing.ts';
import type { Cast } from '../scene/Cast.ts';
import type { Drawing } from '../scene/drawing.ts';
import type { Ground } from '../terrain/Ground.ts';
import { TerrainDrawing } from '../terrain/TerrainDrawing.ts';
import { VolumeDrawing } from '../volume/VolumeDrawing.ts';
import { type Solid, solidOfMesh, unionOf, type World } from './world.ts';

const EARTH_GRAVITY = 9.8;
/** How far from a mesh one may stray over the bare grid. */
const YARD = 50;

function solidOfGround(ground: Ground): Solid {
  return ({ x, y, z }, normal) => {
    const [east, south] = ground.gradientAt(x, z);
    return (y - ground.heightAt(x, z)) * normal.set(-east, 1, -south).normalize().y;
  };
}

function solidOf(drawing: Drawing): Solid | undefined {
  if (drawing instanceof VolumeDrawing) return drawing.surface?.solid;
  if (drawing instanceof TerrainDrawing) return drawing.ground && solidOfGround(drawing.ground);
  const isMesh = drawing instanceof GeometryDrawing && drawing.subject.role !== 'guide';
  return isMesh && drawing.geometry.shapes.includes(FACE) ? solidOfMesh(drawing.geometry) : undefined;
}

export function worldOf(cast: Cast): World {
  const solids = cast.all.flatMap((drawing) => solidOf(drawing) ?? []);
  const { planet } = cast.look;
  if (planet) return { solid: unionOf(solids), gravity: planet.gravity, centre: new Vector3(...planet.centre) };

  const volumes = cast.all.filter((drawing) => drawing instanceof VolumeDrawing);
  const fence = volumes.reduce((box, volume) => box.union(volume.extent), cast.bounds);
  if (fence.isEmpty()) fence.expandByPoint(new Vector3());
  if (!cast.terrain && volumes.length === 0) fence.expandByVector(new Vector3(YARD, 0, YARD));
  const floor: Solid = ({ y }, normal) => normal.set(0, 1, 0).y * (y - fence.min.y);
  return { solid: unionOf([...solids, floor]), gravity: EARTH_GRAVITY, fence };
}
