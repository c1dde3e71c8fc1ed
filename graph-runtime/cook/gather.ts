/** Lends blocks to a running stage, and keeps a trace of which it read, so that only those need enter its key. */
import { hashJson } from '../cache/hash.ts';
import { Cancellation } from '../cancellation.ts';
import { allInOrder } from '../concurrency.ts';
import type { Loan } from '../workers/job.ts';
import type { LazyField } from './lazyField.ts';
import { Pins, type Store } from './store.ts';

/** The blocks read from each layer of each field. */
export type Trace = readonly (readonly [reader: number, layer: string, blocks: readonly number[]])[];

export async function hashTrace(base: string, trace: Trace, fields: readonly LazyField[]): Promise<string> {
  const ids = trace.map(([reader, layer, blocks]) => fields[reader].select([layer]).blockIds(blocks));
  return hashJson([base, trace, await allInOrder(ids)]);
}

export class Gather {
  private readonly store: Store;
  private readonly fields: readonly LazyField[];
  private readonly cancellation = new Cancellation();
  private readonly loans = new Map<number, Pins>();
  private readonly read: Map<string, Set<number>>[];
  private loansMade = 0;
  private ended = false;
  private failure: Error | undefined;

  constructor(store: Store, fields: readonly LazyField[], job: Cancellation) {
    this.store = store;
    this.fields = fields;
    this.read = fields.map(() => new Map());
    job.listen(() => this.cancellation.cancel());
  }

  readonly borrow = async (reader: number, layers: readonly string[], blocks: readonly number[]): Promise<Loan> => {
    for (const layer of layers) {
      const read = this.read[reader].get(layer) ?? new Set();
      for (const block of blocks) read.add(block);
      this.read[reader].set(layer, read);
    }
    const pins = new Pins(this.store.memory);
    try {
      const values = await this.fields[reader].acquire(layers, blocks, pins, this.cancellation);
      this.cancellation.throwIfCancelled();
      this.loans.set(++this.loansMade, pins);
      return { loan: this.loansMade, blocks: values };
    } catch (error) {
      pins.release();
      if (!this.ended) this.failure ??= error as Error;
      throw error;
    }
  };

  readonly giveBack = (loan: number): void => {
    this.loans.get(loan)?.release();
    this.loans.delete(loan);
  };

  /** Ends every loan, and gives the upstream failure, if any, that the stage met as a bare message. */
  readonly end = (): Error | undefined => {
    this.ended = true;
    this.cancellation.cancel();
    for (const loan of [...this.loans.keys()]) this.giveBack(loan);
    return this.failure;
  };

  get trace(): Trace {
    return this.read.flatMap((layers, reader) =>
      [...layers.keys()]
        .sort()
        .map((layer) => [reader, layer, [...(layers.get(layer) ?? [])].sort((a, b) => a - b)] as const),
    );
  }
}
