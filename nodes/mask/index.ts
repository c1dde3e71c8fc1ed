export const maskNodes = [];
