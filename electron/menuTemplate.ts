import type { MenuItemConstructorOptions as Item } from 'electron';
import type { MenuEntry, MenuModel } from '../engine/protocol/desktop.ts';

const SEPARATOR: Item = { type: 'separator' };

/** Without these a Mac's text fields have no clipboard keys. */
const TEXT_ROLES: Item[] = [{ role: 'cut' }, { role: 'copy' }, { role: 'paste' }, { role: 'selectAll' }];

export function acceleratorOf(shortcut: string | undefined, isMac: boolean): string | undefined {
  // A Mac's menu always takes its keys, and would take a plain one from a text field.
  if (!shortcut || (isMac && !shortcut.includes('Mod+'))) return undefined;
  return shortcut.replace('Mod+', 'CommandOrControl+').replace('Arrow', '').replace(/\+\+$/, '+Plus');
}

/** The page handles the keys, since it knows which panel is active; the menu only shows them. */
export function menuTemplate(menus: readonly MenuModel[], isMac: boolean, run: (command: string) => void): Item[] {
  const itemOf = ({ id, title, shortcut, enabled, checked }: MenuEntry): Item => ({
    label: title.replaceAll('&', '&&'),
    type: checked === undefined ? 'normal' : 'checkbox',
    checked,
    enabled,
    accelerator: acceleratorOf(shortcut, isMac),
    registerAccelerator: false,
    click: () => run(id),
  });
  const extras = new Map<string, Item[]>([
    ['Edit', isMac ? TEXT_ROLES : []],
    ['View', [{ role: 'zoomIn' }, { role: 'zoomOut' }, { role: 'resetZoom' }, { role: 'togglefullscreen' }]],
    ['Help', [{ role: 'toggleDevTools' }]],
  ]);
  const template = menus.map(({ title, groups }): Item => {
    const all = [...groups.map((group) => group.map(itemOf)), extras.get(title) ?? []];
    return { label: title, submenu: all.flatMap((group) => (group.length > 0 ? [SEPARATOR, ...group] : [])).slice(1) };
  });
  return isMac
    ? [{ role: 'appMenu' }, ...template.slice(0, -1), { role: 'windowMenu' }, ...template.slice(-1)]
    : template;
}
