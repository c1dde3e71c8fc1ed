export const flowNodes = [];
