import { join } from 'node:path';
import { packageRoot } from '../../../graph-runtime/packageRoot.ts';

export default {
  importHeightField: { params: { file: join(packageRoot, 'examples', 'massif.png'), heightRange: [0, 380] } },
  export: { params: { file: 'unwritten.tif' } },
};
