/** Fetches the chunks whose ids are new, and keeps the rest. So after a dab, only those that it touched travel. */
import { Box3, type Material, Mesh } from 'three';
import { inParallel } from '../../../graph-runtime/concurrency.ts';
import type { Geometry } from '../../../graph-runtime/data/geometry.ts';
import type { RemoteChunks } from '../../state/remoteCook.ts';
import { triangleBuffers } from '../geometry/surfaces.ts';
import { withDepths } from '../planet/groundMaterial.ts';
import { type Chunk, Surface } from './Surface.ts';

const CHUNKS_PER_READ = 8;
const READS_AT_ONCE = 3;
/** Kept beyond those on screen, for an undo or a camera that comes back. */
const SPARE_CHUNKS = 200;

export interface DrawnChunk extends Chunk {
  readonly mesh: Mesh;
}

export class ChunkStore {
  /** How many chunks have travelled. */
  received = 0;
  private readonly material: Material;
  /** By id, the longest unused first. One with no surface is null. */
  private readonly held = new Map<string, DrawnChunk | null>();

  constructor(material: Material) {
    this.material = material;
  }

  countMissing(ids: readonly string[]): number {
    return ids.filter((id) => !this.held.has(id)).length;
  }

  private drawn(geometry: Geometry): DrawnChunk | null {
    const buffers = triangleBuffers(geometry, undefined);
    if (!buffers) return null;
    const mesh = Object.assign(new Mesh(withDepths(buffers, geometry), this.material), {
      castShadow: true,
      receiveShadow: true,
    });
    return { geometry, mesh, bounds: new Box3().setFromArray(geometry.positions) };
  }

  async fetch(source: RemoteChunks, ids: readonly string[], signal: AbortSignal): Promise<Surface<DrawnChunk>> {
    const chunks = ids.map((id) => this.held.get(id));
    const missing = [...ids.keys()].filter((index) => chunks[index] === undefined);
    const batches = Array.from({ length: Math.ceil(missing.length / CHUNKS_PER_READ) }, (_, batch) =>
      missing.slice(batch * CHUNKS_PER_READ, (batch + 1) * CHUNKS_PER_READ),
    );
    await inParallel(batches, READS_AT_ONCE, async (batch) => {
      for (const [place, geometry] of (await source.read(batch, signal)).entries()) {
        const index = batch[place];
        chunks[index] = this.held.get(ids[index]) ?? this.drawn(geometry);
        this.held.set(ids[index], chunks[index]);
        this.received++;
      }
    });
    return new Surface(chunks.flatMap((chunk) => chunk ?? []));
  }

  /** Frees the longest unused chunks, but none of those named. */
  trim(ids: readonly string[], spare = SPARE_CHUNKS): void {
    for (const id of ids) {
      const chunk = this.held.get(id);
      if (this.held.delete(id)) this.held.set(id, chunk ?? null);
    }
    for (const [id, chunk] of this.held) {
      if (this.held.size <= ids.length + spare) break;
      this.held.delete(id);
      chunk?.mesh.geometry.dispose();
    }
  }
}
