export const scriptNodes = [];
