import { attributeBlur } from './attributeBlur.ts';
import { attributeCopy } from './attributeCopy.ts';
import { attributeCreate } from './attributeCreate.ts';
import { attributeDelete } from './attributeDelete.ts';
import { attributePromote } from './attributePromote.ts';
import { attributeRemap } from './attributeRemap.ts';
import { attributeTransfer } from './attributeTransfer.ts';
import { color } from './color.ts';
import { visualize } from './visualize.ts';

export const attributeNodes = [
  attributeBlur,
  attributeCreate,
  attributeCopy,
  attributeTransfer,
  attributePromote,
  attributeRemap,
  attributeDelete,
  color,
  visualize,
];
