import { expect, test } from 'vitest';
import { registry } from '../../../engine/registry.ts';
import { withBuiltInGraphs } from '../../../graph-runtime/document/builtIn.ts';
import { checkGraph } from '../../../graph-runtime/document/check.ts';
import { moveNodes } from '../../../graph-runtime/document/edits/layout.ts';
import { setParam } from '../../../graph-runtime/document/edits/nodes.ts';
import { updateGraphAt } from '../../../graph-runtime/document/nesting.ts';
import { parseDocument } from '../../../graph-runtime/document/parse.ts';
import { serialiseDocument } from '../../../graph-runtime/document/serialise.ts';
import { withSettingText } from '../../../graph-runtime/document/setting.ts';
import { cookGraph } from '../../support/cook.ts';

const path = { type: 'curve', params: { points: [0, 1].map((x) => [x, 0, 0]) } };
const saved = {
  talus: 1,
  nodes: { path, grown: { type: 'roots', inputs: { in: 'path' }, params: { subRoots: 0, spikes: 0, sides: 5 } } },
};
const open = withBuiltInGraphs(saved, registry);

test('a built-in subnet is saved without its graph, even after its nodes were moved', () => {
  expect(open.nodes.grown.graph.nodes).toHaveProperty('tubes');
  expect(withBuiltInGraphs(open, registry)).toBe(open);
  const moved = updateGraphAt(open, ['grown'], (graph) => moveNodes(graph, [['tubes', [5, 5]]]));
  expect(serialiseDocument(moved)).toBe(serialiseDocument(saved));
});

test('an edit inside is saved and cooked, and the node’s parameters still reach in', async () => {
  const edited = updateGraphAt(open, ['grown'], (graph) => setParam(graph, 'tubes', 'caps', false));
  const reopened = parseDocument(serialiseDocument(edited), 'edited.talus');
  const set = withSettingText(saved, 'grown/tubes.caps', 'off', registry);
  const faceSizes = async (graph) => {
    const { offsets } = await cookGraph(graph, 'grown');
    return new Set(offsets.slice(1).map((end, face) => end - offsets[face]));
  };
  expect(await faceSizes(saved)).toEqual(new Set([4, 5]));
  expect(await faceSizes(reopened)).toEqual(new Set([4]));
  expect(await faceSizes(set)).toEqual(new Set([4]));
});

test('every built-in network is sound, and places all its nodes', () => {
  for (const { type, graph } of registry.types.filter((each) => each.graph)) {
    const problems = checkGraph({ nodes: { tool: { type } } }, registry);
    expect(problems.filter(({ node }) => node !== 'tool')).toEqual([]);
    expect(Object.keys(graph.layout.nodes).sort()).toEqual(Object.keys(graph.nodes).sort());
  }
});
