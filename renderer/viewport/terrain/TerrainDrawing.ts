/** A height field on screen. Each picture is made of one result's patches only, so old and new never meet in a crack. */

import { Box3, type Ray, Vector3 } from 'three';
import { Cancelled } from '../../../graph-runtime/errors.ts';
import type { RemoteField, RemoteResult } from '../../state/remoteCook.ts';
import { formatNumber, roundStep } from '../../values/format.ts';
import { type Legend, spanOf } from '../../values/legend.ts';
import { sunDirection } from '../scene/daylight.ts';
import type { Drawing, DrawingHost, Frame, Label, Reading } from '../scene/drawing.ts';
import type { Subject } from '../scene/subjects.ts';
import { contourIntervalFor } from '../scene/surfaceLook.ts';
import { Ground } from './Ground.ts';
import { createGrain } from './grain.ts';
import { PatchCache } from './PatchCache.ts';
import { PatchStream } from './PatchStream.ts';
import type { Patch } from './patch.ts';
import { coverOf, keyOf, type Tile } from './quadtree.ts';
import { TextureSets } from './TextureSets.ts';
import { TileMeshes } from './TileMeshes.ts';
import { createRampTexture, featuresOf, type TerrainLook, terrainLegend, terrainLookOf } from './terrainLook.ts';

const CACHE_BYTES = 320 * 2 ** 20;
/** How long a coarse picture is held back in the hope of a finer one, which spares a quick cook from flickering. */
const PATIENCE_MS = 40;
/** The same after an edit that left most patches as they were, such as a brush stroke. */
const LOCAL_PATIENCE_MS = 400;
const REFINE_EVERY_MS = 250;
const MARKER_PIXELS = 80;

interface Showing {
  readonly stream: PatchStream;
  readonly look: TerrainLook;
}

export class TerrainDrawing implements Drawing {
  private readonly tiles = new TileMeshes();
  private readonly grain = createGrain();
  private readonly host: DrawingHost;
  readonly sets: TextureSets;
  readonly cache = new PatchCache(CACHE_BYTES, (patch) => this.tiles.release(patch));
  readonly object = this.tiles.group;
  bounds = new Box3();
  legend: Legend | undefined;
  names = new Map<string, number>();
  ground: Ground | undefined;
  georeference: RemoteField['georeference'];
  private showing: Showing | undefined;
  private newest: PatchStream | undefined;
  private frame: Frame | undefined;
  /** Differs whenever other tiles are on screen. */
  cover = '';
  private laidAt = 0;

  constructor(host: DrawingHost) {
    this.host = host;
    this.sets = new TextureSets(this.tiles.uniforms, host);
    this.tiles.uniforms.grain.value = this.grain;
  }

  get busy(): boolean {
    return (this.newest?.busy ?? false) || this.sets.busy;
  }

  async show(result: RemoteResult, subject: Subject, frame: Frame, signal: AbortSignal): Promise<void> {
    const field = result as RemoteField;
    const look = terrainLookOf(field, subject, frame.options);
    const stream = await this.firstPatches(field, look, signal);
    signal.throwIfAborted();
    this.showing = { stream, look };
    this.georeference = field.georeference;
    this.names = new Map(field.layers.map((name) => [name, 1]));
    this.cover = '';
    this.lay(frame);
    this.host.changed();
  }

  private firstPatches(field: RemoteField, look: TerrainLook, signal: AbortSignal): Promise<PatchStream> {
    const { cache, host } = this;
    return new Promise((resolve, reject) => {
      let rootAt: number | undefined;
      const resolveWhenDue = () => {
        if (!stream.patchOf(stream.root)) return;
        rootAt ??= performance.now();
        const { wanted } = stream.plan;
        const isLocal = wanted.filter((tile) => stream.patchOf(tile)).length > wanted.length / 3;
        const left = rootAt + (isLocal ? LOCAL_PATIENCE_MS : PATIENCE_MS) - performance.now();
        if (!stream.busy || left <= 0) resolve(stream);
        else setTimeout(resolveWhenDue, left);
      };
      const onProgress = () => {
        if (this.showing?.stream !== stream) resolveWhenDue();
        else if (!stream.busy || performance.now() - this.laidAt > REFINE_EVERY_MS) host.changed();
      };
      const onFailure = (error: unknown) => (this.showing?.stream === stream ? host.failed(error) : reject(error));
      const stream: PatchStream = new PatchStream({ ...look, field, cache, signal, onProgress, onFailure });
      signal.addEventListener('abort', () => reject(new Cancelled()), { once: true });
      this.newest = stream;
      stream.follow(this.frame);
    });
  }

  /** Only from close by are the sets made, fetched and drawn, so a far view costs what it would with none. */
  private wearsTextures({ lens, quality }: Frame, { stream, look }: Showing): boolean {
    const isBorrowed = look.colouring === 'natural';
    if (!this.ground || look.textures.length === 0 || (isBorrowed && quality.cheapLook)) return false;
    const { position } = lens.camera;
    const clearance = Math.abs(position.y - this.ground.heightAt(position.x, position.z));
    const distance = Math.min(lens.orbit.distance, Math.max(clearance, this.bounds.distanceToPoint(position)));
    if (lens.pixelSize(distance) > quality.textureReach) return false;
    const { field, signal } = stream.request;
    const read = isBorrowed ? field.readBuiltInSet : field.readTextureSet;
    return this.sets.wear(look.textures, quality, read, signal);
  }

  /** Puts the finest cover that is at hand on screen. */
  private lay(frame: Frame): void {
    const { quality, options } = frame;
    if (!this.showing) return;
    const { stream, look } = this.showing;
    const { lattice } = stream.request.field;
    if (!stream.patchOf(stream.root)) return;
    const atHand = new Map(stream.plan.wanted.map((tile) => [keyOf(tile), stream.patchOf(tile)]));
    const patches = new Map([...atHand].filter((entry): entry is [string, Patch] => entry[1] !== undefined));
    const leaves = coverOf(lattice, stream.plan, (tile: Tile) => patches.has(keyOf(tile)));
    const textured = this.wearsTextures(frame, this.showing) ? (['textured'] as const) : [];
    const cover = JSON.stringify([leaves, [...patches.keys()], quality, options.mode, textured]);
    if (cover === this.cover) return;
    this.cover = cover;
    this.laidAt = performance.now();

    const ground = new Ground(lattice, patches);
    const { min, max } = ground.bounds;
    const root = stream.patchOf(stream.root) as Patch;
    const { uniforms } = this.tiles;
    const [low, high] = root.heights;
    uniforms.extent.value.set(min.x, min.z, max.x, max.z);
    uniforms.heights.value.set(low, high);
    uniforms.base.value = Math.min(min.y, low - (high - low) * 0.08);
    this.setLegend(terrainLegend(look, ground));
    this.ground = ground;
    this.bounds = ground.bounds.clone();
    this.bounds.min.y = uniforms.base.value;
    this.tiles.lay(ground, leaves, quality.terrainVertices, [...featuresOf(look), ...textured, options.mode]);
    const coming = this.newest?.plan.wanted.flatMap((tile) => this.newest?.patchOf(tile) ?? []) ?? [];
    this.cache.trim(new Set([...patches.values(), ...coming]));
  }

  private setLegend(legend: Legend | undefined): void {
    const { ramp, span, logarithmic } = this.tiles.uniforms;
    if (legend && legend.ramp !== this.legend?.ramp) {
      ramp.value?.dispose();
      ramp.value = createRampTexture(legend.ramp);
    }
    if (legend) span.value.fromArray(spanOf(legend));
    logarithmic.value = legend?.logarithmic ?? false;
    this.legend = legend;
  }

  prepare(frame: Frame): void {
    const { options } = frame;
    this.frame = frame;
    this.newest?.follow(frame);
    this.lay(frame);
    const { uniforms } = this.tiles;
    uniforms.occlusion.value = Number(options.occlusion);
    uniforms.contourInterval.value = this.contourInterval;
    uniforms.towardsSun.value = sunDirection(options);
  }

  get contourInterval(): number {
    const { x: low, y: high } = this.tiles.uniforms.heights.value;
    return contourIntervalFor(Math.max(high - low, 1e-3));
  }

  meet(ray: Ray): Vector3 | undefined {
    return this.ground?.meet(ray);
  }

  read(ray: Ray): Reading | undefined {
    const place = this.meet(ray);
    if (!place || !this.ground) return undefined;
    const slope = (Math.atan(Math.hypot(...this.ground.gradientAt(place.x, place.z))) * 180) / Math.PI;
    const layers = [...this.ground.layersAt(place.x, place.z)].map(
      ([name, value]) => [name, formatNumber(value)] as const,
    );
    return { place, values: [layers[0], ['slope', `${slope.toFixed(1)}°`], ...layers.slice(1)] };
  }

  /** A layer's values at round places about the camera's target. */
  *labels({ lens, options }: Frame): Iterable<Label> {
    const { ground } = this;
    if (!ground || options.markers === undefined || !this.showing?.look.layers.includes(options.markers)) return;
    const step = roundStep(lens.pixelSize(lens.orbit.distance) * MARKER_PIXELS * 1.5);
    const [column, , row] = lens.orbit.target.map((value) => Math.round(value / step));
    const { min, max } = ground.bounds;
    for (let index = 0; index < 41 * 41; index++) {
      const [x, z] = [(column + (index % 41) - 20) * step, (row + Math.floor(index / 41) - 20) * step];
      if (x < min.x || x > max.x || z < min.z || z > max.z) continue;
      const text = formatNumber(ground.layersAt(x, z).get(options.markers) ?? 0);
      yield { place: new Vector3(x, ground.heightAt(x, z), z), text, kind: 'value' };
    }
  }

  dispose(): void {
    this.newest?.stop();
    this.tiles.dispose();
    this.grain.dispose();
    this.sets.dispose();
    this.tiles.uniforms.ramp.value?.dispose();
  }
}
