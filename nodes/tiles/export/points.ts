/** The points of a tile: what stands where, as a table in the target's own axes and units. */
import type { Attribute } from '../../../graph-runtime/data/attribute.ts';
import type { Geometry } from '../../../graph-runtime/data/geometry.ts';
import { windowBounds } from '../../../graph-runtime/data/lattice.ts';
import { NO_ROTATION } from '../../../graph-runtime/maths/quaternion.ts';
import { hashInts } from '../../../graph-runtime/maths/random.ts';
import type { Lazy, Planner } from '../../../graph-runtime/node/plan.ts';
import { stage } from '../../../graph-runtime/node/stage.ts';
import type { Target } from '../../file/target.ts';
import { coveredLattice, type Tiling, tileAt } from '../tiling.ts';

/** Per point: position, rotation (x, y, z, w) and scale. */
const STRIDE = 10;

export interface TilePoints {
  readonly ids: Float64Array;
  readonly assets: readonly string[];
  readonly transforms: Float32Array;
}

interface Placement {
  readonly id: number | undefined;
  readonly asset: string;
  readonly transform: readonly number[];
}

const valuesAt = (values: ArrayLike<number>, element: number, size: number): number[] =>
  Array.from({ length: size }, (_, component) => values[element * size + component]);

function* placementsOf({ positions, attributes, instances }: Geometry): Iterable<Placement> {
  const find = (type: Attribute['type'], ...names: string[]): Attribute | undefined =>
    names.map((name) => attributes.point.get(name)).find((attribute) => attribute?.type === type);
  const [ids, assets] = [find('int', 'id'), find('string', 'asset', 'name')];
  const [turns, scales, sizes] = [find('vector4', 'orient', 'rot'), find('vector3', 'scale'), find('float', 'pscale')];
  for (let point = 0; point < positions.length / 3; point++) {
    const scale = (scales ? valuesAt(scales.values, point, 3) : [1, 1, 1]).map(
      (along) => along * (sizes?.values[point] ?? 1),
    );
    yield {
      id: ids?.values[point],
      asset: assets?.type === 'string' ? assets.strings[assets.values[point]] : '',
      transform: [
        ...valuesAt(positions, point, 3),
        ...(turns ? valuesAt(turns.values, point, 4) : NO_ROTATION),
        ...scale,
      ],
    };
  }
  for (const { name, positions: places, rotations, scales: stretches } of instances) {
    for (let copy = 0; copy < places.length / 3; copy++) {
      const transform = [
        ...valuesAt(places, copy, 3),
        ...valuesAt(rotations, copy, 4),
        ...valuesAt(stretches, copy, 3),
      ];
      yield { id: undefined, asset: name, transform };
    }
  }
}

/** 53 bits from the place in plan, so that it outlasts changes to the ground and to other points. */
function idFromPlace([x, , z]: readonly number[], taken: Set<number>): number {
  const [bitsX, bitsZ] = new Int32Array(Float32Array.of(x, z).buffer);
  for (let repeat = 0; ; repeat++) {
    const id = (hashInts(1, bitsX, bitsZ, repeat) >>> 11) * 0x100000000 + hashInts(2, bitsZ, bitsX, repeat);
    if (taken.has(id)) continue;
    taken.add(id);
    return id;
  }
}

function pack(placements: readonly Placement[]): TilePoints {
  const taken = new Set<number>();
  return {
    ids: Float64Array.from(placements, ({ id, transform }) => id ?? idFromPlace(transform, taken)),
    assets: placements.map(({ asset }) => asset),
    transforms: Float32Array.from(placements.flatMap(({ transform }) => transform)),
  };
}

export const splitPoints = stage('tiles.points', ({ points }: { points: Geometry }, tiling: Tiling, context) => {
  const { min, max } = windowBounds(coveredLattice(tiling));
  const byTile = Array.from({ length: tiling.columns * tiling.rows }, (): Placement[] => []);
  let outside = 0;
  for (const placement of placementsOf(points)) {
    const [x, , z] = placement.transform;
    const inside =
      x >= Math.fround(min[0]) && x <= Math.fround(max[0]) && z >= Math.fround(min[2]) && z <= Math.fround(max[2]);
    if (inside) byTile[tileAt(tiling, x, z)].push(placement);
    else outside++;
  }
  if (outside > 0) context.warn(`Points that lie outside the map are left out: ${outside} of them.`);
  return Object.fromEntries(byTile.map((placements, tile) => [String(tile), pack(placements)]));
});

/** Each tile's points are identified by content, so moving one point rewrites one tile. */
export function planTilePoints(
  points: Lazy<Geometry>,
  tiling: Tiling,
  plan: Planner,
): (tile: number) => Lazy<TilePoints> {
  const split = plan.once(splitPoints, { points }, tiling, { cutoff: true });
  return (tile) => split.get(String(tile));
}

type Convert = (transform: Float32Array) => ArrayLike<number>;

/** Both engines are left-handed, and a mirror reverses the sense of a turn. */
const AXES: Partial<Record<Target, Convert>> = {
  unity: ([x, y, z, qx, qy, qz, qw, sx, sy, sz]) => [x, y, -z, -qx, -qy, qz, qw, sx, sy, sz],
  unreal: ([x, y, z, qx, qy, qz, qw, sx, sy, sz]) => [x * 100, z * 100, y * 100, -qx, -qz, -qy, qw, sx, sz, sy],
};

const quoted = (text: string): string => (/[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);

export function pointsTable({ ids, assets, transforms }: TilePoints, target: Target): string {
  const lines = assets.map((asset, point) => {
    const transform = transforms.subarray(point * STRIDE, (point + 1) * STRIDE);
    const numbers = Array.from(AXES[target]?.(transform) ?? transform, (value) => Number(value.toPrecision(9)));
    return `${ids[point]},${quoted(asset)},${numbers.join()}\n`;
  });
  return `id,asset,x,y,z,qx,qy,qz,qw,sx,sy,sz\n${lines.join('')}`;
}
