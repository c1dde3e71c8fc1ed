import { createRegistry } from '../graph-runtime/node/registry.ts';
import { families } from '../nodes/index.ts';

export const registry = createRegistry(families);
