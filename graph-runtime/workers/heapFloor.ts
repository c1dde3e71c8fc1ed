/**
 * V8 collects a whole heap once it has grown by a share of itself, and counts arrays in that growth. A worker's heap is
 * small and its arrays are large, so it would collect several times a second, and each time lose compiled code.
 */
import { setFlagsFromString } from 'node:v8';
import { isMainThread } from 'node:worker_threads';

const FLOOR_MIB = 112;

/** It holds for the threads that start afterwards. V8 takes precompiled code only under the flags that it was made with. */
export function setHeapFloor(): void {
  if (isMainThread) setFlagsFromString(`--initial-old-space-size=${FLOOR_MIB}`);
}
