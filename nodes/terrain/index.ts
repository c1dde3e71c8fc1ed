export const terrainNodes = [];
