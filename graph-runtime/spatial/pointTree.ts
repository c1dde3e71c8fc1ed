/**
 * A k-d tree with no nodes: the points are ordered so that the middle of every range splits it along that range's
 * longest axis. Of points at the same distance the lowest number wins, so answers do not depend on the tree's shape.
 */

export interface PointTree {
  /** The number of the nearest point within `maxDistance`, or -1. */
  nearest(x: number, y: number, z: number, maxDistance?: number): number;
  /** The points within `radius`, nearest first, and at most `maxCount` of them. */
  within(x: number, y: number, z: number, radius: number, maxCount?: number): number[];
}

const LEAF_SIZE = 8;

/** Hoare's selection: puts the point of rank `middle` along `axis` in its place, with no greater one before it. */
function placeMedian(order: Uint32Array, positions: Float32Array, axis: number, start: number, end: number): void {
  const middle = (start + end) >>> 1;
  let [low, high] = [start, end - 1];
  while (low < high) {
    const pivot = positions[order[middle] * 3 + axis];
    let [left, right] = [low, high];
    while (left <= right) {
      while (positions[order[left] * 3 + axis] < pivot) left++;
      while (positions[order[right] * 3 + axis] > pivot) right--;
      if (left > right) break;
      const swapped = order[left];
      order[left++] = order[right];
      order[right--] = swapped;
    }
    if (right < middle) low = left;
    if (left > middle) high = right;
  }
}

function longestAxis(order: Uint32Array, positions: Float32Array, start: number, end: number): number {
  // An odd stride samples large ranges without falling into step with a grid's rows.
  const stride = ((end - start) >> 6) | 1;
  let [best, longest] = [0, -1];
  for (let axis = 0; axis < 3; axis++) {
    let [low, high] = [Infinity, -Infinity];
    for (let index = start; index < end; index += stride) {
      const value = positions[order[index] * 3 + axis];
      if (value < low) low = value;
      if (value > high) high = value;
    }
    if (high - low > longest) [best, longest] = [axis, high - low];
  }
  return best;
}

function buildTree(positions: Float32Array): PointTree {
  const order = new Uint32Array(positions.length / 3).map((_, point) => point);
  const axes = new Uint8Array(order.length);
  const divide = (start: number, end: number): void => {
    if (end - start <= LEAF_SIZE) return;
    const middle = (start + end) >>> 1;
    axes[middle] = longestAxis(order, positions, start, end);
    placeMedian(order, positions, axes[middle], start, end);
    divide(start, middle);
    divide(middle + 1, end);
  };
  divide(0, order.length);

  // The query in progress: its place and its squared reach, then the best points so far, nearest first.
  const query = new Float64Array(4);
  const found: number[] = [];
  const distances: number[] = [];
  let [count, wanted] = [0, 0];

  const offer = (point: number): void => {
    const dx = positions[point * 3] - query[0];
    const dy = positions[point * 3 + 1] - query[1];
    const dz = positions[point * 3 + 2] - query[2];
    const distance = dx * dx + dy * dy + dz * dz;
    if (!(distance <= query[3])) return;
    let place = count;
    // With no bound on the count, one sort at the end is cheaper than keeping order.
    for (; wanted < order.length && place > 0; place--) {
      if (distances[place - 1] < distance || (distances[place - 1] === distance && found[place - 1] < point)) break;
      found[place] = found[place - 1];
      distances[place] = distances[place - 1];
    }
    found[place] = point;
    distances[place] = distance;
    count = Math.min(count + 1, wanted);
    if (count === wanted) query[3] = distances[count - 1];
  };
  const descend = (start: number, end: number): void => {
    if (end - start <= LEAF_SIZE) {
      for (let index = start; index < end; index++) offer(order[index]);
      return;
    }
    const middle = (start + end) >>> 1;
    const beyond = query[axes[middle]] - positions[order[middle] * 3 + axes[middle]];
    if (beyond < 0) descend(start, middle);
    else descend(middle + 1, end);
    if (!(beyond * beyond <= query[3])) return;
    offer(order[middle]);
    if (beyond < 0) descend(middle + 1, end);
    else descend(start, middle);
  };
  const search = (x: number, y: number, z: number, radius: number, maxCount: number): void => {
    query[0] = x;
    query[1] = y;
    query[2] = z;
    query[3] = radius * radius;
    count = 0;
    wanted = Math.floor(maxCount);
    if (radius >= 0 && wanted > 0) descend(0, order.length);
  };

  return {
    nearest(x, y, z, maxDistance = Infinity) {
      search(x, y, z, maxDistance, 1);
      return count > 0 ? found[0] : -1;
    },
    within(x, y, z, radius, maxCount = Infinity) {
      search(x, y, z, radius, maxCount);
      const points = found.slice(0, count);
      if (wanted < order.length) return points;
      const ranks = points.map((_, rank) => rank).sort((a, b) => distances[a] - distances[b] || found[a] - found[b]);
      return ranks.map((rank) => found[rank]);
    },
  };
}

const trees = new WeakMap<Float32Array, PointTree>();

/** Built once per array of positions. */
export function pointTree(positions: Float32Array): PointTree {
  const tree = trees.get(positions) ?? buildTree(positions);
  trees.set(positions, tree);
  return tree;
}
