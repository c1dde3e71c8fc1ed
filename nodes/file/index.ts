import { exportNode } from './export.ts';
import { importGeometry } from './importGeometry.ts';
import { importHeightField } from './importHeightField.ts';

export const fileNodes = [importHeightField, importGeometry, exportNode];
