import { hasKeys } from '../../commands/focus.ts';
import { matchesShortcut } from '../../commands/shortcuts.ts';
import { useListener } from '../../controls/hooks.ts';
import { attempt } from '../../state/toasts.ts';
import { paste } from './actions.ts';
import type { View } from './useView.ts';

/** Leaves Ctrl+V to the browser, whose paste event needs no permission to read the clipboard. */
export function usePasting(view: View): void {
  const onKeyDown = (event: KeyboardEvent) => {
    if (matchesShortcut('Mod+V', event) && hasKeys('network', event)) event.stopPropagation();
  };
  const onPaste = (event: ClipboardEvent) => {
    if (!hasKeys('network', event)) return;
    event.preventDefault();
    attempt(() => paste(event.clipboardData?.getData('text/plain') ?? '', view.position()));
  };
  useListener('keydown', onKeyDown, { capture: true });
  useListener('paste', onPaste, { capture: true });
}
