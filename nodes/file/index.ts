export const fileNodes = [];
