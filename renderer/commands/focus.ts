/** Keeps the keyboard's focus where the user takes it to be. */

import { useCommandRegistry } from './registry.ts';

const TEXT_FIELDS =
  'textarea, [contenteditable=true], input:not([type=checkbox], [type=radio], [type=range], [type=color])';

export const isTyping = (target: EventTarget | null): boolean =>
  target instanceof Element && target.matches(TEXT_FIELDS);

/** After Enter a field keeps the focus, but the typing in it is over. */
export const isInMidText = (target: Element | null): boolean => isTyping(target) && !target?.matches('[data-entered]');

/** A dialog or a popover holds back every panel's keys. */
export const isOverlaid = (): boolean => document.querySelector('dialog[open], .popover') !== null;

/** For a panel that reads some keys itself, and not through commands. */
export const hasKeys = (panel: string, { target }: Event): boolean =>
  useCommandRegistry.getState().scope === panel && ![target, document.activeElement].some(isTyping) && !isOverlaid();

/** Hands the keys from a control to what is around it. A parameter's row comes first, so that Tab goes on from there. */
export function leaveField(field: Element): void {
  field.closest<HTMLElement>('fieldset[tabindex], [data-panel], .popover, dialog')?.focus({ preventScroll: true });
}

/** The list that the pointer opened, for as long as it has the focus. */
let pressedList: EventTarget | null = null;
let isStepping = false;

/** A list that was reached by the keyboard takes letters, to find an item by. One that was clicked does not. */
export const isKeyedList = (target: EventTarget | null): boolean =>
  target instanceof HTMLSelectElement && target !== pressedList;

/** A canvas that handles its own presses would leave the focus in the text that was typed before. */
function followPress({ target }: PointerEvent): void {
  isStepping = false;
  if (!(target instanceof Element)) return;
  pressedList = target.closest('select');
  const [pressed, focused] = [target, document.activeElement].map((at) => at?.closest<HTMLElement>('[data-panel]'));
  if (focused && pressed !== focused && isTyping(document.activeElement)) pressed?.focus({ preventScroll: true });
}

export function tendFocus(): void {
  const first = { capture: true };
  window.addEventListener('pointerdown', followPress, first);
  window.addEventListener('focusout', ({ target }) => {
    if (target === pressedList) pressedList = null;
  });
  // Arrows and letters step through a closed list, and each step is a change. Any other change is a pick.
  const noteKey = ({ type, key, altKey }: KeyboardEvent) => {
    isStepping = type === 'keydown' && !altKey && !['Enter', ' ', 'F4'].includes(key);
  };
  window.addEventListener('keydown', noteKey, first);
  window.addEventListener('keyup', noteKey, first);
  window.addEventListener('change', ({ target }) => {
    if (target instanceof HTMLSelectElement && target === document.activeElement && !isStepping) leaveField(target);
  });
}
