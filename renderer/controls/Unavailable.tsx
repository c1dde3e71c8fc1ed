import { useCook } from '../state/cook.ts';
import type { Loaded } from '../state/useResult.ts';
import { Message, Paragraph } from './Message.tsx';

/** What a panel says while it has nothing to show. */
export function Unavailable({ loaded, hint }: { loaded: Loaded<unknown>; hint: string }) {
  const waiting = useCook((state) => (state.paused ? 'Cooking is paused.' : 'Cooking…'));
  if (loaded.error) return <Paragraph className="empty-state" text={loaded.error.message} />;
  return <p className="empty-state">{loaded.loading && loaded.value === undefined ? waiting : hint}</p>;
}

/** Warns that what is shown is the last good result. */
export function StaleNotice({ loaded }: { loaded: Loaded<unknown> }) {
  return (
    loaded.error && (
      <p className="inspect-error">
        Out of date. <Message text={loaded.error.message} />
      </p>
    )
  );
}
