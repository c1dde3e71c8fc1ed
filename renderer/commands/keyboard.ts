/** Turns keys into commands. A component that handles a key itself calls `preventDefault`, and so keeps it. */
import { cancelGesture, useDocument } from '../state/document.ts';
import { isEnabled, runCommand, useCommandRegistry } from './registry.ts';
import { matchesShortcut, shortcutsOf } from './shortcuts.ts';

const TEXT_FIELDS =
  'textarea, select, [contenteditable=true], input:not([type=checkbox], [type=radio], [type=range], [type=color])';

export const isTyping = (target: EventTarget | null): boolean =>
  target instanceof Element && target.matches(TEXT_FIELDS);

function belongsToControl({ target, key }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (key === 'Tab' && target.closest('.menu-bar, .status-bar, .banner, .dv-tab')) return true;
  return (key === 'Enter' || key === ' ') && target.matches('button:focus-visible, a, summary, input');
}

function abandonGesture(event: KeyboardEvent): void {
  if (event.key !== 'Escape' || !useDocument.getState().gesture) return;
  cancelGesture();
  event.preventDefault();
}

function runShortcut(event: KeyboardEvent): void {
  if (event.defaultPrevented || event.isComposing || belongsToControl(event)) return;
  if (document.querySelector('dialog[open], .popover')) return;
  const { commands, scope } = useCommandRegistry.getState();
  const matching = commands.filter(
    (command) =>
      (command.whileTyping || !isTyping(event.target)) &&
      shortcutsOf(command).some((shortcut) => matchesShortcut(shortcut, event)) &&
      isEnabled(command),
  );
  const command = matching.find((match) => match.scope === scope) ?? matching.find((match) => !match.scope);
  if (!command) return;
  event.preventDefault();
  // Leaving a field commits it, so that a save holds what was just typed.
  if (isTyping(event.target) && !command.scope) (event.target as HTMLElement).blur();
  runCommand(command.id);
}

export function listenForShortcuts(): void {
  window.addEventListener('keydown', abandonGesture, { capture: true });
  window.addEventListener('keydown', runShortcut);
}
