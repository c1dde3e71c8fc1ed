/** The names of the messages between the preload script and the main process. */
export const CHANNELS = {
  pickPath: 'talus:pick-path',
  showInFolder: 'talus:show-in-folder',
  menus: 'talus:menus',
  windowState: 'talus:window-state',
  close: 'talus:close',
  listening: 'talus:listening',
  request: 'talus:request',
} as const;
