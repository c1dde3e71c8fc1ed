import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { validateBytes } from 'gltf-validator';
import { expect, test } from 'vitest';
import { writeGraph } from '../../support/cook.ts';
import { needProgram } from '../../support/judges.ts';
import { scratchFolder } from '../../support/scratch.ts';

test('the GLB is valid, and Blender finds the growth in its colours and its UV sets', async (context) => {
  const blender = needProgram(context, 'blender');
  const out = scratchFolder();
  const graph = {
    // biome-ignore format: a path
    path: { type: 'curve', params: { points: [[0, 0, 0], [3, 0, 0]] } },
    grown: { type: 'roots', inputs: { in: 'path' }, params: { subRoots: 1, radius: 0.2, knots: 0, sides: 4 } },
    save: { type: 'export', inputs: { in: 'grown' }, params: { file: 'roots.glb' } },
  };
  await writeGraph(graph, { out });
  const file = join(out, 'roots.glb');
  expect((await validateBytes(readFileSync(file))).issues.numErrors).toBe(0);

  const script = join(import.meta.dirname, 'colours.py');
  const printed = blender('-b', '--factory-startup', '--python-exit-code', '1', '--python', script, '--', file);
  const rows = JSON.parse(/^rows (.*)$/m.exec(printed)[1]);
  const column = (index) => rows.map((row) => row[index]);
  expect([Math.min(...column(0)), Math.max(...column(0)), Math.max(...column(1))]).toEqual([0, 1, 1]);
  expect(Math.max(...column(2))).toBeGreaterThan(0.05);
  for (const [red, green, blue, ...uvs] of rows) {
    // Blender keeps the colours at 8 bits.
    expect(uvs).toEqual([red, green, blue, 0.2].map((value) => expect.closeTo(value, 1.7)));
  }
});
