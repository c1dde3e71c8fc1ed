/** Searches among points for running code, and the point clouds that `pcopen` leaves open. */

import { pickElements } from '../../data/attribute.ts';
import { countOf, type Geometry, requireAttribute } from '../../data/geometry.ts';
import { memberIndices } from '../../data/subset.ts';
import { checkLimit } from '../../limits.ts';
import { smoothstep } from '../../maths/interpolate.ts';
import { type PointTree, pointTree } from '../../spatial/pointTree.ts';
import { List } from './list.ts';

export class PointSearch {
  /** x, y, z and the radius. They come this way because V8 allocates for each fraction that is passed to a call. */
  readonly query: Float64Array;
  private readonly tree: PointTree;
  /** The numbers of the tree's points, where it holds only some. */
  private readonly numbers: Uint32Array | undefined;

  constructor(geometry: Geometry, attribute: string, members: Uint8Array | undefined) {
    const places = requireAttribute(geometry, 'point', countOf(geometry, 'point') > 0 ? attribute : 'P');
    if (places.type !== 'vector3')
      throw new Error(`Points are searched by a vector, but "${attribute}" is a ${places.type}.`);
    this.numbers = members && memberIndices(members);
    this.tree = pointTree((this.numbers ? pickElements(places, this.numbers) : places).values as Float32Array);
    this.query = this.tree.query;
  }

  nearest(): number {
    if (this.tree.search(1) === 0) return -1;
    return this.numbers ? this.numbers[this.tree.found[0]] : this.tree.found[0];
  }

  find(most: number, points: List, distances?: List): void {
    const count = this.tree.search(most);
    const { found, squares } = this.tree;
    const { numbers } = this;
    for (let rank = 0; rank < count; rank++) points.values[rank] = numbers ? numbers[found[rank]] | 0 : found[rank];
    points.length = count;
    if (!distances) return;
    for (let rank = 0; rank < count; rank++) distances.values[rank] = Math.sqrt(squares[rank]);
    distances.length = count;
  }
}

class Cloud {
  input = 0;
  isOpen = false;
  /** The point that `pciterate` has got to. */
  index = -1;
  readonly points = new List('int');
  readonly distances = new List('float');

  iterate(): number {
    this.index = this.index + 1 < this.points.length ? this.index + 1 : -1;
    return this.index < 0 ? 0 : 1;
  }

  point(index: number): number {
    return index >= 0 && index < this.points.length ? (this.points.values[index] as number) : -1;
  }

  /** Nearer points count for more, by Houdini's rule. */
  weight(index: number): number {
    const furthest = this.distances.get(-1, 0) as number;
    return furthest > 0 ? 1 - smoothstep(0, furthest * 1.1, this.distances.values[index] as number) : 1;
  }
}

const MOST_CLOUDS = 2 ** 16;

/** Clouds are used again for each element, so few snippets need to close theirs. */
export class Clouds {
  /** Handles in use by the current element. */
  count = 0;
  private readonly clouds: Cloud[] = [];

  open(input: number, search: PointSearch, most: number): number {
    checkLimit(this.count + 1, MOST_CLOUDS, 'point clouds open for one element', 'Close each with pcclose().');
    this.clouds[this.count] ??= new Cloud();
    const cloud = this.clouds[this.count];
    cloud.input = input;
    cloud.isOpen = true;
    cloud.index = -1;
    search.find(most, cloud.points, cloud.distances);
    return this.count++;
  }

  at(handle: number): Cloud {
    if (handle >= 0 && handle < this.count && this.clouds[handle].isOpen) return this.clouds[handle];
    throw new Error(`There is no open point cloud ${handle}. Use the handle that pcopen() gave.`);
  }

  close(handle: number): void {
    if (handle >= 0 && handle < this.count) this.clouds[handle].isOpen = false;
    while (this.count > 0 && !this.clouds[this.count - 1].isOpen) this.count--;
  }
}
