/** What the command line, the editor's server and the library see of the runtime. */

import type { FieldInfo, Outside, Samples } from '../data/field.ts';
import type { Geometry } from '../data/geometry.ts';
import type { Graph, GraphNode } from '../data/graph.ts';
import type { Window } from '../data/lattice.ts';
import type { MarksByMessage } from '../data/marks.ts';
import type { GroundTexture, TextureSet } from '../data/textureSet.ts';
import type { Claim, FileRead } from '../disk/claims.ts';
import type { Registry } from '../node/registry.ts';

/** `waiting` and `cooking` are seen only while a cook runs. */
export type NodeStatus = 'waiting' | 'cooking' | 'cooked' | 'cached' | 'failed' | 'blocked' | 'skipped';

/** `skipped` is outside the range asked for, or another shard's. */
export type TileStatus = 'skipped' | 'waiting' | 'cooking' | 'cooked' | 'cached' | 'failed';

/** A node's work items, by row from the north-west. */
export interface TileReport {
  readonly columns: number;
  readonly rows: number;
  readonly status: readonly TileStatus[];
  /** From each one's start to its end. */
  readonly ms: readonly number[];
  readonly errors: Readonly<Record<number, string>>;
}

export interface NodeReport {
  readonly status: NodeStatus;
  /** Time in the node's own code, summed over threads. */
  readonly ms: number;
  /** Jobs run: one for each block, and one for each pass of a loop around the node. */
  readonly cooks: number;
  readonly blocks: { readonly cooked: number; readonly cached: number };
  readonly warnings: readonly string[];
  /** Figures that the node reports, such as the step at which a solver stopped. */
  readonly info: Readonly<Record<string, number | string>>;
  readonly error?: string;
  /** The places that its error or warnings are about. */
  readonly marks?: MarksByMessage;
  /** What its code wrote with `printf`. */
  readonly printed?: string;
  readonly tiles?: TileReport;
}

export interface FileReport {
  /** Relative to the output folder when it lies inside it. */
  readonly path: string;
  readonly status: 'written' | 'unchanged';
}

export interface CookReport {
  readonly ok: boolean;
  /** By path, such as `subnet/node`. */
  readonly nodes: Readonly<Record<string, NodeReport>>;
  readonly files: readonly FileReport[];
}

export interface Progress {
  /** Jobs finished, and jobs known so far. */
  readonly done: number;
  readonly total: number;
  /** The node that most recently started a job. */
  readonly node?: string;
  /** Tiles finished, and tiles to do, once there are any. */
  readonly tiles?: { readonly done: number; readonly total: number };
}

/** Part `index` of `count`, from 1. */
export interface Shard {
  readonly index: number;
  readonly count: number;
}

/** What the user has allowed a run to write. It is plain JSON, and travels to a farm. */
export interface Permissions {
  /** The graph's own file, which owns its bakes and is never written over. */
  readonly file?: string;
  /** Lets the graph write outside the output folder: anywhere, or at these real paths. */
  readonly allowOutside?: boolean | readonly string[];
  /** Values that the user gave for this run. A path among them is their own, and needs no consent. */
  readonly given?: readonly string[];
  /** Files whose sidecars take their other names, since another variation has the usual ones. */
  readonly yielding?: readonly string[];
}

/** What a run would do, found without writing anything. */
export interface Forecast {
  /** Why it would be refused, whatever the user consents to. */
  readonly problems: readonly { readonly node: string; readonly message: string }[];
  /** The real paths outside the output folder that have no consent yet. */
  readonly outside: readonly { readonly node: string; readonly path: string }[];
  /** What each node that needs consent will do. */
  readonly actions: readonly { readonly node: string; readonly lines: readonly string[] }[];
}

/** A claim as the judge hears it. Its paths are absolute. */
export interface PlacedClaim extends Claim {
  readonly node: string;
  /** The folder that it needs consent to leave; absent when it has that. */
  readonly within?: string;
}

/** The files of one run. Paths are absolute. */
export interface Survey extends Pick<Permissions, 'allowOutside' | 'yielding'>, Pick<Forecast, 'actions'> {
  readonly out: string;
  /** The node is empty for what the run itself reads, such as the graph. */
  readonly reads: readonly (FileRead & { readonly node: string })[];
  readonly claims: readonly PlacedClaim[];
}

/** `viewed` is what the user is looking at, and `background` what nobody asked for, such as a thumbnail. */
export type Priority = 'viewed' | 'normal' | 'background';

export interface CookOptions extends Permissions {
  /** Whose jobs go first when cooks share a runtime; `normal` by default. */
  readonly priority?: Priority;
  /** Writes only this share of the tiles and files. */
  readonly shard?: Shard;
  /** Nodes that a later cook will run. Any rule in them must hold before this one writes. */
  readonly deferred?: readonly string[];
  /** Lets nodes run outside programs and copy files. */
  readonly allowCommands?: boolean;
  /** What to tell the user when they are not allowed, if the usual flag would not help. */
  readonly consentRemedy?: string;
  /** The graph file's folder, which files are read relative to. */
  readonly folder?: string;
  /** The folder that files are written relative to; `folder` by default. */
  readonly out?: string;
  /** The step to show, by the path of a loop node. */
  readonly steps?: Readonly<Record<string, number>>;
  readonly signal?: AbortSignal;
  /** Called with each file or folder that the cook looks for, whether or not it is there. */
  readonly onRead?: (path: string) => void;
  /** Called whenever a job starts or ends, so throttle what it does. */
  readonly onProgress?: (progress: Progress) => void;
}

export interface ReadOptions {
  readonly level?: number;
  /** In the samples of `level`; all of them by default. */
  readonly window?: Window;
  readonly layers?: readonly string[];
  readonly outside?: Outside;
  /** Drops what only this read was waiting for. */
  readonly signal?: AbortSignal;
}

/** The parts that geometry was made in, such as the mesh of a volume. Each stands by itself, and many are empty. */
export interface GeometryChunks {
  /** One for each chunk, found without cooking any. An edit changes only those that it reaches. */
  ids(): Promise<string[]>;
  read(chunk: number, signal?: AbortSignal): Promise<Geometry>;
}

export interface GeometryResult {
  readonly kind: 'geometry';
  /** Equal ids mean equal results. */
  readonly id: string;
  /** Cooks it, and gives a copy that the caller owns. */
  read(signal?: AbortSignal): Promise<Geometry>;
  readonly chunks?: GeometryChunks;
}

export interface FieldResult extends FieldInfo {
  readonly id: string;
  /** Cooks the blocks under a window, and gives a copy that the caller owns. */
  read(options?: ReadOptions): Promise<Samples>;
  /** What `read` would give, as an id, without cooking those blocks. A distant edit leaves it unchanged. */
  windowId(options?: ReadOptions): Promise<string>;
  /** Of the layers that a `materials` node upstream wrote. */
  readonly textures: readonly GroundTexture[];
  /** The texture set of one of those layers, `side` pixels square: a power of two from 16 to 4096. */
  readTextureSet(layer: string, side: number, signal?: AbortSignal): Promise<TextureSet>;
}

/**
 * One state of a graph. Nothing cooks until it is asked for. A call rejects with a `NodeError` that names the node
 * at fault, or with `Cancelled`.
 */
export interface Cook {
  /**
   * `target` is a node's path, with `.output` for any but its first output. `through` is one more node to pass it
   * through, such as one that meshes a volume for display. Its work is reported as the target's.
   */
  result(target: string, through?: GraphNode): Promise<GeometryResult | FieldResult>;
  /**
   * Runs the given nodes, or every node that writes files. A failure is reported, not thrown, and stops no other; but
   * if any of their files is refused, none is written.
   */
  run(nodes?: readonly string[]): Promise<CookReport>;
  /** It cooks nothing, unless a loop that reads or writes files needs that to count its passes. */
  forecast(nodes?: readonly string[]): Promise<Forecast>;
  /** Calls a module's default export on a worker thread, in its turn among this cook's jobs. It may give no arrays. */
  offload(module: string, argument: unknown): Promise<unknown>;
  /** What has happened so far. */
  report(): CookReport;
  /** Cancels whatever is still running. Finished work stays cached. */
  close(): void;
}

export interface CacheUse {
  readonly memoryBytes: number;
  readonly memoryBudget: number;
  readonly diskBytes: number;
  readonly diskBudget: number;
}

export interface Runtime {
  readonly registry: Registry;
  readonly threads: number;
  /** The disk cache's, if there is one. */
  readonly cacheFolder: string | undefined;
  open(graph: Graph, options?: CookOptions): Cook;
  /** What a run would read and write, to be judged together with others. */
  survey(graph: Graph, options: CookOptions, nodes?: readonly string[]): Promise<Survey>;
  cacheUse(): Promise<CacheUse>;
  /** Stops the workers. */
  close(): Promise<void>;
}
