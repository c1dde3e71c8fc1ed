import { fileURLToPath } from 'node:url';
import { BrowserWindow, dialog, type IpcMainEvent, type IpcMainInvokeEvent, Menu, shell } from 'electron';
import type { DesktopRequest, MenuModel, WindowState } from '../engine/protocol/desktop.ts';
import { CHANNELS } from './channels.ts';
import { menuTemplate } from './menuTemplate.ts';
import { pickPath } from './pickPath.ts';
import { isEditorPage, isPermitted, LOCKED_DOWN } from './policy.ts';

export interface EditorWindow {
  /** Comes to the front, and opens `file` if there is one. */
  show(file?: string): void;
}

/** The window shows the editor's page and nothing else. */
function confine({ webContents }: BrowserWindow, address: string): void {
  webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
  webContents.on('will-navigate', (event) => isEditorPage(event.url, address) || event.preventDefault());
  webContents.session.setPermissionRequestHandler((_page, permission, answer) => answer(isPermitted(permission)));
  webContents.session.setPermissionCheckHandler((_page, permission) => isPermitted(permission));
}

async function offerReload(window: BrowserWindow): Promise<void> {
  const { response } = await dialog.showMessageBox(window, {
    type: 'error',
    message: 'The editor stopped.',
    detail: 'Unsaved changes will be offered when it starts again.',
    buttons: ['Start again', 'Quit'],
  });
  if (response === 0) window.reload();
  else window.destroy();
}

export function openEditorWindow(address: string): EditorWindow {
  const window = new BrowserWindow({
    width: 1600,
    height: 1000,
    minWidth: 800,
    minHeight: 500,
    backgroundColor: '#121316',
    webPreferences: { ...LOCKED_DOWN, preload: fileURLToPath(new URL('preload.cjs', import.meta.url)) },
  });
  const { webContents } = window;
  const isMac = process.platform === 'darwin';
  let held: DesktopRequest[] | undefined = [];
  let mustAsk = false;

  const request = (message: DesktopRequest) =>
    held ? held.push(message) : webContents.send(CHANNELS.request, message);
  const isTrusted = (event: IpcMainEvent | IpcMainInvokeEvent) => isEditorPage(event.senderFrame?.url, address);
  const listen = <Message>(channel: string, handle: (message: Message) => void) =>
    webContents.ipc.on(channel, (event, message) => isTrusted(event) && handle(message));

  webContents.ipc.handle(CHANNELS.pickPath, (event, wanted) =>
    isTrusted(event) ? pickPath(window, wanted) : undefined,
  );
  listen(CHANNELS.showInFolder, (path: string) => shell.showItemInFolder(path));
  listen(CHANNELS.close, () => window.destroy());
  listen(CHANNELS.menus, (menus: MenuModel[]) => {
    Menu.setApplicationMenu(Menu.buildFromTemplate(menuTemplate(menus, isMac, (command) => request({ command }))));
  });
  listen(CHANNELS.windowState, ({ file = '', dirty }: WindowState) => {
    mustAsk = dirty;
    if (!isMac) return;
    window.setRepresentedFilename(file);
    window.setDocumentEdited(dirty);
  });
  listen(CHANNELS.listening, () => {
    const waiting = held ?? [];
    held = undefined;
    waiting.forEach(request);
  });

  window.on('close', (event) => {
    if (!mustAsk) return;
    event.preventDefault();
    request({ command: 'file.close' });
  });
  // A page that hangs cannot ask its question, and its draft is safe with the engine.
  window.on('unresponsive', () => {
    const wasDirty = mustAsk;
    mustAsk = false;
    window.once('responsive', () => {
      mustAsk = wasDirty;
    });
  });
  webContents.on('render-process-gone', () => {
    [held, mustAsk] = [[], false];
    offerReload(window);
  });

  confine(window, address);
  window.loadURL(address);

  return {
    show(file) {
      if (window.isMinimized()) window.restore();
      window.focus();
      if (file) request({ open: file });
    },
  };
}
