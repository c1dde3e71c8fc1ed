/**
 * Hands jobs to threads, first come first served. A thread takes one long job, or two blocks so that it never idles
 * while a message travels. A job that waits for blocks takes no room, or its own blocks could never be cooked.
 */
import type { Cancellation } from '../cancellation.ts';
import { Cancelled } from '../errors.ts';
import type { Borrowing, Host, JobOutcome, JobResult, Loan, Work } from './job.ts';
import type { StartThread, Thread } from './threads.ts';

const THREAD_ROOM = 2;
/** A thread that ignores a cancellation for this long is replaced. */
const PATIENCE_MS = 1500;
/** A job that was running whenever a thread died is taken for the cause on the second time. */
const MOST_DEATHS = 2;

export interface JobRequest {
  readonly work: Work;
  readonly brief: boolean;
  /** Bytes of each array that the job is expected to return. */
  readonly sizes: readonly number[];
  allocate(sizes: readonly number[]): Uint8Array[];
  borrow?(request: Borrowing): Promise<Loan>;
  giveBack?(loan: number): void;
  onStart?(): void;
}

interface Ticket {
  readonly id: number;
  readonly request: JobRequest;
  readonly cancellation: Cancellation;
  readonly settle: (outcome: JobOutcome) => void;
  slot?: Slot;
  waits: number;
  deaths: number;
}

interface Slot {
  readonly thread: Thread;
  readonly tickets: Set<Ticket>;
  /** Set when the pool itself stops the thread, which is then no job's fault. */
  stopping: boolean;
}

const weightOf = (ticket: Ticket): number => (ticket.waits > 0 ? 0 : ticket.request.brief ? 1 : THREAD_ROOM);
const loadOf = (slot: Slot): number =>
  slot.stopping ? Infinity : [...slot.tickets].reduce((load, ticket) => load + weightOf(ticket), 0);

export class WorkerPool {
  readonly size: number;
  /** Enough blocks in flight to keep every thread busy. */
  readonly readAhead: number;
  private readonly startThread: StartThread;
  private readonly slots = new Set<Slot>();
  private readonly queue = new Set<Ticket>();
  private readonly running = new Map<number, Ticket>();
  private readonly cancelled = new Int32Array(new SharedArrayBuffer(4 * 4096));
  private jobs = 0;
  private closed = false;

  constructor(size: number, startThread: StartThread) {
    this.size = size;
    this.readAhead = 2 * size + 2;
    this.startThread = startThread;
  }

  /** Settles only once no thread can touch the job's memory. A job that finishes although cancelled still counts. */
  async run(request: JobRequest, cancellation: Cancellation): Promise<JobResult> {
    if (this.closed) throw new Cancelled();
    let stopListening = (): void => undefined;
    const outcome = await new Promise<JobOutcome>((settle) => {
      const ticket = { id: ++this.jobs, request, cancellation, settle, waits: 0, deaths: 0 };
      this.queue.add(ticket);
      stopListening = cancellation.listen(() => this.cancel(ticket));
      this.dispatch();
    });
    stopListening();
    if (!('error' in outcome)) return outcome;
    throw cancellation.cancelled || this.closed ? new Cancelled() : new Error(outcome.error);
  }

  async close(): Promise<void> {
    this.closed = true;
    for (const ticket of this.queue) this.cancel(ticket);
    await Promise.all([...this.slots].map((slot) => this.stop(slot)));
  }

  private stop(slot: Slot): Promise<unknown> {
    slot.stopping = true;
    slot.thread.setBusy(true);
    return slot.thread.stop();
  }

  private cancel(ticket: Ticket): void {
    if (this.queue.delete(ticket)) {
      ticket.settle({ error: 'cancelled' });
      return;
    }
    Atomics.store(this.cancelled, ticket.id % this.cancelled.length, ticket.id);
    const replaceIfStuck = (): void => {
      if (ticket.slot) void this.stop(ticket.slot);
    };
    setTimeout(replaceIfStuck, PATIENCE_MS).unref();
  }

  private dispatch(): void {
    for (const ticket of this.queue) {
      const slot = this.slotFor(ticket);
      if (!slot) return;
      this.queue.delete(ticket);
      this.start(ticket, slot);
    }
  }

  private slotFor(ticket: Ticket): Slot | undefined {
    let [best, least]: [Slot | undefined, number] = [undefined, Infinity];
    for (const slot of this.slots) {
      const load = loadOf(slot);
      if (load < least) [best, least] = [slot, load];
    }
    if (least > 0 && this.slots.size < this.size) return this.addSlot();
    return least + weightOf(ticket) <= THREAD_ROOM ? best : undefined;
  }

  private addSlot(): Slot {
    const thread = this.startThread(this.host, (cause) => this.bury(slot, cause));
    const slot: Slot = { thread, tickets: new Set(), stopping: false };
    this.slots.add(slot);
    return slot;
  }

  private start(ticket: Ticket, slot: Slot): void {
    const { id, request } = ticket;
    ticket.slot = slot;
    slot.tickets.add(ticket);
    this.running.set(id, ticket);
    slot.thread.setBusy(true);
    const send = async (): Promise<JobOutcome> => {
      request.onStart?.();
      const space = request.allocate(request.sizes);
      return slot.thread.run({ id, work: request.work, space, cancelled: this.cancelled, readAhead: this.readAhead });
    };
    void send()
      .catch((error: Error) => ({ error: error.message }))
      .then((outcome) => {
        if (ticket.slot !== slot) return;
        this.detach(ticket, slot);
        ticket.settle(outcome);
        this.dispatch();
      });
  }

  private detach(ticket: Ticket, slot: Slot): void {
    ticket.slot = undefined;
    slot.tickets.delete(ticket);
    this.running.delete(ticket.id);
    if (slot.tickets.size === 0 && !slot.stopping) slot.thread.setBusy(false);
  }

  private bury(slot: Slot, cause: string): void {
    this.slots.delete(slot);
    for (const ticket of [...slot.tickets]) {
      this.detach(ticket, slot);
      if (!slot.stopping) ticket.deaths++;
      if (this.closed || ticket.cancellation.cancelled || ticket.deaths >= MOST_DEATHS) {
        ticket.settle({ error: `Its worker thread died: ${cause}.` });
      } else this.queue.add(ticket);
    }
    this.dispatch();
  }

  private ticketOf(job: number): Ticket {
    const ticket = this.running.get(job);
    if (!ticket) throw new Cancelled();
    return ticket;
  }

  private readonly host: Host = {
    allocate: async (job, sizes) => this.ticketOf(job).request.allocate(sizes),
    giveBack: async (job, loan) => this.running.get(job)?.request.giveBack?.(loan),
    borrow: async (job, request) => {
      const ticket = this.ticketOf(job);
      if (!ticket.request.borrow) throw new Error('This job reads no field.');
      ticket.waits++;
      this.dispatch();
      try {
        return await ticket.request.borrow(request);
      } finally {
        ticket.waits--;
      }
    },
  };
}
