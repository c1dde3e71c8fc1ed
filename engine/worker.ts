import { serveJobs } from '../graph-runtime/workers/threads.ts';
import { registry } from './registry.ts';

serveJobs(registry);
