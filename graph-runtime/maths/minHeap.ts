/** A priority queue of 32-bit integers. To lower a key, push the item again and skip the stale entry when it comes. */
export class MinHeap {
  size = 0;
  private keys = new Float64Array(8);
  private items = new Int32Array(8);

  /** The key of the item that `pop` would give. */
  get leastKey(): number {
    return this.size > 0 ? this.keys[0] : Infinity;
  }

  push(key: number, item: number): void {
    if (this.size === this.keys.length) this.grow();
    this.rise(this.size++, key, item);
  }

  /** Sinks the hole to a leaf before it places the last entry, which needs no branch that is hard to predict. */
  pop(): number {
    const { keys, items } = this;
    const least = items[0];
    const last = --this.size;
    let hole = 0;
    for (let child = 1; child < last; child = 2 * hole + 1) {
      child += Number(keys[child + 1] < keys[child]);
      keys[hole] = keys[child];
      items[hole] = items[child];
      hole = child;
    }
    this.rise(hole, keys[last], items[last]);
    return least;
  }

  private rise(start: number, key: number, item: number): void {
    const { keys, items } = this;
    let hole = start;
    for (let parent = (hole - 1) >> 1; hole > 0 && keys[parent] > key; parent = (hole - 1) >> 1) {
      keys[hole] = keys[parent];
      items[hole] = items[parent];
      hole = parent;
    }
    keys[hole] = key;
    items[hole] = item;
  }

  private grow(): void {
    const [keys, items] = [new Float64Array(4 * this.size), new Int32Array(4 * this.size)];
    keys.set(this.keys);
    items.set(this.items);
    [this.keys, this.items] = [keys, items];
  }
}
