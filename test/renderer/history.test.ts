/** Random work in the editor's own store, with the document's edits. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { registry as catalogue } from '../../engine/registry.ts';
import { checkGraph } from '../../graph-runtime/document/check.ts';
import { copyNodes, duplicateNodes, pasteNodes } from '../../graph-runtime/document/edits/clipboard.ts';
import { collapseNodes } from '../../graph-runtime/document/edits/collapse.ts';
import { expandSubnet } from '../../graph-runtime/document/edits/expand.ts';
import { addAnnotation, moveNodes, styleNodes } from '../../graph-runtime/document/edits/layout.ts';
import {
  addNode,
  createNode,
  deleteNodes,
  renameNode,
  setBypass,
  setParam,
} from '../../graph-runtime/document/edits/nodes.ts';
import { promoteParam } from '../../graph-runtime/document/edits/parameters.ts';
import { scopeOf } from '../../graph-runtime/document/edits/site.ts';
import { connectToNode, disconnect, insertOnLink, linksOf } from '../../graph-runtime/document/edits/wires.ts';
import { updateGraphAt } from '../../graph-runtime/document/nesting.ts';
import { parseDocument } from '../../graph-runtime/document/parse.ts';
import { serialiseDocument } from '../../graph-runtime/document/serialise.ts';
import { editDocument, goTo, loadDocument, redo, undo, useDocument } from '../../renderer/state/document.ts';
import { useToasts } from '../../renderer/state/toasts.ts';
import { cookGraph, testRuntime } from '../support/cook.ts';

const START = {
  talus: 1,
  parameters: { lift: { type: 'float', value: 2 } },
  nodes: {
    flat: { type: 'heightField', params: { size: [16, 16], spacing: 2 } },
    ground: { type: 'noise', inputs: { in: 'flat' }, params: { amplitude: { expr: 'lift' }, featureSize: 9 } },
    line: { type: 'circle' },
    draped: { type: 'raySnap', inputs: { in: 'line', target: 'ground' } },
    rough: { type: 'noise', inputs: { in: 'draped' }, params: { amplitude: { expr: 'ch("ground/amplitude") + 1' } } },
    all: { type: 'merge', inputs: { in: ['draped', 'rough'] } },
  },
};
const TYPES = ['noise', 'reverse', 'null', 'subnet', 'merge'];
const NAMES = ['__proto__', 'constructor', 'ground', 'input', 'тест 地形', '7', 'a "b"'];

const within = (change) => (site, pick) => updateGraphAt(site.root, site.path, () => change(scopeOf(site), pick));
const ofType = ({ graph }, type) => Object.keys(graph.nodes).filter((name) => graph.nodes[name].type === type);
const anyNode = ({ graph }, pick) => pick(Object.keys(graph.nodes));
const someNodes = (site, pick) => [...new Set([anyNode(scopeOf(site), pick), anyNode(scopeOf(site), pick)])];

/** These must leave every result as it is. */
const NEUTRAL = {
  rename: (site, pick) => renameNode(site, anyNode(scopeOf(site), pick), pick(NAMES)),
  collapse: (site, pick) => collapseNodes(site, someNodes(site, pick)).root,
  expand: (site, pick) => expandSubnet(site, pick(ofType(scopeOf(site), 'subnet'))).root,
  move: within((scope, pick) => moveNodes(scope.graph, [[anyNode(scope, pick), [pick([0, 90.4]), -30]]])),
  colour: within((scope, pick) =>
    styleNodes(scope.graph, [anyNode(scope, pick)], { colour: pick(['red', undefined]) }),
  ),
  note: within(({ graph }) => addAnnotation(graph, { kind: 'note', text: '', position: [0, 0], size: [9, 9] }).graph),
};

const EDITS = {
  ...NEUTRAL,
  insert: within((scope, pick) => {
    const { graph, name } = addNode(scope.graph, createNode(catalogue.find(pick(TYPES)), scope.graph));
    return insertOnLink({ ...scope, graph }, pick(linksOf(graph)), name);
  }),
  connect: within((scope, pick) => connectToNode(scope, anyNode(scope, pick), anyNode(scope, pick))),
  disconnect: within(({ graph }, pick) => disconnect(graph, [pick(linksOf(graph))])),
  delete: within((scope, pick) => deleteNodes(scope, [anyNode(scope, pick)])),
  bypass: within((scope, pick) => setBypass(scope.graph, [pick(ofType(scope, 'noise'))], pick([true, false]))),
  set: within((scope, pick) => setParam(scope.graph, pick(ofType(scope, 'noise')), 'seed', pick([1, 2, undefined]))),
  duplicate: (site, pick) => duplicateNodes(site, { nodes: someNodes(site, pick) }, [0, 100]).root,
  paste: (site, pick) => pasteNodes(site, copyNodes(site, { nodes: someNodes(site, pick) }), [0, 0]).root,
  promote(site, pick) {
    const [node, spec] = [pick(ofType(scopeOf(site), 'noise')), catalogue.find('noise').params.octaves];
    return promoteParam(site, { node, param: 'octaves', spec, value: 3, depth: pick([0, site.path.length]) });
  },
};

const state = useDocument.getState;
const saved = () => serialiseDocument(state().document);

function picker(numbers) {
  let used = 0;
  return (choices) => {
    if (choices.length === 0) throw new Error('Nothing to pick.');
    return choices[numbers[used++ % numbers.length] % choices.length];
  };
}

/** Refusals are expected, but not slips in the code. */
function attemptEdit(change, pick) {
  useToasts.setState({ toasts: [] });
  editDocument('Edit', (root) => change({ root, path: state().path, catalogue }, pick));
  for (const { message } of useToasts.getState().toasts)
    expect(message).not.toMatch(/undefined|not a function|iterable/);
}

function wander(pick) {
  const subnets = ofType(scopeOf({ root: state().document, path: state().path, catalogue }), 'subnet');
  goTo(subnets.length > 0 ? [...state().path, pick(subnets)] : []);
}

const stepsOf = (kinds) =>
  fc.array(fc.tuple(fc.constantFrom(...kinds), fc.array(fc.nat(999), { minLength: 3, maxLength: 3 })), {
    minLength: 12,
    maxLength: 24,
  });

const outcome = (graph, target, runtime) => cookGraph(graph, target, { runtime }).catch((error) => error.message);

test('random edits, undos, saves and reopenings return to the same document, and cook as a cold cache does', async () => {
  const warm = testRuntime();
  const steps = stepsOf([...Object.keys(EDITS), 'undo', 'undo', 'redo', 'reopen', 'wander', 'wander']);
  const property = fc.asyncProperty(steps, async (work) => {
    loadDocument(START, { folder: '' });
    let texts = [saved()];
    for (const [kind, numbers] of work) {
      const depth = state().past.length;
      if (kind === 'undo') undo();
      else if (kind === 'redo') redo();
      else if (kind === 'wander') wander(picker(numbers));
      else if (kind === 'reopen') {
        const { document } = state();
        loadDocument(parseDocument(saved(), 'graph.talus'), { folder: '' });
        expect(state().document).toEqual(document);
        texts = [serialiseDocument(document)];
      } else {
        attemptEdit(EDITS[kind], picker(numbers));
        if (state().past.length > depth) texts = [...texts.slice(0, depth + 1), saved()];
      }
      expect(saved()).toBe(texts[state().past.length]);
      await outcome(state().document, Object.keys(state().document.nodes).at(-1) ?? '', warm);
    }
    const { document } = state();
    const dangling = checkGraph(document, catalogue).filter(({ message }) =>
      /no such node|wires form a loop/.test(message),
    );
    expect(dangling).toEqual([]);
    const cold = testRuntime();
    for (const name of Object.keys(document.nodes)) {
      expect(await outcome(document, name, warm)).toEqual(await outcome(document, name, cold));
    }
    while (state().past.length > 0) undo();
    expect(saved()).toBe(texts[0]);
  });
  await fc.assert(property, { seed: 4, numRuns: 30 });
});

test('renaming, collapsing and expanding never change a result', async () => {
  const runtime = testRuntime();
  const start = { ...START, nodes: { ...START.nodes, end: { type: 'output', inputs: { in: 'all' } } } };
  const result = (document) => outcome(document, ofType({ graph: document }, 'output')[0], runtime);
  const expected = await result(start);
  expect(expected.positions.length).toBeGreaterThan(0);
  const property = fc.asyncProperty(
    stepsOf(['rename', 'collapse', 'collapse', 'expand', 'move', 'wander']),
    async (work) => {
      loadDocument(start, { folder: '' });
      for (const [kind, numbers] of work) {
        if (kind === 'wander') wander(picker(numbers));
        else attemptEdit(NEUTRAL[kind], picker(numbers));
      }
      expect(await result(state().document)).toEqual(expected);
    },
  );
  await fc.assert(property, { seed: 4, numRuns: 100 });
});
