import type { MenuEntry, MenuModel } from '../../engine/protocol/desktop.ts';
import { type Command, isEnabled, MENUS } from './registry.ts';
import { shortcutsOf } from './shortcuts.ts';

/** These end their menus. Other groups come in the order in which their commands were added. */
const LAST_GROUPS = ['File/recent', 'File/leave', 'Edit/presets', 'View/layout', 'View/theme'];

function entryOf(command: Command): MenuEntry {
  const { id, title, scope } = command;
  return {
    id,
    title,
    scope,
    shortcut: shortcutsOf(command)[0],
    enabled: isEnabled(command),
    checked: command.checked?.(),
  };
}

/** The menus as plain data, for the page's menu bar and for the desktop's. */
export function buildMenus(commands: readonly Command[]): MenuModel[] {
  const groups = [...new Set(commands.flatMap((command) => command.menu ?? []))];
  groups.sort((a, b) => LAST_GROUPS.indexOf(a) - LAST_GROUPS.indexOf(b));
  return MENUS.map((title) => ({
    title,
    groups: groups
      .filter((group) => group.startsWith(`${title}/`))
      .map((group) => commands.filter((command) => command.menu === group).map(entryOf)),
  }));
}
