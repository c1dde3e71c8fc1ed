/** Keeps darts a least distance apart. */
import { boundsOf } from '../../graph-runtime/data/geometry.ts';
import type { Darts } from './darts.ts';

export const DROPPED = 0;
export const KEPT = 1;
/** Its fate hangs on darts that were not thrown, beyond the edge of those at hand. */
export const IN_DOUBT = 2;

/** The darts by round, and within a round in the order given. */
function inRounds(keys: Int32Array, rounds: number): Uint32Array {
  const roundOf = (dart: number): number => ((keys[dart] & 0xffff) * rounds) >>> 16;
  const starts = new Uint32Array(rounds + 1);
  for (let dart = 0; dart < keys.length; dart++) starts[roundOf(dart) + 1]++;
  for (let round = 0; round < rounds; round++) starts[round + 1] += starts[round];
  const order = new Uint32Array(keys.length);
  for (let dart = 0; dart < keys.length; dart++) order[starts[roundOf(dart)]++] = dart;
  return order;
}

/** Cells at least two distances wide, so that a search meets at most two along an axis. They wrap round a table. */
function gridFor(positions: Float32Array, distance: number) {
  const { min, max } = boundsOf(positions);
  const longest = Math.max(max[0] - min[0], max[1] - min[1], max[2] - min[2]);
  const perMetre = 1 / Math.max(2 * distance, longest / 2 ** 20);
  const [lastX, lastY, lastZ] = [0, 1, 2].map((axis) => Math.floor((max[axis] - min[axis]) * perMetre));
  // Odd strides reach every slot of a table whose size is a power of two.
  const strideZ = (lastX + 1) | 1;
  const strideY = Math.imul(strideZ, (lastZ + 1) | 1);
  const wanted = Math.min((lastX + 2) * (lastY + 1) * (lastZ + 2), positions.length / 3);
  return { min, perMetre, lastX, lastY, lastZ, strideZ, strideY, slots: 1 << (32 - Math.clz32(wanted)) };
}

/**
 * The fate of each dart. `fates` comes in with `IN_DOUBT` for those that lie within `distance` of darts not at hand,
 * and doubt spreads from them to any dart that they would displace.
 */
export function thin(
  { positions, keys }: Darts,
  distance: number,
  rounds: number,
  checkCancelled: () => void,
  fates = new Uint8Array(keys.length),
): Uint8Array {
  if (distance === 0 || keys.length === 0) return fates.fill(KEPT);
  const order = inRounds(keys, rounds);
  const { min, perMetre, lastX, lastY, lastZ, strideZ, strideY, slots } = gridFor(positions, distance);
  const [minX, minY, minZ] = min;
  // Each slot heads a chain of the darts that stand, counted from 1.
  const heads = new Int32Array(slots);
  const earlier = new Int32Array(keys.length + 1);
  const limit = distance * distance;

  const fateOf = (x: number, y: number, z: number, fateIfClear: number): number => {
    const fromX = Math.max(((x - minX) * perMetre - 0.5) | 0, 0);
    const fromY = Math.max(((y - minY) * perMetre - 0.5) | 0, 0);
    const fromZ = Math.max(((z - minZ) * perMetre - 0.5) | 0, 0);
    const toX = Math.min(fromX + 1, lastX);
    const toY = Math.min(fromY + 1, lastY);
    const toZ = Math.min(fromZ + 1, lastZ);
    let fate = fateIfClear;
    for (let cellY = fromY; cellY <= toY; cellY++) {
      for (let cellZ = fromZ; cellZ <= toZ; cellZ++) {
        const start = (Math.imul(cellY, strideY) + Math.imul(cellZ, strideZ)) | 0;
        for (let cellX = fromX; cellX <= toX; cellX++) {
          for (let link = heads[(start + cellX) & (slots - 1)]; link > 0; link = earlier[link]) {
            const dx = positions[link * 3 - 3] - x;
            const dy = positions[link * 3 - 2] - y;
            const dz = positions[link * 3 - 1] - z;
            if (dx * dx + dy * dy + dz * dz >= limit) continue;
            if (fates[link - 1] === KEPT) return DROPPED;
            fate = IN_DOUBT;
          }
        }
      }
    }
    return fate;
  };

  for (let turn = 0; turn < order.length; turn++) {
    if ((turn & 0xffff) === 0) checkCancelled();
    const dart = order[turn];
    const x = positions[dart * 3];
    const y = positions[dart * 3 + 1];
    const z = positions[dart * 3 + 2];
    fates[dart] = fateOf(x, y, z, fates[dart] === IN_DOUBT ? IN_DOUBT : KEPT);
    if (fates[dart] === DROPPED) continue;
    const across = Math.imul(((y - minY) * perMetre) | 0, strideY) + Math.imul(((z - minZ) * perMetre) | 0, strideZ);
    const slot = (across + (((x - minX) * perMetre) | 0)) & (slots - 1);
    earlier[dart + 1] = heads[slot];
    heads[slot] = dart + 1;
  }
  return fates;
}
