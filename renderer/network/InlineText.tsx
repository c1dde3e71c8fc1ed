import { type KeyboardEvent, useEffect, useRef } from 'react';
import { useNetwork } from './state.ts';

interface InlineTextProps {
  readonly label: string;
  readonly value: string;
  /** Enter then starts a new line, and Ctrl+Enter ends the typing. */
  readonly multiline?: boolean;
  onCommit(text: string): void;
}

/** Types over a name or a note, in place. */
export function InlineText({ label, value, multiline, onCommit }: InlineTextProps) {
  const ref = useRef<HTMLTextAreaElement>(null);
  useEffect(() => {
    ref.current?.focus({ preventScroll: true });
    ref.current?.select();
  }, []);
  const onKeyDown = (event: KeyboardEvent<HTMLTextAreaElement>) => {
    const field = event.currentTarget;
    const ends = event.key === 'Enter' && (!multiline || event.ctrlKey || event.metaKey);
    if (event.nativeEvent.isComposing || !(ends || event.key === 'Escape')) return;
    event.preventDefault();
    if (!ends) field.value = value;
    field.closest<HTMLElement>('[data-panel]')?.focus();
  };
  return (
    <textarea
      ref={ref}
      className="inline-text nodrag nowheel nopan"
      aria-label={label}
      defaultValue={value}
      rows={1}
      wrap={multiline ? 'soft' : 'off'}
      spellCheck={false}
      onKeyDown={onKeyDown}
      onDoubleClick={(event) => event.stopPropagation()}
      onBlur={({ target }) => {
        useNetwork.setState({ renaming: undefined });
        if (target.value !== value) onCommit(target.value);
      }}
    />
  );
}
