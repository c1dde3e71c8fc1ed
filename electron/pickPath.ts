import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type BrowserWindow, dialog } from 'electron';
import { type PathRequest, withExtension } from '../engine/protocol/desktop.ts';

export async function pickPath(window: BrowserWindow, request: PathRequest): Promise<string | undefined> {
  const { title, mode, folder, name = '', extensions = [] } = request;
  const isFiltered = mode !== 'folder' && extensions.length > 0;
  const filters = isFiltered ? [{ name: extensions.join(', '), extensions: [...extensions] }] : [];
  const options = { title, filters, defaultPath: join(folder, name) };
  if (mode !== 'save') {
    const { filePaths } = await dialog.showOpenDialog(window, {
      ...options,
      properties: mode === 'open' ? ['openFile'] : ['openDirectory', 'createDirectory'],
    });
    return filePaths[0];
  }
  const { canceled, filePath } = await dialog.showSaveDialog(window, {
    ...options,
    properties: ['createDirectory', 'showOverwriteConfirmation'],
  });
  if (canceled || !filePath) return undefined;
  const path = withExtension(filePath, extensions);
  // The system asked about overwriting the name as it was typed, not the name with its extension.
  return path !== filePath && existsSync(path) ? pickPath(window, { ...request, folder: '', name: path }) : path;
}
