export const attributeNodes = [];
