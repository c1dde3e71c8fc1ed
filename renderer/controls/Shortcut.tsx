import { formatShortcut } from '../commands/shortcuts.ts';

export function Shortcut({ keys }: { keys?: string }) {
  return keys ? <kbd className="shortcut">{formatShortcut(keys)}</kbd> : null;
}
