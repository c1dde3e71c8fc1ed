// Each family of nodes at its usual size and at ten times that, in a process each, less what an empty cook takes.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { CookReport } from '../../graph-runtime/cook/api.ts';
import { packageRoot } from '../../graph-runtime/packageRoot.ts';
import { familyGraphs } from '../familyGraphs.ts';
import type { Row } from '../measure.ts';

const SAY_USAGE = `data:text/javascript,process.on('exit', () => console.error(JSON.stringify(process.resourceUsage())))`;

function cook(nodes: object): { cpuMs: number; peakMiB: number; report: CookReport } {
  const folder = mkdtempSync(join(tmpdir(), 'talus-bench-'));
  try {
    writeFileSync(join(folder, 'graph.talus'), JSON.stringify({ talus: 1, nodes }));
    const ends = ['end', 'path'].filter((name) => name in nodes).flatMap((name) => ['--node', name]);
    const command = ['cook', 'graph.talus', ...ends, '--no-cache', '--threads', '1', '--json'];
    const args = ['--import', SAY_USAGE, join(packageRoot, 'bin', 'talus.js'), ...command];
    const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd: folder, encoding: 'utf8' });
    if (status !== 0) throw new Error(stderr);
    const usage = JSON.parse(stderr.trim().split('\n').at(-1) ?? '') as NodeJS.ResourceUsage;
    const cpuMs = (usage.userCPUTime + usage.systemCPUTime) / 1000;
    return { cpuMs, peakMiB: usage.maxRSS / 1024, report: JSON.parse(stdout) };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

export async function run(): Promise<Row[]> {
  const empty = cook({ end: { type: 'line' } });
  return Object.entries(familyGraphs).map(([family, graphAt]) => {
    const [usual, large] = [cook(graphAt(1)), cook(graphAt(10))];
    const [[slowest]] = Object.entries(large.report.nodes).sort(([, a], [, b]) => b.ms - a.ms);
    const peaks = [usual, large].map(({ peakMiB }) => Math.round(peakMiB - empty.peakMiB));
    return {
      work: `the ${family} nodes at ten times the size`,
      against: 'the usual size',
      ours: large.cpuMs - empty.cpuMs,
      theirs: usual.cpuMs - empty.cpuMs,
      goal: { share: 12 },
      note: `peak memory ${peaks[1]} MiB against ${peaks[0]} MiB; ${graphAt(1)[slowest].type} is the slowest`,
    };
  });
}
