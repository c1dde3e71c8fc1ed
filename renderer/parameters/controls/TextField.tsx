import { type ComponentProps, type KeyboardEvent, useState } from 'react';
import { flushSync } from 'react-dom';
import { runCommand } from '../../commands/registry.ts';

interface TextFieldProps extends Omit<ComponentProps<'input'>, 'value'> {
  readonly label: string;
  readonly value: string;
  onCommit(text: string): void;
}

/** Keeps what is typed to itself until Enter or leaving it. Escape gives it up. */
export function TextField({ label, value, onCommit, onKeyDown, ...rest }: TextFieldProps) {
  const [draft, setDraft] = useState<string>();
  // After Enter the field keeps the focus, but lets the keys follow the pointer.
  const [entered, setEntered] = useState(false);
  const commit = () => {
    setDraft(undefined);
    if (draft !== undefined && draft !== value) onCommit(draft);
  };
  const handleKey = (event: KeyboardEvent<HTMLInputElement>) => {
    const field = event.currentTarget;
    const isUndo = (event.ctrlKey || event.metaKey) && /^[zy]$/i.test(event.key);
    const leave = () => field.closest<HTMLElement>('[data-panel], .popover, dialog')?.focus();
    if (event.nativeEvent.isComposing) return;
    if (event.key === 'Enter') {
      setEntered(true);
      flushSync(commit);
      field.select();
    } else if (event.key === 'Escape') {
      if (draft === undefined) leave();
      else event.stopPropagation();
      setDraft(undefined);
    } else if (isUndo && draft === undefined) {
      // With nothing typed, the keys are meant for the document.
      event.preventDefault();
      runCommand(event.shiftKey || /y/i.test(event.key) ? 'edit.redo' : 'edit.undo');
    } else if (draft === undefined) onKeyDown?.(event);
  };
  return (
    <input
      aria-label={label}
      spellCheck={false}
      autoComplete="off"
      value={draft ?? value}
      onChange={(event) => setDraft(event.target.value)}
      onKeyDown={handleKey}
      data-entered={(entered && draft === undefined) || undefined}
      onBlur={() => {
        setEntered(false);
        commit();
      }}
      {...rest}
    />
  );
}
