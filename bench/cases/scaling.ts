// Each family of nodes at its usual size and at ten times that, in a process each, less what an empty cook takes.
import { familyGraphs } from '../familyGraphs.ts';
import type { Row } from '../measure.ts';
import { type CookRun, cookGraph, inScratchFolder, saveNodes } from '../talusProcess.ts';

function cook(nodes: object): Promise<CookRun> {
  return inScratchFolder((folder) => {
    const ends = ['end', 'path'].filter((name) => name in nodes).flatMap((name) => ['--node', name]);
    return cookGraph(saveNodes(folder, nodes), [...ends, '--no-cache', '--threads', '1']);
  });
}

export async function run(): Promise<Row[]> {
  const empty = await cook({ end: { type: 'line' } });
  const rows: Row[] = [];
  for (const [family, graphAt] of Object.entries(familyGraphs)) {
    const [usual, large] = [await cook(graphAt(1)), await cook(graphAt(10))];
    const peaks = [usual, large].map(({ peakMiB }) => Math.round(peakMiB - empty.peakMiB));
    rows.push({
      work: `the ${family} nodes at ten times the size`,
      against: 'the usual size',
      ours: large.cpuMs - empty.cpuMs,
      theirs: usual.cpuMs - empty.cpuMs,
      goal: { share: 12 },
      note: `peak memory ${peaks[1]} MiB against ${peaks[0]} MiB`,
    });
  }
  return rows;
}
