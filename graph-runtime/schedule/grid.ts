/**
 * One block stage at one level. Its blocks' keys are the grid's id and a number, unless pieces upstream reach
 * them: such a key is hashed from just the windows of its inputs that it reads, and so on up to the pieces. So an edit
 * changes only the keys within the sum of the margins, and the rest of a large world costs no hashing.
 */

import type { Entry, Notes } from '../cache/memoryCache.ts';
import type { Cancellation } from '../cancellation.ts';
import { allKnown, type Eventual, onceKnown } from '../concurrency.ts';
import { type BlockGrid, blockGrid, blocksTouching, blockWindow, gridOfSide } from '../data/blocks.ts';
import { type Lattice, latticeAtLevel, sampleCount, type Window } from '../data/lattice.ts';
import { overlapOf } from '../data/sampling.ts';
import { hash, hashJson } from '../keys/hash.ts';
import { inCells, isWide, windowName } from '../keys/keyWindows.ts';
import { KnownIds } from '../keys/knownIds.ts';
import type { JobInput } from '../workers/job.ts';
import { MOST_WARNINGS } from '../workers/notes.ts';
import { type BlockInput, type BlockInputSource, planBlockInput } from './blockInputs.ts';
import { BlocksSeen } from './blocksSeen.ts';
import type { NodeContext } from './context.ts';
import { Lasting } from './lasting.ts';
import type { BlockMaker, MakerIdentity } from './lazyField.ts';
import type { Order, Pins } from './store.ts';

/** A stage whose blocks would fill more of the disk cache than this is kept only if it is costly. */
const LARGEST_DISK_SHARE = 1 / 64;
/**
 * Beyond this even a costly stage's blocks would push each other out, and the whole stages too. A cook then keeps only its
 * first few, which after a local edit are all that the next edit there will need.
 */
const LARGEST_COSTLY_SHARE = 1 / 8;
/** An export lets go of a larger field's blocks as it passes them, unless they are costly. */
const MOST_KEPT_SAMPLES = 2 ** 26;

export interface GridSpec {
  readonly stage: string;
  readonly lattice: Lattice;
  /** None for chunks, whose results are not layers. */
  readonly writes?: readonly string[];
  /** The chunks' own side, in place of the block size. */
  readonly side?: number;
  readonly inputs: ReadonlyMap<string, BlockInputSource>;
  readonly args: unknown;
  readonly costly?: boolean;
  readonly global?: boolean;
  readonly uniform?: boolean;
  checkpointed?: boolean;
}

interface Planned extends MakerIdentity {
  readonly inputs: BlockInput;
  readonly notesKey: string;
  readonly reached: ReadonlySet<number>;
  readonly known: KnownIds;
}

const withChanges = (base: string, changes: string): string => (changes ? hash(base + changes) : base);

function tierOf(diskShare: number, costly: boolean): Order['tier'] {
  if (costly) return diskShare <= LARGEST_COSTLY_SHARE ? 'results' : 'intermediates';
  return diskShare <= LARGEST_DISK_SHARE ? 'intermediates' : undefined;
}

export class Grid implements BlockMaker {
  readonly blocks: BlockGrid;
  readonly node: NodeContext;
  private readonly spec: GridSpec;
  private readonly level: number;
  private readonly planned: Lasting<Planned>;
  private readonly finding = new Map<string, Promise<string>>();
  private readonly seen = new BlocksSeen();

  constructor(node: NodeContext, spec: GridSpec, level: number) {
    this.node = node;
    this.spec = spec;
    this.level = level;
    this.planned = new Lasting(node);
    const lattice = latticeAtLevel(spec.lattice, level);
    this.blocks = spec.side ? gridOfSide(lattice, spec.side) : blockGrid(lattice, node.cook.blockSize);
  }

  identify(): Promise<Planned> {
    return this.planned.find(
      () => this.plan(),
      ({ notesKey }) => this.node.log.addNotes(this.node.cook.records.get<Notes>(notesKey)),
    );
  }

  blockId(block: number): Eventual<string> {
    const ready = this.planned.known;
    if (!ready) return this.identify().then(() => this.blockId(block));
    if (!ready.reached.has(block)) return `${ready.base}-${block}`;
    return (
      ready.known.get(block) ??
      onceKnown(this.partId(ready, blockWindow(this.blocks, block)), (id) => ready.known.keep(block, `${id}-${block}`))
    );
  }

  windowId(window: Window): Eventual<string> {
    const [ready, blocks] = [this.planned.known, this.blocks];
    if (!ready) return this.identify().then(() => this.windowId(window));
    const reached = ready.local ? blocksTouching(blocks, window).filter((block) => ready.reached.has(block)) : [];
    if (reached.length === 0) return ready.base;
    const cells = inCells(blocks, window);
    if (!isWide(blocks, cells)) return this.partId(ready, cells);
    const parts = reached.map((block) => this.partId(ready, overlapOf(cells, blockWindow(blocks, block)) as Window));
    return onceKnown(allKnown(parts), (ids) =>
      withChanges(ready.base, ids.map((id, index) => (id === ready.base ? '' : `${reached[index]}:${id},`)).join('')),
    );
  }

  /** For after `identify`. */
  hasPiecesIn(window: Window): boolean {
    return this.planned.known?.inputs.hasPiecesIn?.(inCells(this.blocks, window)) ?? true;
  }

  private partId({ base, inputs, known }: Planned, window: Window): Eventual<string> {
    const name = windowName(window);
    const id = known.get(name) ?? this.finding.get(name);
    if (id) return id;
    // Waiting ends the call stack, which a long chain of grids would overflow.
    const finding = Promise.resolve()
      .then(() => inputs.local?.changesIn(window))
      .then((changes = '') => known.keep(name, withChanges(base, changes)))
      .finally(() => this.finding.delete(name));
    this.finding.set(name, finding);
    return finding;
  }

  acquire(wanted: number, pins: Pins, cancellation: Cancellation): Eventual<Entry> {
    const { cook } = this.node;
    const block = this.spec.uniform ? 0 : wanted;
    const key = this.blockId(block);
    const atHand = typeof key === 'string' && !cancellation.cancelled && !this.spec.checkpointed;
    const entry = atHand ? cook.store.memory.take(key) : undefined;
    if (!entry) return this.obtain(block, key, pins, cancellation);
    if (this.seen.isNew(block, cook)) this.report(entry, false);
    return pins.hold(entry);
  }

  private report({ notes }: Entry, cooked: boolean): void {
    if (!cooked) this.node.log.blocks.cached++;
    this.node.log.addNotes(notes);
  }

  private async obtain(block: number, id: Eventual<string>, pins: Pins, cancellation: Cancellation): Promise<Entry> {
    const { cook, log } = this.node;
    const [key, planned] = [await id, await this.identify()];
    const first = this.seen.isNew(block, cook);
    let cooked = false;
    const order = this.order(planned, key, block, () => {
      cooked = true;
    });
    try {
      const entry = pins.hold(await cook.store.obtain(order, cancellation));
      if (first) this.report(entry, cooked);
      if (this.spec.checkpointed && order.tier && order.save) await cook.store.ensureSaved(entry, order.tier);
      return entry;
    } catch (error) {
      throw log.blame(error);
    }
  }

  private async plan(): Promise<Planned> {
    const { node, spec, blocks, level } = this;
    const inputs = await planBlockInput(node, [...spec.inputs.values()], blocks, level);
    const names = [...spec.inputs.keys()];
    const own = hashJson([node.cook.build, spec.stage, spec.args, spec.writes, blocks.lattice, level, names]);
    const id = hashJson([own, inputs.id]);
    const local = spec.global ? undefined : inputs.local;
    const base = hashJson([local ? [own, local.shared] : id, blocks.side]);
    const notesKey = hash(`notes${id}`);
    const known = local ? KnownIds.of(`${id} ${base}`) : new KnownIds();
    const reached = local?.reached ?? new Set();
    return { id, local: local !== undefined, reached, inputs, base, notesKey, known };
  }

  private order({ inputs, notesKey }: Planned, key: string, block: number, onCook: () => void): Order {
    const { cook, log, repeated } = this.node;
    const { stage, writes, args, costly = false, checkpointed = false } = this.spec;
    const { lattice } = this.blocks;
    const window = blockWindow(this.blocks, block);
    const diskShare = (sampleCount(lattice) * 4 * (writes?.length ?? 1)) / (cook.store.disk?.budget ?? 0);
    const shareSeen = (diskShare * this.seen.size) / sampleCount(this.blocks);
    const fits = diskShare <= LARGEST_COSTLY_SHARE || shareSeen <= LARGEST_DISK_SHARE;
    return {
      key,
      log,
      tier: tierOf(diskShare, costly),
      save: fits && (!repeated || checkpointed),
      sizes: writes?.map(() => sampleCount(window) * 4),
      fleeting: !costly && sampleCount(lattice) > MOST_KEPT_SAMPLES,
      prepare: async (pins, cancellation) => {
        onCook();
        const { items } = (await inputs.open(block, pins, cancellation)) as Extract<JobInput, { kind: 'list' }>;
        const named = Object.fromEntries([...this.spec.inputs.keys()].map((name, index) => [name, items[index]]));
        return {
          work: { kind: 'stage', stage, inputs: named, args, block: { lattice, level: this.level, window, writes } },
          onResult({ notes }) {
            if (!notes) return;
            // A later cook that needs none of these blocks must still give their warnings.
            const earlier = cook.records.get<Notes>(notesKey);
            const warnings = [...new Set([...(earlier?.warnings ?? []), ...notes.warnings])].slice(0, MOST_WARNINGS);
            const marked = Object.entries({ ...notes.marks, ...earlier?.marks }).filter(([text]) =>
              warnings.includes(text),
            );
            cook.records.set(notesKey, {
              warnings,
              info: notes.info,
              printed: earlier?.printed ?? notes.printed,
              marks: Object.fromEntries(marked),
            });
          },
        };
      },
    };
  }
}
