import { X } from 'lucide-react';
import { Fragment, type ReactNode, useLayoutEffect, useRef } from 'react';
import { flushSync } from 'react-dom';
import { create } from 'zustand';
import { Button, IconButton } from './Button.tsx';

interface DialogProps {
  readonly title: string;
  readonly className?: string;
  /** Without a heading, and closed by a click outside. */
  readonly bare?: boolean;
  readonly footer?: ReactNode;
  readonly children: ReactNode;
  onClose(): void;
}

/** A modal dialog. The focus goes to the element marked `data-autofocus`, or else to the first field. */
export function Dialog({ title, className = '', bare, footer, children, onClose }: DialogProps) {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current as HTMLDialogElement;
    dialog.showModal();
    (dialog.querySelector<HTMLElement>('[data-autofocus]') ?? dialog.querySelector('input') ?? dialog).focus();
    return () => dialog.close();
  }, []);
  return (
    <dialog
      ref={ref}
      className={`dialog ${className}`}
      aria-label={title}
      onCancel={(event) => {
        event.preventDefault();
        onClose();
      }}
      onPointerDown={(event) => bare && event.target === ref.current && onClose()}
    >
      {!bare && (
        <header>
          <h2>{title}</h2>
          <IconButton icon={X} label="Close" onClick={() => onClose()} />
        </header>
      )}
      <div className="dialog-body">{children}</div>
      {footer && <footer>{footer}</footer>}
    </dialog>
  );
}

const useDialogs = create<{ open: readonly { id: string; element: ReactNode }[] }>(() => ({ open: [] }));

/** Shows what `render` returns until it calls `close`, and resolves with the value given to that. */
export function showDialog<Value>(render: (close: (value?: Value) => void) => ReactNode): Promise<Value | undefined> {
  return new Promise((resolve) => {
    const id = crypto.randomUUID();
    const element = render((value) => {
      flushSync(() => useDialogs.setState(({ open }) => ({ open: open.filter((dialog) => dialog.id !== id) })));
      resolve(value);
    });
    useDialogs.setState(({ open }) => ({ open: [...open, { id, element }] }));
  });
}

export function Dialogs() {
  return useDialogs((state) => state.open).map(({ id, element }) => <Fragment key={id}>{element}</Fragment>);
}

/** A question. The last answer is the default; Cancel and Escape give undefined. */
export function ask<const Answer extends string>(title: string, message: string, answers: readonly Answer[]) {
  return showDialog<Answer>((close) => (
    <Dialog
      title={title}
      onClose={close}
      footer={
        <>
          <Button onClick={() => close()}>Cancel</Button>
          {answers.map((answer) => {
            const isDefault = answer === answers.at(-1);
            return (
              <Button
                key={answer}
                tone={isDefault ? 'primary' : 'plain'}
                data-autofocus={isDefault || undefined}
                onClick={() => close(answer)}
              >
                {answer}
              </Button>
            );
          })}
        </>
      }
    >
      <p>{message}</p>
    </Dialog>
  ));
}
