/**
 * Planning wires stages together without running them. It happens on the scheduling thread, so a `plan` function
 * must be cheap: it handles lattices, names and numbers, never samples or points. Nothing cooks until it is read.
 */

import type { FieldInfo, Outside, Samples } from '../data/field.ts';
import type { FieldReader } from '../data/fieldAccess.ts';
import type { Geometry } from '../data/geometry.ts';
import type { InputFile } from '../data/inputFile.ts';
import type { Json } from '../data/json.ts';
import type { Lattice } from '../data/lattice.ts';
import type { Marks } from '../data/marks.ts';
import type { Parts } from '../data/parts.ts';
import type { Pieces } from '../data/pieces.ts';
import type { GroundTexture, SetImages, TextureSet } from '../data/textureSet.ts';
import type { Bounds } from '../maths/vector.ts';
import type { Site } from './site.ts';
import type { BlockStage, Stage } from './stage.ts';

/** A result that a stage will give. */
export interface Lazy<Value> {
  readonly kind: 'lazy';
  /** Cooks it and brings it to the planner. For small JSON values only: they are kept with the cache's records. */
  peek(): Promise<Value>;
  /** Has it written to the disk cache even inside a loop, where results normally stay in memory. */
  checkpoint(): void;
  /**
   * Set on points that were scattered on a field, for as long as the nodes after that work point by point: those that
   * began in a rectangle of the map, with its west and north edges. No other point is cooked for them.
   */
  readonly within?: (region: Bounds) => Lazy<Value>;
  /** Those points may since have left their rectangle, so it does not say which points lie there now. */
  readonly strays?: boolean;
}

/** Lets a result that was just planned be had by region as well as whole. */
export function withRegions<Value>(
  whole: Lazy<Value>,
  within: (region: Bounds) => Lazy<Value>,
  strays = false,
): Lazy<Value> {
  return Object.assign(whole, { within, strays });
}

export interface FieldTexture extends GroundTexture {
  /** What a set of the user's own is made of, for a bake to keep. */
  readonly images?: SetImages;
  /** `side` is a power of two. */
  setAt(side: number): Lazy<TextureSet>;
}

/** A field that cooks block by block, at any level, as it is read. Each layer is cached by itself. */
export interface Field extends FieldInfo {
  /** The field whose full lattice is this one's level `level`. Upstream nodes cook at that level. */
  atLevel(level: number): Field;
  /** Only these layers, in this order. With a map, layer `value` becomes layer `key`. Cooks nothing. */
  select(layers: readonly string[] | ReadonlyMap<string, string>): Field;
  /** Adds or replaces layers with those of a field on the same lattice. Cooks nothing. */
  withLayers(other: Field): Field;
  withGeoreference(georeference: FieldInfo['georeference']): Field;
  /** They enter no key. A field that is derived from this has none, until the runtime hands them to a node's output. */
  readonly textures: readonly FieldTexture[];
  withTextures(textures: readonly FieldTexture[]): Field;
  /** As `Lazy.checkpoint`, for the blocks of every layer. */
  checkpoint(): void;
}

/** What travels along a wire. */
export type Flow = Lazy<Geometry> | Field;

export function isField(flow: Flow): flow is Field {
  return flow.kind !== 'lazy';
}

/** Samples of margin around a block, given the lattice of the level being cooked. */
export type Margin = number | ((lattice: Lattice) => number);

/** How a block stage reads a field: on the block's own lattice, interpolated if the field has another. */
export interface FieldRead {
  readonly field: Field;
  /** Defaults to all. Name only what is needed: other layers are then neither cooked nor part of the key. */
  readonly layers?: readonly string[];
  readonly margin?: Margin;
  readonly outside?: Outside;
  /**
   * Gathers instead: the samples arrive on the field's own lattice, covering the place that this gives for the
   * block's bounds, plus `margin` of its own samples. The place for wider bounds must hold all that narrower ones use.
   */
  readonly from?: (block: Bounds) => Bounds;
  /**
   * For a stage that lies `over` a field, and keeps its samples wherever this one is 0. If this was painted or drawn, the
   * stage then runs only near those strokes or curves. Otherwise it runs everywhere.
   */
  readonly gate?: boolean;
}

/** Reads a field on the block's own lattice as `Parts`, with nothing copied. */
export interface PartsRead extends Pick<FieldRead, 'field' | 'layers' | 'margin'> {
  readonly parts: true;
}

export interface PiecesRead {
  readonly pieces: Lazy<Pieces>;
  /** Also takes the pieces that touch this margin. */
  readonly margin?: Margin;
}

/** Fields that each matter in one part of the world. A block gets, and is keyed by, only those whose bounds touch it. */
export interface PatchesRead {
  readonly patches: readonly { readonly field: Field; readonly bounds: Bounds }[];
}

/** The samples of one patch, on its own lattice, with its place in the list. */
export type Patch = readonly [index: number, samples: Samples];

type StageSource<Input> = [Input] extends [never]
  ? never
  : Input extends undefined
    ? undefined
    : Input extends FieldReader
      ? Field
      : Input extends readonly (infer Item extends Geometry | FieldReader)[]
        ? readonly StageSource<Item>[]
        : Lazy<Input>;

type BlockSource<Input> = Input extends undefined
  ? undefined
  : Input extends Parts
    ? PartsRead
    : Input extends Samples
      ? FieldRead | Lazy<Samples>
      : Input extends Pieces
        ? PiecesRead
        : Input extends readonly Samples[]
          ? readonly FieldRead[]
          : Input extends readonly Patch[]
            ? PatchesRead
            : Lazy<Input>;

export type StageSources<Inputs> = { readonly [Name in keyof Inputs]: StageSource<Inputs[Name]> };
export type BlockSources<Inputs> = { readonly [Name in keyof Inputs]: BlockSource<Inputs[Name]> };

export interface Results<Values> {
  get<Name extends keyof Values & string>(name: Name): Lazy<Values[Name]>;
}

export interface BlocksSpec<Inputs, Args> {
  /** Gives the result its kind, lattice and georeference. */
  readonly like: Omit<FieldInfo, 'layers'>;
  /** The layers that the stage returns, and the only ones that the result has. */
  readonly writes: readonly string[];
  readonly inputs: BlockSources<Inputs>;
  readonly args: Args;
  /**
   * For a stage that acts only where its pieces reach. Elsewhere it does not run, and each layer is this field's, or 0
   * where this has none of the name. The stage must read those layers, and keep the samples that no piece reaches.
   */
  readonly over?: Field;
  /** Worth its space on disk even in a world so large that other stages' blocks are not kept. */
  readonly costly?: boolean;
  /** Any edit upstream changes all its blocks, so it is keyed as a whole: working out keys by place would be in vain. */
  readonly global?: boolean;
  /** Every block is the same numbers, so one job serves them all. */
  readonly uniform?: boolean;
}

export interface ChunksSpec<Inputs, Args, Chunk> {
  readonly lattice: Lattice;
  /** Samples along a chunk's side. It does not follow the block size, so the joined result cannot depend on that. */
  readonly side: number;
  readonly inputs: BlockSources<Inputs>;
  readonly args: Args;
  readonly join: Stage<{ chunks: readonly Chunk[] }, Args, { out: Geometry }>;
}

export interface EditsSpec {
  readonly field: Field;
  readonly layer: string;
  /** In the order that they are made. An edit changes nothing outside its bounds, which must follow from its record. */
  readonly edits: Pieces;
  /** How many samples an edit reads around those that it changes. */
  marginOf(edits: Pieces, edit: number, lattice: Lattice): number;
}

export interface NestedRun {
  /** What the `input` nodes inside give, by name. */
  readonly inputs: Readonly<Record<string, Flow | undefined>>;
  /** Names that expressions inside may use, such as `step`. */
  readonly variables?: Readonly<Record<string, Json>>;
  /** One pass of many: its results stay out of the disk cache unless they are checkpointed. */
  readonly repeated?: boolean;
}

export interface Loop {
  readonly start: Flow;
  /** The most to run. */
  readonly passes: number;
  /** Plans one pass. It must call `step` only if the pass depends on its number, which counts from 1. */
  planPass(previous: Flow, step: () => number): Promise<{ readonly next: Flow; readonly done?: Lazy<boolean> }>;
}

export interface LoopProgress {
  readonly passes: number;
  /** After the last of those passes, and before it. */
  readonly state: Flow;
  readonly before: Flow;
  readonly done: boolean;
}

export interface Planner extends Site {
  /**
   * With `cutoff`, a result's id is its content hash, so an unchanged result stops a recook there. A `transient` one is
   * quicker to make again than to store, and stays out of the disk cache.
   */
  once<Inputs, Args, Values>(
    stage: Stage<Inputs, Args, Values>,
    inputs: StageSources<NoInfer<Inputs>>,
    args: NoInfer<Args>,
    options?: { readonly cutoff?: boolean; readonly transient?: boolean },
  ): Results<Values>;
  blocks<Inputs, Args>(stage: BlockStage<Inputs, Args>, spec: BlocksSpec<NoInfer<Inputs>, NoInfer<Args>>): Field;
  /** Geometry made from a volume a chunk at a time. A viewer may read the chunks and never have them joined. */
  chunks<Inputs, Args, Chunk extends { readonly geometry: Geometry }>(
    stage: BlockStage<Inputs, Args, Chunk>,
    spec: ChunksSpec<NoInfer<Inputs>, NoInfer<Args>, NoInfer<Chunk>>,
  ): Lazy<Geometry>;
  /** One layer of a volume after a list of edits. The stage applies any run of them to `in`, over all of its window. */
  edited(stage: BlockStage<{ in: Samples; edits: Pieces }, null>, spec: EditsSpec): Field;
  /** A field that is planned anew for each level: `planLevel` returns one whose full lattice is that level's. */
  perLevel(info: FieldInfo, planLevel: (level: number) => Field): Field;
  /** Serves a whole stage's result block by block, interpolated linearly onto `info`'s lattice. */
  fromWhole(info: FieldInfo, whole: Lazy<Samples>): Field;
  /**
   * `before` with the layers of `after`, faded by the node's mask: a layer that `before` has is blended, and a new
   * one is multiplied. With no mask, `before.withLayers(after)`.
   */
  masked(before: Field, after: Field): Field;
  /** The node's mask as a field with the one layer `mask`, for a node that uses it in its own way. */
  mask(): Field | undefined;
  /** Fingerprints another file that the node reads, such as a sidecar. Undefined when it does not exist. */
  file(path: string): Promise<InputFile | undefined>;
  /** Plans the node's nested graph, and gives what reaches each of its `output` nodes, by output name. */
  nested(run: NestedRun): Promise<Readonly<Record<string, Flow>>>;
  /**
   * Runs a loop over geometry whose passes are all alike, many passes to a job. It may stop short, or give undefined:
   * the caller then plans the remaining passes one by one.
   */
  runAhead(loop: Loop): Promise<LoopProgress | undefined>;
  /** What the node that holds this graph was given under that name. */
  outerInput(name: string): Flow | undefined;
  /**
   * A hash of all that makes the node's inputs: the nodes upstream that change anything, with their parameters and
   * files, in every pass of their loops. It needs no cook, and is the same on every machine and in every release, so it
   * may be written into a file.
   */
  recipe(): string;
  /** The recipe as a bake with no owner holds it. */
  firstFormatRecipe(): string;
  /** Says that the node's result follows from this value alone, so that no recipe looks further upstream. */
  followsFrom(value: Json): void;
  /** Says that its result also follows from this, which it learnt from other nodes by no wire. */
  dependsOn(value: unknown): void;
  /** The step of this loop that the editor's timeline is on, if it is on one. */
  readonly viewedStep: number | undefined;
  /** The memory budget in bytes, to refuse work that cannot fit. It must never change a result. */
  readonly memory: number;
  /** How many jobs to keep in flight so that every thread has work. */
  readonly width: number;
  warn(message: string, marks?: Marks): void;
  inform(name: string, value: number | string): void;
}

export type Flows = Readonly<Record<string, Flow | undefined>>;
