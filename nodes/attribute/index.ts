import { attributeBlur } from './attributeBlur.ts';

export const attributeNodes = [attributeBlur];
