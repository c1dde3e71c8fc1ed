// Cordonnier, Bovy and Braun, "A versatile, linear complexity algorithm for flow routing in topographies with
// depressions", 2019. Every sample has a way down to a pit or an outlet, so it fills to the level at which that pit's
// basin spills. Only basins, which are few, pass through a priority queue.
import { max } from '../lib/simd';
import { OUTLET, offsetOf, STUCK } from './grid';

/** The basin of all the outlets together. */
const OUTSIDE = 1;
/** The directions from here on lead to samples with a lower index. */
const FIRST_BACKWARDS: u32 = 4;

/** A pass is two sides, each the basin that it leads to, the height, and the next side that leaves the same basin. */
const SIDE = 12;
const PASS = 2 * SIDE;
/** Passes by a hash of their basins. A border is met within a few rows, so a small table that forgets will do. */
const RECENT_BITS = 15;
const SCRAMBLE: u64 = ((<u64>0x2c1b3c6d) << 32) | 0x297a2d39;
const RECENT = memory.data(16 << RECENT_BITS, 16);

let basinCount: u32 = OUTSIDE + 1;
/** For each basin, its level and its first side. The passes follow, and then the heap. */
let basinsAt: usize;
let passesEnd: usize;
let heapSize: u32;

function reserve(end: usize): void {
  const missing = <i32>(end >> 16) + 1 - memory.size();
  if (missing > 0 && memory.grow(missing + 256) < 0) unreachable();
}

export function findPits(first: u32, end: u32, heights: usize, directions: usize, labels: usize): void {
  for (let group = first; group < end; group += 16) {
    let ends = i8x16.bitmask(i8x16.gt_s(v128.load(directions + group), i8x16.splat(7)));
    for (; ends && group + ctz(ends) < end; ends &= ends - 1) {
      const sample = group + ctz(ends);
      if (load<u8>(directions + sample) === OUTLET) {
        store<u32>(labels + 4 * sample, OUTSIDE);
        continue;
      }
      // A flat sample joins an earlier one as high, or a plain would have as many basins as samples.
      const height = load<f32>(heights + 4 * sample);
      let way = FIRST_BACKWARDS;
      while (way < STUCK && load<f32>(heights + 4 * (sample + offsetOf(way))) !== height) way++;
      store<u8>(directions + sample, way);
      if (way === STUCK) store<u32>(labels + 4 * sample, basinCount++);
    }
  }
}

/** Gives each sample with no label (0) that of the first labelled sample downstream. Every way must end on one. */
export function labelUpstream(first: u32, end: u32, directions: usize, labels: usize): void {
  for (let start = first; start < end; start++) {
    // Most ways meet a label within three steps, and a labelled sample leads to its own label, so those need no test.
    const second = start + offsetOf(load<u8>(directions + start));
    const third = second + offsetOf(load<u8>(directions + second));
    let last = third;
    while (load<u32>(labels + 4 * last) === 0) last += offsetOf(load<u8>(directions + last));
    const label = load<u32>(labels + 4 * last);
    store<u32>(labels + 4 * start, label);
    store<u32>(labels + 4 * second, label);
    for (let sample = third; sample !== last; sample += offsetOf(load<u8>(directions + sample))) {
      store<u32>(labels + 4 * sample, label);
    }
  }
}

/** Everything from `free` on is the kernel's to use, and must be zero. */
export function beginPasses(free: usize): void {
  basinsAt = free;
  passesEnd = free + 8 * basinCount;
  reserve(passesEnd);
  for (let basin: u32 = 0; basin < basinCount; basin++) store<f32>(free + 8 * basin, Infinity);
}

function addSide(from: u32, to: u32, height: f32): void {
  store<u32>(passesEnd, to);
  store<f32>(passesEnd, height, 4);
  store<usize>(passesEnd, load<usize>(basinsAt + 8 * from, 4), 8);
  store<usize>(basinsAt + 8 * from, passesEnd, 4);
  passesEnd += SIDE;
}

/** Scratch for one strip's crossings: the two basins, lower number first, and the height. */
const CROSSINGS_HELD = 1024;
const CROSSINGS = memory.data(16 * (CROSSINGS_HELD + 16), 16);

function keepLowest(crossingsEnd: usize): void {
  reserve(passesEnd + PASS * (CROSSINGS_HELD + 16));
  for (let crossing = CROSSINGS; crossing < crossingsEnd; crossing += 16) {
    const pair = load<u64>(crossing);
    const height = load<f32>(crossing, 8);
    const slot = RECENT + 16 * <usize>((pair * SCRAMBLE) >> (64 - RECENT_BITS));
    if (load<u64>(slot) !== pair) {
      store<u64>(slot, pair);
      store<f32>(slot, height, 8);
      store<usize>(slot, passesEnd, 12);
      addSide(<u32>pair, <u32>(pair >> 32), height);
      addSide(<u32>(pair >> 32), <u32>pair, height);
      continue;
    }
    const lowest = f32x4.extract_lane(f32x4.pmin(f32x4.splat(height), v128.load32_splat(slot, 8)), 0);
    store<f32>(slot, lowest, 8);
    store<f32>(load<usize>(slot, 12), lowest, 4);
    store<f32>(load<usize>(slot, 12), lowest, SIDE + 4);
  }
}

/** Writes four samples' crossings in one direction, and moves on only past those between different basins. */
function listCrossings(end: usize, own: v128, other: v128, heights: v128): usize {
  const differ = i32x4.bitmask(i32x4.ne(own, other));
  const low = i32x4.min_u(own, other);
  const high = i32x4.max_u(own, other);
  const firstPairs = i32x4.shuffle(low, high, 0, 4, 1, 5);
  const lastPairs = i32x4.shuffle(low, high, 2, 6, 3, 7);
  v128.store(end, i32x4.shuffle(firstPairs, heights, 0, 1, 4, 5));
  end += (differ & 1) << 4;
  v128.store(end, i32x4.shuffle(firstPairs, heights, 2, 3, 5, 6));
  end += (differ & 2) << 3;
  v128.store(end, i32x4.shuffle(lastPairs, heights, 0, 1, 6, 7));
  end += (differ & 4) << 2;
  v128.store(end, i32x4.shuffle(lastPairs, heights, 2, 3, 7, 7));
  return end + ((differ & 8) << 1);
}

/** A step off the side wraps round from one outlet to another, and so stays in its basin. Reads four at a time. */
export function findPasses(first: u32, end: u32, heights: usize, labels: usize): void {
  let listed = CROSSINGS;
  for (let sample = first; sample < end; sample += 4) {
    const at = 4 * min(sample, end - 4);
    const own = v128.load(labels + at);
    const height = v128.load(heights + at);
    for (let way: u32 = 0; way < FIRST_BACKWARDS; way++) {
      const next = at + 4 * offsetOf(way);
      listed = inline.always(
        listCrossings(listed, own, v128.load(labels + next), max(height, v128.load(heights + next))),
      );
    }
    if (listed < CROSSINGS + 16 * CROSSINGS_HELD) continue;
    keepLowest(listed);
    listed = CROSSINGS;
  }
  keepLowest(listed);
}

/** The heap holds a level and a basin in each eight bytes. */
function rise(from: u32, entry: u64): void {
  const level = reinterpret<f32>(<u32>entry);
  let hole = from;
  for (; hole > 1 && load<f32>(passesEnd + 8 * (hole >> 1)) > level; hole >>= 1) {
    store<u64>(passesEnd + 8 * hole, load<u64>(passesEnd + 8 * (hole >> 1)));
  }
  store<u64>(passesEnd + 8 * hole, entry);
}

function push(basin: u32, level: f32): void {
  store<f32>(basinsAt + 8 * basin, level);
  rise(++heapSize, ((<u64>basin) << 32) | reinterpret<u32>(level));
}

function pop(): u64 {
  const heap = passesEnd;
  const least = load<u64>(heap, 8);
  const last = heapSize--;
  let hole: u32 = 1;
  for (let child: u32 = 2; child < last; child = 2 * hole) {
    child += <u32>(load<f32>(heap + 8 * child, 8) < load<f32>(heap + 8 * child));
    store<u64>(heap + 8 * hole, load<u64>(heap + 8 * child));
    hole = child;
  }
  rise(hole, load<u64>(heap + 8 * last));
  return least;
}

/** Offers a settled basin's level to its neighbours. One that it drowns is settled too, and goes on the stack. */
function overflow(basin: u32, level: f32, stackEnd: usize): usize {
  for (let side = load<usize>(basinsAt + 8 * basin, 4); side; side = load<usize>(side, 8)) {
    const next = load<u32>(side);
    const pass = load<f32>(side, 4);
    const known = load<f32>(basinsAt + 8 * next);
    if (known <= level || known <= pass) continue;
    if (pass > level) {
      push(next, pass);
      continue;
    }
    store<f32>(basinsAt + 8 * next, level);
    store<u32>(stackEnd, next);
    stackEnd += 4;
  }
  return stackEnd;
}

/** Finds the highest pass on the lowest way out, for so many more lakes. False once all basins have theirs. */
export function spill(count: u32): bool {
  // Each pass lowers a level once at most, which bounds the heap.
  const stack = passesEnd + 8 * ((passesEnd - basinsAt) / PASS + 4);
  if (load<f32>(basinsAt + 8 * OUTSIDE) === Infinity) {
    reserve(stack + 4 * basinCount);
    push(OUTSIDE, -Infinity);
  }
  for (; count > 0 && heapSize > 0; count--) {
    const entry = pop();
    const level = reinterpret<f32>(<u32>entry);
    const basin = <u32>(entry >> 32);
    if (level > load<f32>(basinsAt + 8 * basin)) continue;
    for (let end = overflow(basin, level, stack); end > stack; ) end = overflow(load<u32>(end - 4), level, end - 4);
  }
  return heapSize > 0;
}

/** The filled heights take the place of the labels. */
export function raiseToSpill(first: u32, end: u32, heights: usize, labels: usize): void {
  const levels = basinsAt;
  for (let at = 4 * first; at < 4 * end; at += 4) {
    const level = v128.load32_splat(levels + 8 * load<u32>(labels + at));
    v128.store32_lane(labels + at, max(v128.load32_splat(heights + at), level), 0);
  }
}
