/** A priority queue of whole numbers. To lower a key, push the item again and skip the stale entry when it comes. */
export class MinHeap {
  size = 0;
  private readonly keys: number[] = [];
  private readonly items: number[] = [];

  /** The key of the item that `pop` would give. */
  get leastKey(): number {
    return this.size > 0 ? this.keys[0] : Infinity;
  }

  push(key: number, item: number): void {
    const { keys, items } = this;
    let slot = this.size++;
    while (slot > 0) {
      const parent = (slot - 1) >> 1;
      if (keys[parent] <= key) break;
      keys[slot] = keys[parent];
      items[slot] = items[parent];
      slot = parent;
    }
    keys[slot] = key;
    items[slot] = item;
  }

  pop(): number {
    const { keys, items } = this;
    const least = items[0];
    const last = --this.size;
    let slot = 0;
    for (let child = 1; child < last; child = 2 * slot + 1) {
      if (child + 1 < last && keys[child + 1] < keys[child]) child++;
      if (keys[child] >= keys[last]) break;
      keys[slot] = keys[child];
      items[slot] = items[child];
      slot = child;
    }
    keys[slot] = keys[last];
    items[slot] = items[last];
    return least;
  }
}
