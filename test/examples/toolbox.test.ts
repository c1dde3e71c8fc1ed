import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { boundsOf } from '../../graph-runtime/data/geometry.ts';
import { packageRoot } from '../../graph-runtime/packageRoot.ts';
import { cookWithReport } from '../support/cook.ts';
import { valueAt } from '../support/fields.ts';

async function cookExample(name, options) {
  const graph = JSON.parse(readFileSync(join(packageRoot, 'examples', name), 'utf8'));
  const { value, report } = await cookWithReport(graph, graph.layout.display, options);
  expect(Object.values(report.nodes).flatMap(({ warnings }) => warnings)).toEqual([]);
  return value;
}

test('the lighthouse has its height, and a colour and a normal at every corner', async () => {
  const lighthouse = await cookExample('toolbox.talus');
  expect(boundsOf(lighthouse.positions).max[1]).toBeCloseTo(27.3, 4);
  expect([...lighthouse.attributes.corner.keys()].sort()).toEqual(['Cd', 'N']);
});

test('a preview of the island shows a volcano in a blue sea', async () => {
  const island = await cookExample('island.talus', { level: 3 });
  expect(valueAt(island, 280, -260)).toBeGreaterThan(250);
  expect(valueAt(island, -1600, 1600)).toBe(0);
  expect(valueAt(island, -1600, 1600, 'blue')).toBeGreaterThan(3 * valueAt(island, -1600, 1600, 'red'));
});
