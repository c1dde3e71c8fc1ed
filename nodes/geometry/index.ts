export const geometryNodes = [];
