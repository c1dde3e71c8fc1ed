import { createRegistry } from '../../../graph-runtime/node/registry.ts';
import { serveJobs } from '../../../graph-runtime/workers/threads.ts';
import { probes } from '../cook/probes.ts';

serveJobs(createRegistry({ probes }));
