import { expect, test, vi } from 'vitest';
import { CHANNELS } from '../../electron/channels.ts';
import { openEditorWindow } from '../../electron/editorWindow.ts';

const windows = vi.hoisted(() => []);

// A stand-in for the few parts of Electron that the window uses. Importing the real one would start a download.
vi.mock('electron', async () => {
  const { EventEmitter: Emitter } = await import('node:events');
  const spies = (...names) => Object.fromEntries(names.map((name) => [name, vi.fn()]));
  class BrowserWindow extends Emitter {
    constructor(options) {
      super();
      const ipc = Object.assign(new Emitter(), spies('handle'));
      const session = spies('setPermissionRequestHandler', 'setPermissionCheckHandler');
      const webContents = Object.assign(new Emitter(), spies('send', 'setWindowOpenHandler'), { ipc, session });
      const methods = spies(
        'loadURL',
        'destroy',
        'focus',
        'isMinimized',
        'setRepresentedFilename',
        'setDocumentEdited',
      );
      windows.push(Object.assign(this, methods, { options, webContents }));
    }
  }
  return { BrowserWindow, dialog: {}, Menu: {}, shell: {} };
});

const ADDRESS = 'http://127.0.0.1:4000/token/';

function open() {
  const editor = openEditorWindow(ADDRESS);
  const window = windows.at(-1);
  const fromPage = (channel, message, url = ADDRESS) =>
    window.webContents.ipc.emit(channel, { senderFrame: { url } }, message);
  return { editor, window, fromPage, requests: () => window.webContents.send.mock.calls.map(([, request]) => request) };
}

function isPrevented(emitter, name, details = {}) {
  const preventDefault = vi.fn();
  emitter.emit(name, { ...details, preventDefault });
  return preventDefault.mock.calls.length > 0;
}

test('the window is sandboxed, goes nowhere else and heeds no other page', () => {
  const { window, fromPage } = open();
  expect(window.options.webPreferences).toMatchObject({
    sandbox: true,
    contextIsolation: true,
    nodeIntegration: false,
  });
  expect(isPrevented(window.webContents, 'will-navigate', { url: 'file:///dropped.html' })).toBe(true);
  expect(window.webContents.setWindowOpenHandler.mock.calls[0][0]()).toEqual({ action: 'deny' });
  fromPage(CHANNELS.close, undefined, 'file:///dropped.html');
  expect(window.destroy).not.toHaveBeenCalled();
});

test('a file that arrives early waits for the page', () => {
  const { editor, fromPage, requests } = open();
  editor.show('/a.talus');
  expect(requests()).toEqual([]);
  fromPage(CHANNELS.listening);
  expect(requests()).toEqual([{ open: '/a.talus' }]);
});

test('with unsaved work the page decides about closing, unless it hangs', () => {
  const { window, fromPage, requests } = open();
  fromPage(CHANNELS.listening);
  expect(isPrevented(window, 'close')).toBe(false);
  fromPage(CHANNELS.windowState, { dirty: true });
  expect(isPrevented(window, 'close')).toBe(true);
  expect(requests()).toEqual([{ command: 'file.close' }]);
  window.emit('unresponsive');
  expect(isPrevented(window, 'close')).toBe(false);
  window.emit('responsive');
  expect(isPrevented(window, 'close')).toBe(true);
});
