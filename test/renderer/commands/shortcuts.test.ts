import { expect, test } from 'vitest';
import { matchesShortcut } from '../../../renderer/commands/shortcuts.ts';

const NONE = { ctrlKey: false, metaKey: false, altKey: false, shiftKey: false };

test.each([
  ['Mod+Z', { key: 'z', code: 'KeyY', ctrlKey: true }, true],
  ['Mod+Y', { key: 'z', code: 'KeyY', ctrlKey: true }, false],
  ['Mod+S', { key: 'ы', code: 'KeyS', ctrlKey: true }, true],
  ['Mod+Z', { key: 'Z', code: 'KeyZ', metaKey: true, shiftKey: true }, false],
  ['Alt+1', { key: '&', code: 'Digit1', altKey: true }, true],
  ['?', { key: '?', code: 'Minus', shiftKey: true }, true],
  ['Mod++', { key: '+', code: 'NumpadAdd', ctrlKey: true }, true],
  ['F', { key: 'f', code: 'KeyF', ctrlKey: true }, false],
])('%s against %o is %s, whatever the keyboard', (shortcut, stroke, expected) => {
  expect(matchesShortcut(shortcut, { ...NONE, ...stroke })).toBe(expected);
});
