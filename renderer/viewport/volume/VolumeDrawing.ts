/**
 * A volume on screen, as its surface or as a slice; or a mesh that was made from one in chunks. Changed chunks are
 * swapped in together, so no crack ever shows.
 */

import { Box3, Box3Helper, Group, type LineBasicMaterial, type Ray, Vector3 } from 'three';
import { componentsOf } from '../../../graph-runtime/data/attribute.ts';
import { blockGrid } from '../../../graph-runtime/data/blocks.ts';
import { type Lattice, latticeAtLevel, levelThatFits, sampleCount } from '../../../graph-runtime/data/lattice.ts';
import type { RemoteField, RemoteResult } from '../../state/remoteCook.ts';
import { token } from '../../theme/theme.ts';
import type { Legend } from '../../values/legend.ts';
import { formatElement } from '../geometry/colouring.ts';
import { nearestPointOf } from '../geometry/picking.ts';
import { createGroundMaterial } from '../planet/groundMaterial.ts';
import type { Drawing, DrawingHost, Frame, Label, Reading } from '../scene/drawing.ts';
import type { Subject } from '../scene/subjects.ts';
import { contourIntervalFor } from '../scene/surfaceLook.ts';
import { ChunkStore, type DrawnChunk } from './ChunkStore.ts';
import { colourChunks } from './colourChunks.ts';
import { boxOf, Slice, sliceRequest } from './Slice.ts';
import type { Surface } from './Surface.ts';

/** When more chunks than this must be cooked, a rough picture of one comes first. */
const MOST_TO_WAIT_FOR = 32;
const ROUGH_SAMPLES = 65;
/** The most that the mesher will coarsen by. */
const COARSEST_LEVEL = 8;

interface Source {
  readonly result: RemoteResult;
  readonly role: Subject['role'];
  readonly signal: AbortSignal;
}

/** Something to fetch, which gives the step that puts it on screen. */
interface Want {
  readonly key: string;
  load(mayBeRough: boolean): Promise<() => void>;
}

/** One level for the whole volume: the finest that the picture can show, and that the quality allows. */
function levelFor(lattice: Lattice, { lens, quality }: Frame): number {
  const finest = quality.cellPixels * lens.pixelSize(boxOf(lattice).distanceToPoint(lens.camera.position));
  const worthShowing = Math.min(Math.log2(finest / lattice.spacingX), levelThatFits(lattice, ROUGH_SAMPLES));
  let level = Math.max(Math.floor(worthShowing), 0);
  while (sampleCount(blockGrid(latticeAtLevel(lattice, level))) > quality.volumeChunks) level++;
  return Math.min(level, COARSEST_LEVEL);
}

export class VolumeDrawing implements Drawing {
  private readonly host: DrawingHost;
  private readonly contourInterval = { value: 0 };
  private readonly ground = createGroundMaterial(this.contourInterval);
  private readonly meshes = new Group();
  readonly store = new ChunkStore(this.ground.material);
  /** The volume's whole box; empty for a mesh. */
  readonly extent = new Box3();
  private readonly outline = new Box3Helper(this.extent);
  readonly object = new Group().add(this.meshes, this.outline);
  names = new Map<string, number>();
  legend: Legend | undefined;
  surface: Surface<DrawnChunk> | undefined;
  private slice: Slice | undefined;
  private source: Source | undefined;
  private refining: Source | undefined;
  private shown = '';
  private coloured = '';

  constructor(host: DrawingHost) {
    this.host = host;
  }

  get busy(): boolean {
    return this.refining?.signal.aborted === false;
  }

  get bounds(): Box3 {
    return !this.slice && this.surface?.chunks.length ? this.surface.bounds : this.extent;
  }

  async show(result: RemoteResult, { role }: Subject, frame: Frame, signal: AbortSignal): Promise<void> {
    const source = { result, role, signal };
    const putOnScreen = await this.wantOf(source, frame).load(true);
    signal.throwIfAborted();
    this.source = source;
    if (result.kind === 'geometry') this.extent.makeEmpty();
    else this.extent.copy(boxOf(result.lattice));
    putOnScreen();
    const attributes = [...(this.surface?.chunks[0]?.geometry.attributes.point ?? [])];
    const names = attributes.map(([name, { type }]) => [name, componentsOf(type)] as const);
    this.names = new Map(result.kind === 'geometry' ? names : result.layers.map((name) => [name, 1]));
    this.host.changed();
  }

  private wantOf({ result, role, signal }: Source, frame: Frame): Want {
    if (result.kind !== 'geometry' && frame.options.slice && !frame.lens.eye && role === 'main')
      return this.wantSlice(result, frame, signal);
    const level = result.kind === 'geometry' ? 0 : levelFor(result.lattice, frame);
    const rough =
      result.kind === 'geometry' ? 0 : Math.min(levelThatFits(result.lattice, ROUGH_SAMPLES), COARSEST_LEVEL);
    const keyAt = (some: number) => `${result.id} ${some}`;
    const load = async (mayBeRough: boolean, at = level): Promise<() => void> => {
      const chunks = result.surface(at);
      const ids = await chunks.ids();
      const isSlow = this.store.countMissing(ids) > Math.max(MOST_TO_WAIT_FOR, ids.length / 2);
      // A walker needs the real ground, and waits for it.
      if (mayBeRough && isSlow && rough > at && !frame.lens.eye) return load(false, rough);
      const surface = await this.store.fetch(chunks, ids, signal);
      return () => {
        this.lay(keyAt(at), surface, undefined);
        this.store.trim(ids);
      };
    };
    return { key: keyAt(level), load };
  }

  private wantSlice(field: RemoteField, { options }: Frame, signal: AbortSignal): Want {
    const request = sliceRequest(field, options);
    const key = JSON.stringify([field.id, request]);
    const load = async () => {
      const samples = await field.read({ ...request, signal });
      return () => this.lay(key, this.surface, new Slice(samples, options.sliceAxis));
    };
    return { key, load };
  }

  private lay(key: string, surface: Surface<DrawnChunk> | undefined, slice: Slice | undefined): void {
    this.slice?.dispose();
    Object.assign(this, { shown: key, surface, slice });
    this.meshes.clear();
    for (const { mesh } of slice ? [slice] : (surface?.chunks ?? [])) this.meshes.add(mesh);
  }

  /** One fetch at a time: the picture that it brings asks for the next, from wherever the camera is by then. */
  private async refine(source: Source, want: Want): Promise<void> {
    this.refining = source;
    try {
      const putOnScreen = await want.load(false);
      if (!source.signal.aborted) putOnScreen();
    } catch (error) {
      if (source.signal.aborted) return;
      this.source = undefined;
      this.host.failed(error);
    } finally {
      if (this.refining === source) this.refining = undefined;
      this.host.changed();
    }
  }

  prepare(frame: Frame): void {
    const { source, surface, slice } = this;
    const { options, look, lens } = frame;
    const colourBy = source?.role === 'main' ? options.colourBy : 'natural';
    const coloured = JSON.stringify([this.shown, colourBy]);
    if (coloured !== this.coloured) this.legend = slice?.legend ?? colourChunks(surface?.chunks ?? [], colourBy);
    this.coloured = coloured;
    this.ground.prepare(frame, { vertexColors: this.legend !== undefined });
    const relief = look.planet ? look.planet.radius / 2 : this.bounds.max.y - this.bounds.min.y;
    this.contourInterval.value = options.mode === 'contours' ? contourIntervalFor(relief) : 0;
    this.outline.visible = !this.extent.isEmpty() && options.grid && !look.planet && !lens.eye;
    (this.outline.material as LineBasicMaterial).color.set(token('--text-faint'));
    if (!source || source.signal.aborted || this.busy) return;
    const want = this.wantOf(source, frame);
    if (want.key !== this.shown) this.refine(source, want);
  }

  meet(ray: Ray): Vector3 | undefined {
    if (this.slice) return this.slice.meet(ray);
    const found = this.surface?.cast(ray);
    return found && new Vector3().fromArray(found.hit.position);
  }

  /** The way that the surface faces where a ray meets it. */
  normalAlong(ray: Ray): Vector3 | undefined {
    if (this.slice) return this.slice.normalFacing(ray);
    const found = this.surface?.cast(ray);
    return found && new Vector3().fromArray(found.hit.normal);
  }

  read(ray: Ray): Reading | undefined {
    if (this.slice) return this.slice.read(ray);
    const found = this.surface?.cast(ray);
    if (!found) return undefined;
    const point = nearestPointOf(found.hit);
    const values = [...found.geometry.attributes.point].map(
      ([name, each]) => [name, formatElement(each, point)] as const,
    );
    return { place: new Vector3().fromArray(found.hit.position), values };
  }

  labels(): Iterable<Label> {
    return [];
  }

  dispose(): void {
    this.source = undefined;
    this.slice?.dispose();
    this.store.trim([], 0);
    this.outline.dispose();
    this.ground.material.dispose();
  }
}
