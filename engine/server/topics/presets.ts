import {
  deletePreset,
  listPresets,
  readThumbnail,
  renamePreset,
  shelfFolders,
  writePreset,
} from '../../presets/shelves.ts';
import type { PresetAddress, PresetCalls } from '../../protocol/presets.ts';
import type { Topic } from '../handlers.ts';

export function presetTopic(settingsFolder: string): Topic<PresetCalls> {
  function folderOf({ folder, shelf }: PresetAddress): string {
    const found = shelfFolders(folder, settingsFolder)[shelf];
    if (!found) throw new Error('Save the graph first: its presets are kept beside it.');
    return found;
  }

  function writableFolderOf(address: PresetAddress): string {
    if (address.shelf === 'shipped') throw new Error('The presets that come with Talus cannot be changed.');
    return folderOf(address);
  }

  return {
    calls: {
      'presets.list': ({ folder }) => listPresets(shelfFolders(folder, settingsFolder)),
      'presets.save'({ thumbnail, ...request }) {
        writePreset(writableFolderOf(request), request, thumbnail ? Buffer.from(thumbnail, 'base64') : undefined);
      },
      'presets.rename': (request) =>
        renamePreset(writableFolderOf(request), request.name, request.newName, request.description),
      'presets.delete': (request) => deletePreset(writableFolderOf(request), request.name),
      'presets.thumbnail': (request) =>
        `data:image/png;base64,${readThumbnail(folderOf(request), request.name).toString('base64')}`,
    },
  };
}
