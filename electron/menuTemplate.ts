import type { MenuItemConstructorOptions as Item } from 'electron';
import type { MenuEntry, MenuModel } from '../engine/protocol/desktop.ts';

const SEPARATOR: Item = { type: 'separator' };

/** Without these a Mac's text fields have no clipboard keys. */
const TEXT_ROLES: Item[] = [{ role: 'cut' }, { role: 'copy' }, { role: 'paste' }, { role: 'selectAll' }];

function acceleratorOf({ shortcut, scope }: MenuEntry, isMac: boolean): string | undefined {
  // A Mac's menu always takes its keys, and would take a plain one, or a panel's, from a text field.
  if (!shortcut || (isMac && (scope !== undefined || !shortcut.includes('Mod+')))) return undefined;
  return shortcut.replace('Mod+', 'CommandOrControl+').replace('Arrow', '').replace(/\+\+$/, '+Plus');
}

/** The page handles the keys, since it knows which panel is active; the menu only shows them. */
export function menuTemplate(menus: readonly MenuModel[], isMac: boolean, run: (command: string) => void): Item[] {
  const itemOf = (entry: MenuEntry): Item => ({
    label: entry.title.replaceAll('&', '&&'),
    type: entry.checked === undefined ? 'normal' : 'checkbox',
    checked: entry.checked,
    enabled: entry.enabled,
    accelerator: acceleratorOf(entry, isMac),
    registerAccelerator: false,
    click: () => run(entry.id),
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
