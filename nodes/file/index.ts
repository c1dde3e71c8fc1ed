import { exportNode } from './export.ts';

export const fileNodes = [exportNode];
