/** Turns keys into commands. A component that handles a key itself calls `preventDefault`, and so keeps it. */
import { cancelGesture, useDocument } from '../state/document.ts';
import { isInMidText, isKeyedList, isOverlaid, isTyping, tendFocus } from './focus.ts';
import { isEnabled, runCommand, useCommandRegistry } from './registry.ts';
import { matchesShortcut, shortcutsOf } from './shortcuts.ts';

const MODIFIERS = ['Shift', 'Control', 'Alt', 'Meta'];

/** The panel in which the pointer has moved since the last key, and since the focus last moved. */
let pointedPanel: HTMLElement | null = null;

/** A hand that has gone on to another panel takes the keys with it, unless it left some text half written. */
function panelTakingOver(focused: EventTarget | null): HTMLElement | undefined {
  if (!pointedPanel || !(focused instanceof Element) || pointedPanel.contains(focused)) return undefined;
  return isInMidText(focused) ? undefined : pointedPanel;
}

const takesLetters = ({ target, ctrlKey, metaKey }: KeyboardEvent): boolean =>
  isTyping(target) || (isKeyedList(target) && !ctrlKey && !metaKey);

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

/** A field would keep Escape for itself, and with it the next keys, though the hand has gone on. */
function leaveForPointedPanel(event: KeyboardEvent): void {
  const { key, target, defaultPrevented } = event;
  if (key !== 'Escape' || defaultPrevented || !isTyping(target) || useDocument.getState().typing) return;
  if (!pointedPanel || pointedPanel.contains(target as Element) || isOverlaid()) return;
  event.stopPropagation();
  pointedPanel.focus({ preventScroll: true });
}

function runShortcut(event: KeyboardEvent): void {
  if (MODIFIERS.includes(event.key)) return;
  const takingOver = panelTakingOver(event.target);
  pointedPanel = null;
  if (event.defaultPrevented || event.isComposing || (!takingOver && belongsToControl(event))) return;
  const { commands, scope } = useCommandRegistry.getState();
  const matching = commands.filter(
    (command) =>
      (command.whileTyping || takingOver || !takesLetters(event)) &&
      shortcutsOf(command).some((shortcut) => matchesShortcut(shortcut, event)) &&
      isEnabled(command),
  );
  const command = matching.find((match) => match.scope === scope) ?? matching.find((match) => !match.scope);
  if (!command) return;
  if (isOverlaid()) {
    // Left to the browser, F5 would reload the page and Ctrl+S would save it.
    if (command.whileTyping) event.preventDefault();
    return;
  }
  event.preventDefault();
  // A key that is held down would switch its toggle on and off.
  if (event.repeat && command.checked) return;
  if (command.scope) takingOver?.focus({ preventScroll: true });
  runCommand(command.id);
}

export function listenForShortcuts(): void {
  tendFocus();
  window.addEventListener('keydown', abandonGesture, { capture: true });
  window.addEventListener('keydown', leaveForPointedPanel, { capture: true });
  window.addEventListener('keydown', runShortcut);
  const notePointer = ({ target }: PointerEvent) => {
    pointedPanel = target instanceof Element ? target.closest('[data-panel]') : null;
  };
  window.addEventListener('pointermove', notePointer, { capture: true });
  window.addEventListener('focusin', () => {
    pointedPanel = null;
  });
}
