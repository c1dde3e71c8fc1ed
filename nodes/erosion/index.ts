export const erosionNodes = [];
