/** All that the sandboxed page can ask of the shell. */
import { contextBridge, ipcRenderer, webUtils } from 'electron';
import type { DesktopBridge } from '../engine/protocol/desktop.ts';
import { CHANNELS } from './channels.ts';

const bridge: DesktopBridge = {
  pickPath: (request) => ipcRenderer.invoke(CHANNELS.pickPath, request),
  pathOf: (file) => webUtils.getPathForFile(file),
  showInFolder: (path) => ipcRenderer.send(CHANNELS.showInFolder, path),
  setMenus: (menus) => ipcRenderer.send(CHANNELS.menus, menus),
  setWindowState: (state) => ipcRenderer.send(CHANNELS.windowState, state),
  close: () => ipcRenderer.send(CHANNELS.close),
  onRequest(listener) {
    ipcRenderer.on(CHANNELS.request, (_event, request) => listener(request));
    ipcRenderer.send(CHANNELS.listening);
  },
};

contextBridge.exposeInMainWorld('talusDesktop', bridge);
