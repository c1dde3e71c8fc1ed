import type { Command } from './registry.ts';

type Keystroke = Pick<KeyboardEvent, 'key' | 'code' | 'ctrlKey' | 'metaKey' | 'altKey' | 'shiftKey'>;

const IS_MAC = /Mac/.test(globalThis.navigator?.platform ?? '');
const KEY_NAMES: Record<string, string> = {
  ArrowUp: '↑',
  ArrowDown: '↓',
  ArrowLeft: '←',
  ArrowRight: '→',
  Escape: 'Esc',
  ...(IS_MAC ? { Mod: '⌘', Alt: '⌥', Shift: '⇧' } : { Mod: 'Ctrl' }),
};

export const shortcutsOf = (command: Pick<Command, 'shortcut'>): readonly string[] => [command.shortcut ?? []].flat();

const partsOf = (shortcut: string): string[] => shortcut.split(/\+(?=.)/);

export function formatShortcut(shortcut: string): string {
  return partsOf(shortcut)
    .map((part) => KEY_NAMES[part] ?? part)
    .join(IS_MAC ? '' : '+');
}

/** A Cyrillic layout, or Option on a Mac, changes the character of a letter key; its place then decides. */
function keyOf({ key, code }: Keystroke): string {
  if (key === ' ') return 'Space';
  return /^[!-~]+$/.test(key) ? key : code.replace(/^(Key|Digit)/, '');
}

export function matchesShortcut(shortcut: string, stroke: Keystroke): boolean {
  const modifiers = partsOf(shortcut);
  const key = modifiers.pop() as string;
  // Whether a sign such as ? needs Shift depends on the keyboard.
  const isSign = /^[^a-z0-9]$/i.test(key);
  const isSameKey = keyOf(stroke).toLowerCase() === key.toLowerCase() || stroke.code === `Digit${key}`;
  return (
    isSameKey &&
    modifiers.includes('Mod') === (stroke.ctrlKey || stroke.metaKey) &&
    modifiers.includes('Alt') === stroke.altKey &&
    (isSign || modifiers.includes('Shift') === stroke.shiftKey)
  );
}
