/** What the desktop shell adds to the page. In a browser there is no bridge, and the page does these itself. */

export interface PathRequest {
  readonly title: string;
  readonly mode: 'open' | 'save' | 'folder';
  /** Where the dialog starts. */
  readonly folder: string;
  /** The name that a save offers. */
  readonly name?: string;
  /** Without their dots. A save adds the first to a name that has none of them. */
  readonly extensions?: readonly string[];
}

export interface MenuEntry {
  readonly id: string;
  readonly title: string;
  readonly shortcut?: string;
  /** Set when the shortcut works in one panel only. */
  readonly scope?: string;
  readonly enabled: boolean;
  readonly checked?: boolean;
}

export interface MenuModel {
  readonly title: string;
  readonly groups: readonly (readonly MenuEntry[])[];
}

export interface WindowState {
  readonly file?: string;
  readonly dirty: boolean;
}

export type DesktopRequest = { readonly command: string } | { readonly open: string };

export interface DesktopBridge {
  pickPath(request: PathRequest): Promise<string | undefined>;
  /** Where a dropped file lies. */
  pathOf(file: File): string;
  showInFolder(path: string): void;
  setMenus(menus: readonly MenuModel[]): void;
  setWindowState(state: WindowState): void;
  /** Closes the window without asking again. */
  close(): void;
  /** The shell holds its requests until this is called. */
  onRequest(listener: (request: DesktopRequest) => void): void;
}

export function hasExtension(name: string, extensions: readonly string[]): boolean {
  return extensions.some((extension) => name.toLowerCase().endsWith(`.${extension}`));
}

export function withExtension(path: string, extensions: readonly string[] = []): string {
  return extensions.length === 0 || hasExtension(path, extensions) ? path : `${path}.${extensions[0]}`;
}
