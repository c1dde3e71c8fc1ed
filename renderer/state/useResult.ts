import { useEffect, useRef, useState } from 'react';
import { useCook } from './cook.ts';
import { usePanelVisible } from './panels.ts';
import { isSuperseded, type RemoteResult } from './remoteCook.ts';

export interface Loaded<Value> {
  /** The last good value for this target. It stays while a newer one cooks, and when that fails. */
  readonly value?: Value;
  readonly error?: Error;
  readonly loading: boolean;
}

export type Reader<Value> = (result: RemoteResult, signal: AbortSignal) => Value | Promise<Value>;

/**
 * Follows a node's result from cook to cook, while the panel is showing. `read` takes what the panel needs from it,
 * and runs again only when the result's id changes or `read` itself does: define it outside the component, or with
 * `useCallback`.
 */
export function useResult<Value>(target: string | undefined, read: Reader<Value>): Loaded<Value> {
  const isWanted = usePanelVisible() && target !== undefined;
  const cook = useCook((state) => (isWanted ? state.cook : undefined));
  const [state, setState] = useState<Loaded<Value> & { target?: string }>({ loading: false });
  const last = useRef<{ id: string; read: Reader<Value>; value: Value }>(undefined);

  useEffect(() => {
    if (!cook || target === undefined) return;
    const stopping = new AbortController();
    const update = (next: Loaded<Value>) => {
      if (stopping.signal.aborted) return;
      setState((before) => ({ target, value: before.target === target ? before.value : undefined, ...next }));
    };
    const load = async () => {
      const result = await cook.result(target);
      if (last.current?.id === result.id && last.current.read === read) return last.current.value;
      const value = await read(result, stopping.signal);
      last.current = { id: result.id, read, value };
      return value;
    };
    update({ loading: true });
    cook.holdFor(load()).then(
      (value) => update({ value, loading: false }),
      (error) => isSuperseded(error) || update({ error, loading: false }),
    );
    return () => stopping.abort();
  }, [cook, target, read]);

  return target !== undefined && state.target === target ? state : { loading: target !== undefined };
}
