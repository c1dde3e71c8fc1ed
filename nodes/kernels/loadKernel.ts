import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '../../graph-runtime/packageRoot.ts';

const PAGE_BYTES = 65536;

/** One thread's instance of a SIMD kernel. Kernels have no heap: the caller lays out their memory. */
export interface Kernel<Exports> {
  readonly exports: Exports;
  /**
   * Arrays in the kernel's memory, each 16-byte aligned with room for a last partial vector. Pass one to the kernel
   * as its `byteOffset`. They hold old data, and are valid until the next call; copy results out with `slice`.
   */
  scratch(...lengths: number[]): Float32Array[];
}

const modules = new Map<string, WebAssembly.Module>();

/** An instance with a memory of its own, which is freed with it: for data that must outlast a call. */
export function instantiate<Exports>(name: string): Kernel<Exports> {
  const path = join(packageRoot, 'dist', 'kernels', `${name}.wasm`);
  const module = modules.get(name) ?? new WebAssembly.Module(readFileSync(path));
  modules.set(name, module);
  const { exports } = new WebAssembly.Instance(module);
  const memory = exports.memory as WebAssembly.Memory;
  // The kernel's own tables lie in the pages that it starts with.
  const base = memory.buffer.byteLength;
  const padded = (length: number): number => (Math.ceil(length / 4) + 1) * 16;
  return {
    exports: exports as Exports,
    scratch(...lengths) {
      const missing = lengths.reduce((end, length) => end + padded(length), base) - memory.buffer.byteLength;
      if (missing > 0) memory.grow(Math.ceil(missing / PAGE_BYTES));
      let end = base;
      return lengths.map((length) => {
        end += padded(length);
        return new Float32Array(memory.buffer, end - padded(length), length);
      });
    },
  };
}

/** Gives the kernel built from `assembly/<name>.ts`, loading it on first use. */
export function loadKernel<Exports>(name: string): () => Kernel<Exports> {
  let kernel: Kernel<Exports> | undefined;
  return () => {
    kernel ??= instantiate<Exports>(name);
    return kernel;
  };
}

/** What to pass to a kernel for each of its scratch arrays. */
export function addressesOf(arrays: readonly Float32Array[]): number[] {
  return arrays.map((array) => array.byteOffset);
}
