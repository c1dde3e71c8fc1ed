import { expect, test } from 'vitest';
import { registry as catalogue } from '../../../../engine/registry.ts';
import { checkGraph } from '../../../../graph-runtime/document/check.ts';
import { copyNodes, duplicateNodes, pasteNodes } from '../../../../graph-runtime/document/edits/clipboard.ts';
import { collapseNodes } from '../../../../graph-runtime/document/edits/collapse.ts';
import { expandSubnet } from '../../../../graph-runtime/document/edits/expand.ts';
import {
  addNode,
  createNode,
  deleteNodes,
  renameNode,
  setParam,
} from '../../../../graph-runtime/document/edits/nodes.ts';
import { promoteParam, removeParameter, renameParameter } from '../../../../graph-runtime/document/edits/parameters.ts';
import { scopeOf } from '../../../../graph-runtime/document/edits/site.ts';
import { connect, insertAfter, insertOnLink, portsIn } from '../../../../graph-runtime/document/edits/wires.ts';
import { resolveParam } from '../../../../graph-runtime/document/params.ts';
import { parseDocument } from '../../../../graph-runtime/document/parse.ts';
import { serialiseDocument } from '../../../../graph-runtime/document/serialise.ts';
import { cookedNodes, cookGraph, cookWithReport, testRuntime } from '../../../support/cook.ts';

const at = (root, ...path) => ({ root, path, catalogue });
const scope = (graph) => ({ graph, catalogue });
const reopened = (document) => parseDocument(serialiseDocument(document), 'test.talus');
const moved = (source, y) => ({ type: 'transform', inputs: { in: source }, params: { translate: [0, y, 0] } });
const heightOf = async (graph, target) => (await cookGraph(graph, target)).positions[1];

const CHAIN = {
  talus: 1,
  nodes: { a: { type: 'line' }, b: moved('a', 1), c: moved('b', 2), flat: { type: 'heightField' } },
  layout: { display: 'b', nodes: { a: { position: [0, 0] }, b: { position: [200, 0] }, c: { position: [400, 0] } } },
};

test('a loop or a mismatch is refused with its reason', () => {
  expect(() => connect(scope(CHAIN), { wire: 'c', target: 'b', port: 'in' })).toThrow('loop: b → c → b');
  const graph = addNode(CHAIN, { type: 'resample' }).graph;
  expect(() => connect(scope(graph), { wire: 'flat', target: 'resample', port: 'in' })).toThrow('takes geometry');
  expect(() => collapseNodes(at(CHAIN), ['a', 'c'])).toThrow(/loop: .*b → subnet/);
});

test('deleting heals the wire, hands on the display flag, and shares what it leaves alone', () => {
  const graph = deleteNodes(scope(CHAIN), ['b']);
  expect(graph.nodes.c.inputs).toEqual({ in: 'a' });
  expect(graph.layout).toEqual({ display: 'a', nodes: { a: { position: [0, 0] }, c: { position: [400, 0] } } });
  expect(graph.nodes.a).toBe(CHAIN.nodes.a);
  expect(deleteNodes(scope(CHAIN), ['a', 'b']).nodes.c.inputs).toBeUndefined();
});

test('a wire is not healed with a kind that the input refuses', () => {
  const nodes = {
    flat: { type: 'heightField' },
    mesh: { type: 'heightFieldToMesh', inputs: { in: 'flat' } },
    turned: { type: 'reverse', inputs: { in: 'mesh' } },
  };
  expect(deleteNodes(scope({ nodes }), ['mesh']).nodes.turned).toEqual({ type: 'reverse' });
});

test('an inserted node keeps the place of its wire among many', () => {
  const nodes = {
    ...CHAIN.nodes,
    all: { type: 'merge', inputs: { in: ['a', 'b', 'c'] } },
    turned: { type: 'reverse' },
  };
  const graph = insertOnLink(scope({ nodes }), { wire: 'b', target: 'all', port: 'in' }, 'turned');
  expect([graph.nodes.turned.inputs.in, graph.nodes.all.inputs.in]).toEqual(['b', ['a', 'turned', 'c']]);
});

test.each(['subnet', 'solver', 'forEach'])('a new %s passes its input through', async (type) => {
  const node = { ...createNode(catalogue.find(type), CHAIN), inputs: { in: 'c' } };
  expect(await heightOf(addNode(CHAIN, node).graph, type)).toBe(3);
});

test('a rename keeps order, reaches wires, layout and expressions, and cooks nothing', async () => {
  const copy = {
    type: 'transform',
    inputs: { in: 'c' },
    params: { translate: { expr: 'ch("b/translate") * 2 /* b */' } },
  };
  const before = collapseNodes(at(addNode(CHAIN, copy).graph), ['transform']).root;
  const after = renameNode(at(before), 'b', '__proto__');
  expect(Object.keys(reopened(after).nodes)).toEqual(['a', '__proto__', 'c', 'flat', 'subnet']);
  expect(after.layout.display).toBe('__proto__');
  expect(after.nodes.subnet.graph.nodes.transform.params.translate.expr).toBe('ch("__proto__/translate") * 2 /* b */');
  expect(after.nodes.flat).toBe(CHAIN.nodes.flat);
  const runtime = testRuntime();
  await cookGraph(before, 'subnet', { runtime });
  const { value, report } = await cookWithReport(after, 'subnet', { runtime });
  expect([value.positions[1], cookedNodes(report)]).toEqual([5, []]);
  expect(() => renameNode(at(CHAIN), 'a', 'b')).toThrow('already');
  expect(() => renameNode(at(CHAIN), 'a', 'x/y')).toThrow('may not hold');
});

test('expressions follow nodes into a subnet and out again, past names that would hide them', async () => {
  const graph = setParam(CHAIN, 'c', 'translate', { expr: 'ch("b/translate")' });
  const collapsed = collapseNodes(at(graph), ['b']).root;
  expect(collapsed.nodes.c.params.translate.expr).toBe('ch("subnet/b/translate")');
  expect(expandSubnet(at(collapsed), 'subnet').root.nodes).toEqual(graph.nodes);

  const hidden = renameNode(at(collapseNodes(at(graph), ['c']).root, 'subnet'), 'c', 'b');
  expect(hidden.nodes.subnet.graph.nodes.b.params.translate.expr).toBe('ch("../../b/translate")');
  expect(await heightOf(hidden, 'subnet')).toBe(2);
  expect(await heightOf(expandSubnet(at(hidden), 'subnet').root, 'b1')).toBe(2);
});

function promoted(site, node, param, depth) {
  const spec = catalogue.find(scopeOf(site).graph.nodes[node].type).params[param];
  return promoteParam(site, { node, param, spec, depth, value: resolveParam(scopeOf(site), node, param) });
}

test('three copies of a subnet keep their own values through a paste, a save and an expand', async () => {
  let graph = promoted(at(collapseNodes(at(CHAIN), ['b']).root, 'subnet'), 'b', 'translate', 1);
  for (const _ of [1, 2]) graph = duplicateNodes(at(graph), { nodes: ['subnet'] }, [0, 100]).root;
  const copies = ['subnet', 'subnet1', 'subnet2'];
  for (const [index, name] of copies.entries()) graph = setParam(graph, name, 'translate', [0, index + 1, 0]);
  const text = copyNodes(at(graph), { nodes: ['a', ...copies] });
  const pasted = reopened(pasteNodes(at({ talus: 1, nodes: {} }), text, [0, 0]).root);
  expect(await Promise.all(copies.map((name) => heightOf(pasted, name)))).toEqual([1, 2, 3]);
  const expanded = copies.reduce((root, name) => expandSubnet(at(root), name).root, pasted);
  expect(await Promise.all(['b', 'b1', 'b2'].map((name) => heightOf(expanded, name)))).toEqual([1, 2, 3]);
});

test('every parameter of every node has the same value after it is promoted', () => {
  for (const type of catalogue.types) {
    const { graph, name } = addNode({ nodes: {} }, createNode(type, { nodes: {} }));
    for (const [param, spec] of Object.entries(type.params)) {
      if (spec.default === null || spec.language === 'expression') continue;
      const value = resolveParam(scope(graph), name, param);
      expect(resolveParam(scope(promoted(at(graph), name, param, 0)), name, param), `${name}.${param}`).toEqual(value);
    }
  }
});

const PARAMETRIC = {
  talus: 1,
  parameters: {
    base: { type: 'float', value: 2 },
    step: { type: 'float', value: { expr: 'base * 2' } },
    unused: { type: 'int', value: 0 },
  },
  nodes: {
    a: { type: 'line' },
    even: { type: 'resample', inputs: { in: 'a' }, params: { length: { expr: 'step' } } },
    save: { type: 'export', inputs: { in: 'even' }, params: { file: '{{step}}_{step}.csv' } },
  },
};

test('a copy brings the graph parameters that it uses, and leaves its outside wires', () => {
  const { root } = pasteNodes(at(CHAIN), copyNodes(at(PARAMETRIC), { nodes: ['even', 'save'] }), [0, 0]);
  expect(Object.keys(root.parameters).sort()).toEqual(['base', 'step']);
  expect(root.nodes.even.inputs).toBeUndefined();
  expect(() => pasteNodes(at(CHAIN), 'a shopping list', [0, 0])).toThrow('holds no nodes');
});

test('a graph parameter is renamed everywhere, and is not deleted from under its users', () => {
  const graph = renameParameter(at(PARAMETRIC), 'step', 'pitch');
  expect(graph.nodes.save.params.file).toBe('{{step}}_{pitch}.csv');
  expect(checkGraph(graph, catalogue)).toEqual([]);
  expect(() => renameParameter(at(graph), 'pitch', 'base')).toThrow('taken');
  expect(() => removeParameter(at(graph), 'pitch')).toThrow('still used by "save"');
  const removed = removeParameter(at(deleteNodes(scope(graph), ['save'])), 'pitch');
  expect(resolveParam(scope(removed), 'even', 'length')).toBe(4);
});

test('a node of an unknown type survives edits around it', () => {
  const stranger = { type: 'fromThePlugin', inputs: { source: 'b' }, params: { x: [1, { y: null }] }, extra: 1 };
  const collapsed = collapseNodes(at(addNode(CHAIN, stranger).graph), ['b', 'fromThePlugin']).root;
  expect(reopened(expandSubnet(at(collapsed), 'subnet').root).nodes.fromThePlugin).toEqual(stranger);
});

test('a node that is put after a subnet takes over its first output, however a wire spells that, and no other', () => {
  const exit = (name) => ({ type: 'output', inputs: { in: 'line' }, params: { name } });
  const made = {
    type: 'subnet',
    graph: { nodes: { line: { type: 'line' }, ground: exit('ground'), rim: exit('rim') } },
  };
  const all = { type: 'merge', inputs: { in: ['made', 'made.ground', 'made.rim'] } };
  const { nodes } = insertAfter(scope({ nodes: { made, all, added: { type: 'transform' } } }), 'made', 'added');
  expect([nodes.added.inputs.in, nodes.all.inputs.in]).toEqual(['made.ground', ['added', 'added', 'made.rim']]);
});

const FORKED = {
  nodes: {
    a: { type: 'line' },
    far: moved('a', 5),
    both: { type: 'merge', inputs: { in: ['a', 'far'] } },
    raised: moved('far', 1),
    all: { type: 'merge', inputs: { in: ['both', 'raised'] } },
  },
};

test('a new subnet names its ports for what they carry, and renaming their nodes renames them', async () => {
  let graph = collapseNodes(at(FORKED), ['both', 'raised']).root;
  expect(graph.nodes.subnet.inputs).toEqual({ in: 'a', far: 'far' });
  expect(graph.nodes.all.inputs.in).toEqual(['subnet', 'subnet.raised']);
  for (const [from, to] of Object.entries({ input: 'ground', far: 'sites', output: 'result', output1: 'top' })) {
    graph = renameNode(at(graph, 'subnet'), from, to);
  }
  expect(graph.nodes.subnet.inputs).toEqual({ in: 'a', sites: 'far' });
  expect(graph.nodes.all.inputs.in).toEqual(['subnet', 'subnet.top']);
  expect((await cookGraph(graph, 'all')).positions).toEqual((await cookGraph(FORKED, 'all')).positions);
});

test('a port that was named apart from its node, or that a loop supplies, keeps its name', () => {
  const nodes = {
    subnet: { type: 'subnet', graph: { nodes: { course: { type: 'input', params: { name: 'river' } } } } },
    solver: createNode(catalogue.find('solver'), CHAIN),
  };
  const portAfter = (holder, from) => renameNode(at({ nodes }, holder), from, 'new').nodes[holder].graph.nodes.new;
  expect(portAfter('subnet', 'course').params.name).toBe('river');
  expect(portAfter('solver', 'previous').params.name).toBe('previous');
});

test('a promoted spacing is a number to reckon with, unless it differs in x and z', () => {
  const graph = setParam(promoted(at(CHAIN), 'flat', 'spacing', 0), 'flat', 'size', [{ expr: '10 * spacing' }, 8]);
  expect(resolveParam(scope(graph), 'flat', 'size')).toEqual([10 * graph.parameters.spacing.value, 8]);
  const uneven = promoted(at(setParam(CHAIN, 'flat', 'spacing', [2, 4])), 'flat', 'spacing', 0);
  expect(resolveParam(scope(uneven), 'flat', 'spacing')).toEqual([2, 4]);
});

test('a subnet offers `in` only where it is read, or wired already', () => {
  const holding = (name) => ({ type: 'subnet', graph: { nodes: { entry: { type: 'input', params: { name } } } } });
  const inputsOf = (node) => Object.keys(portsIn(node, catalogue).inputs);
  expect(inputsOf(holding('in'))).toEqual(['in']);
  expect(inputsOf(holding('river'))).toEqual(['river']);
  expect(inputsOf({ ...holding('river'), inputs: { in: 'a' } })).toEqual(['in', 'river']);
});
