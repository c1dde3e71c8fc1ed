import { holePieces } from '../../algorithms/grid/holes.ts';
import { withBoxUvsIfNone } from '../../algorithms/mesh/boxUvs.ts';
import { withLabels } from '../../algorithms/mesh/labels.ts';
import { groundRound, openedCells } from '../../algorithms/structures/openings.ts';
import { portalAt } from '../../algorithms/structures/portals.ts';
import { assembled } from '../../algorithms/structures/solids.ts';
import { lampsOf, liningOf } from '../../algorithms/structures/tunnelworks.ts';
import { type SetName, sizeOfSet } from '../../algorithms/texture/builtInSets.ts';
import { builtInMaterial } from '../../formats/image/builtInMaterial.ts';
import type { FieldReader } from '../../graph-runtime/data/fieldAccess.ts';
import { type Geometry, withMaterial } from '../../graph-runtime/data/geometry.ts';
import { createMaterial } from '../../graph-runtime/data/material.ts';
import { mergeGeometry } from '../../graph-runtime/data/mergeGeometry.ts';
import { keepPrimitives } from '../../graph-runtime/data/subset.ts';
import type { Vector3 } from '../../graph-runtime/maths/vector.ts';
import { defineNode } from '../../graph-runtime/node/defineNode.ts';
import { param } from '../../graph-runtime/node/param.ts';
import { port } from '../../graph-runtime/node/port.ts';
import { stage } from '../../graph-runtime/node/stage.ts';
import { holeStage, withHoles } from '../common/holes.ts';
import { surfaceOf, surfacePort } from './surfaceInput.ts';

const CONCRETE: Vector3 = [0.26, 0.26, 0.27];
const CUT_STONE: Vector3 = [0.5, 0.49, 0.48];
/** About as dark as the rock that `materials` lays beside it. */
const ROCK: Vector3 = [0.85, 0.85, 0.85];
const LAMP = createMaterial({ emissive: [4, 2.8, 1.3] });
/** A hole's rectangle keeps this share of a cell clear of its sides, and so touches no other cell. */
const INSET = 0.25;

async function textured(parts: readonly Geometry[], name: string, set: SetName, colour: Vector3): Promise<Geometry> {
  const mesh = assembled(parts);
  if (mesh.shapes.length === 0) return mesh;
  const mapped = withBoxUvsIfNone(mesh, new Uint8Array(mesh.shapes.length).fill(1), sizeOfSet(set));
  return withMaterial(withLabels(mapped, 'material', name), name, { ...(await builtInMaterial(set)), colour });
}

function lit(lamps: readonly Geometry[]): Geometry {
  const mesh = assembled(lamps);
  return mesh.shapes.length === 0 ? mesh : withMaterial(withLabels(mesh, 'material', 'lamp'), 'lamp', LAMP);
}

const build = stage(
  'roadTunnels.build',
  async ({ road, ground }: { road: Geometry; ground: FieldReader }, { height }: { height: number }, context) => {
    const surface = surfaceOf(road);
    const floor = keepPrimitives(
      road,
      Uint8Array.from(surface.footings, (footing) => Number(footing === 'tunnel')),
    );
    const { lattice } = ground;
    const { opened, rock } = await ground.withSamplers((samplerOf) => {
      const bore = { floor, height, lattice, groundAt: samplerOf('height') };
      const { opened, surround } = openedCells(bore);
      return { opened, rock: groundRound(surround, bore) };
    });
    const [x, z] = [INSET * lattice.spacingX, INSET * lattice.spacingZ];
    const holes = holePieces(opened.map(([west, north, east, south]) => [west + x, north + z, east - x, south - z]));
    const portals = surface.borders
      .filter(({ footing, beyond }) => footing === 'tunnel' && beyond !== 'side')
      .map((end) => portalAt(end, height, surface.borders));
    context.inform('portals', portals.length);
    const [walls, dressings] = [portals.flatMap(({ walls }) => walls), portals.flatMap(({ dressings }) => dressings)];
    const out = mergeGeometry([
      await textured(await liningOf(surface, height, context), 'tunnel', 'plaster', CONCRETE),
      await textured(walls, 'portal', 'stoneWall', [1, 1, 1]),
      await textured(dressings, 'portalTrim', 'plaster', CUT_STONE),
      await textured([rock], 'rock', 'rock', ROCK),
      lit(lampsOf(surface, height)),
    ]);
    return { out, holes };
  },
);

export const roadTunnels = defineNode({
  type: 'roadTunnels',
  summary: 'Lines a road’s tunnels, builds their portals, and opens the ground where they pass through it.',
  help: 'A tunnel is a curve with `tunnel` set, or a segment with it set at both ends. The ground gets the layer `hole`, and the mesh has a rock face that fills the holes up to the lining. Its materials are `tunnel`, `lamp`, `portal`, `portalTrim` and `rock`.',
  keywords: ['portal', 'underpass', 'bore', 'gallery', 'road', 'terrain holes'],
  inputs: { in: surfacePort, ground: port.heightField({ help: 'The ground after `carve`.' }) },
  outputs: {
    out: port.geometry({ help: 'The lining, its lamps, the portals and the rock round them.' }),
    ground: port.heightField({ help: 'The ground, with holes at the portals.' }),
  },
  params: {
    height: param.length({ default: 5, min: 1, max: 50, soft: [2.5, 10], help: 'From the road to the roof.' }),
  },
  stages: [build, holeStage],
  plan({ in: road, ground }, sizes, plan) {
    const built = plan.once(build, { road, ground: ground.select(['height']) }, sizes);
    return { out: built.get('out'), ground: withHoles(plan, ground, built.get('holes')) };
  },
});
