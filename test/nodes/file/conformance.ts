import { join } from 'node:path';
import { packageRoot } from '../../../graph-runtime/packageRoot.ts';

export default {
  importHeightField: { params: { file: join(packageRoot, 'examples', 'massif.png'), heightRange: [0, 380] } },
  importGeometry: { params: { file: join(packageRoot, 'examples', 'marker.obj') } },
  export: { params: { file: 'unwritten.tif' } },
};
