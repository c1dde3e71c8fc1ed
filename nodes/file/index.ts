import { exportNode } from './export.ts';
import { importHeightField } from './importHeightField.ts';

export const fileNodes = [importHeightField, exportNode];
