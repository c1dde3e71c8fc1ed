import { Cancelled } from './errors.ts';

/** Like an AbortSignal, but cheap enough to have one for every block. */
export class Cancellation {
  cancelled = false;
  private listeners: Set<() => void> | undefined;

  cancel(): void {
    if (this.cancelled) return;
    this.cancelled = true;
    for (const listener of this.listeners ?? []) listener();
    this.listeners = undefined;
  }

  /** Calls `listener` on cancellation, at once if that is past. Gives a function that stops listening. */
  listen(listener: () => void): () => void {
    if (this.cancelled) listener();
    else {
      this.listeners ??= new Set();
      this.listeners.add(listener);
    }
    return () => this.listeners?.delete(listener);
  }

  throwIfCancelled(): void {
    if (this.cancelled) throw new Cancelled();
  }
}

/** Runs `work` under a cancellation of its own, which follows `parent` and `signal` and ends with the work. */
export async function withCancellation<Result>(
  parent: Cancellation,
  work: (cancellation: Cancellation) => Promise<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  const child = new Cancellation();
  const cancel = (): void => child.cancel();
  const stopListening = parent.listen(cancel);
  if (signal?.aborted) cancel();
  signal?.addEventListener('abort', cancel);
  try {
    child.throwIfCancelled();
    return await work(child);
  } finally {
    stopListening();
    signal?.removeEventListener('abort', cancel);
    cancel();
  }
}
