/** A point that is put down near another road lands on it. */
import type { Vector3 } from 'three';
import { create } from 'zustand';
import { forEachEdge } from '../../../graph-runtime/data/edges.ts';
import { FACE, type Geometry } from '../../../graph-runtime/data/geometry.ts';
import type { Graph } from '../../../graph-runtime/data/graph.ts';
import { clamp } from '../../../graph-runtime/maths/interpolate.ts';
import type { Vector2 } from '../../../graph-runtime/maths/vector.ts';
import { useCook } from '../../state/cook.ts';
import { currentGraph, pathOf } from '../../state/document.ts';
import { getCatalogue } from '../../state/engine.ts';
import { toast } from '../../state/toasts.ts';
import type { Lens } from '../camera/lens.ts';
import { roadLinksOf } from './roadLinks.ts';

export interface OtherRoads {
  readonly wire: string;
  readonly id: string;
  readonly curves: Geometry;
}

export interface Snap {
  readonly wire: string;
  readonly place: Vector2;
}

/** The roads that the curve at `path` may land on, and where the point in hand has landed. */
export const useSnapping = create<{ path?: string; roads: readonly OtherRoads[]; snap?: Snap }>(() => ({ roads: [] }));

const SNAP_PIXELS = 10;

export async function readOtherRoads(drawn: string, signal: AbortSignal): Promise<void> {
  const { cook } = useCook.getState();
  const path = pathOf(drawn);
  if (!cook) return;
  async function read(wire: string): Promise<OtherRoads[]> {
    const result = await cook?.result(pathOf(wire));
    if (result?.kind !== 'geometry') return [];
    const known = useSnapping.getState().roads.find(({ id }) => id === result.id);
    return [{ wire, id: result.id, curves: known?.curves ?? (await result.read(signal)) }];
  }
  // A road that fails to cook is reported where it is shown, and cannot be landed on.
  const reads = roadLinksOf(currentGraph(), getCatalogue(), drawn).map(({ wire }) => read(wire).catch(() => []));
  const roads = (await Promise.all(reads)).flat();
  if (!signal.aborted) useSnapping.setState({ path, roads });
}

/** The nearest place on the roads in plan. A point of theirs is preferred, unless they are too dense to aim between. */
function nearestOnRoads(roads: readonly OtherRoads[], [x, z]: Vector2, reach: number): Snap | undefined {
  let [found, least]: [Snap | undefined, number] = [undefined, reach];
  for (const { wire, curves } of roads) {
    const { positions, shapes, offsets, corners } = curves;
    forEachEdge(curves, (from, to, curve) => {
      const [fromX, fromZ] = [positions[3 * from], positions[3 * from + 2]];
      const [runX, runZ] = [positions[3 * to] - fromX, positions[3 * to + 2] - fromZ];
      const run = Math.hypot(runX, runZ);
      const share = clamp(((x - fromX) * runX + (z - fromZ) * runZ) / (run * run || 1), 0, 1);
      const away = Math.hypot(fromX + share * runX - x, fromZ + share * runZ - z);
      if (shapes[curve] === FACE || away >= least) return;
      const nearer = share < 0.5 ? from : to;
      const stands =
        run > 3 * reach || nearer === corners[offsets[curve]] || nearer === corners[offsets[curve + 1] - 1];
      const at = stands && Math.min(share, 1 - share) * run < reach ? Math.round(share) : share;
      least = away;
      found = { wire, place: [fromX + at * runX, fromZ + at * runZ] };
    });
  }
  return found;
}

export function snapAt(lens: Lens, drawn: string, place: Vector3): Snap | undefined {
  const { path, roads } = useSnapping.getState();
  const reach = SNAP_PIXELS * lens.pixelSizeAt(place);
  return path === pathOf(drawn) ? nearestOnRoads(roads, [place.x, place.z], reach) : undefined;
}

/** In metres. A point that has landed is on its road but for rounding. */
const LANDED = 0.01;

export function isOnRoad(drawn: string, place: Vector2): boolean {
  const { path, roads } = useSnapping.getState();
  return path === pathOf(drawn) && nearestOnRoads(roads, place, LANDED) !== undefined;
}

/** The graph with whatever it lacks for the junction. */
export function withJunction(graph: Graph, drawn: string, snap: Snap | undefined): Graph {
  const link = snap && roadLinksOf(graph, getCatalogue(), drawn).find(({ wire }) => wire === snap.wire);
  if (!link?.join) return graph;
  toast(`${drawn} and ${link.wire} are now one network.`);
  return link.join(graph);
}
