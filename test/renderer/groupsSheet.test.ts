import { expect, test } from 'vitest';
import { edgeMembers, withEdgeGroup } from '../../graph-runtime/data/edgeGroups.ts';
import { TABLES } from '../../renderer/panels/spreadsheet/table.ts';
import { cookGraph } from '../support/cook.ts';

test('the Groups sheet lists a group of edges, and counts each edge once', async () => {
  const box = await cookGraph({ box: { type: 'box' } });
  const { columns } = TABLES.Groups(withEdgeGroup(box, 'rim', edgeMembers(box, '@angle>30')));
  expect(columns.map((column) => column.valueAt(0))).toEqual(['rim', 'edges', 12]);
});
