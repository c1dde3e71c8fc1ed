import { serveJobs } from '../graph-runtime/workers/threads.ts';
import { loadNodeSet } from './nodeSet.ts';

serveJobs((await loadNodeSet(process.argv.slice(2))).registry);
