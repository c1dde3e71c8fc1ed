import { MinHeap } from '../../../graph-runtime/maths/minHeap.ts';

const RING = 1 << 12;
const NO_ITEMS = new Int32Array(0);

/**
 * A queue for keys that never fall (Dial, 1969). It sorts them only into buckets, so a search may meet an item too soon
 * and must take it again when its key improves. Keys too far ahead for the ring of buckets wait in a heap.
 */
export class BucketQueue {
  private readonly buckets = new Array<Int32Array>(RING).fill(NO_ITEMS);
  private readonly sizes = new Int32Array(RING);
  private readonly spare: Int32Array[] = [];
  private readonly distant = new MinHeap();
  private readonly perKey: number;
  /** The bucket being read: its number, its place in the ring, and how much of it has been taken. */
  private current = 0;
  private slot = 0;
  private taken = 0;
  private inRing = 0;

  constructor(bucketWidth: number) {
    this.perKey = 1 / bucketWidth;
  }

  push(key: number, item: number): void {
    const ahead = key * this.perKey - this.current;
    if (ahead >= RING) this.distant.push(key, item);
    else this.append((this.slot + (ahead > 0 ? ahead | 0 : 0)) & (RING - 1), item);
  }

  /** The next item, or -1 once none has a key below `limit`. */
  pop(limit: number): number {
    if (this.taken === this.sizes[this.slot] && !this.advance(limit)) return -1;
    this.inRing--;
    return this.buckets[this.slot][this.taken++];
  }

  private append(slot: number, item: number): void {
    const size = this.sizes[slot]++;
    if (size === this.buckets[slot].length) this.grow(slot, size);
    this.buckets[slot][size] = item;
    this.inRing++;
  }

  private grow(slot: number, size: number): void {
    const larger = size === 0 ? (this.spare.pop() ?? new Int32Array(16)) : new Int32Array(4 * size);
    larger.set(this.buckets[slot]);
    this.buckets[slot] = larger;
  }

  private advance(limit: number): boolean {
    const { distant, perKey } = this;
    if (this.taken > 0) this.spare.push(this.buckets[this.slot]);
    this.buckets[this.slot] = NO_ITEMS;
    this.sizes[this.slot] = 0;
    this.taken = 0;
    while (this.sizes[this.slot] === 0) {
      if (this.inRing === 0 && distant.size === 0) return false;
      this.current = this.inRing === 0 ? Math.floor(distant.leastKey * perKey) : this.current + 1;
      this.slot = (this.slot + 1) & (RING - 1);
      if (this.current >= limit * perKey) return false;
      while (distant.size > 0 && distant.leastKey * perKey - this.current < 1) this.append(this.slot, distant.pop());
    }
    return true;
  }
}
