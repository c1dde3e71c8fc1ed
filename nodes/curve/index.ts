export const curveNodes = [];
