import fc from 'fast-check';
import { beforeEach, expect, test } from 'vitest';
import { cooksAlike } from '../../../graph-runtime/document/nesting.ts';
import {
  beginGesture,
  cancelGesture,
  edit,
  goTo,
  isDirty,
  loadDocument,
  redo,
  revealNode,
  select,
  undo,
  useDocument,
} from '../../../renderer/state/document.ts';
import { useToasts } from '../../../renderer/state/toasts.ts';

const START = {
  talus: 1,
  title: 'Kept',
  nodes: { a: { type: 'noise' }, box: { type: 'subnet', preset: 'Hills', graph: { nodes: { b: { type: 'noise' } } } } },
};
const state = useDocument.getState;
const seeded = (name, seed) => (graph) => ({
  ...graph,
  nodes: { ...graph.nodes, [name]: { type: 'noise', params: { seed } } },
});
const moved = (graph) => ({ ...graph, layout: { nodes: { b: { position: [1, 2] } } } });

beforeEach(() => loadDocument(START, { folder: '/', saved: START }));

test('a gesture is one step, and one that is abandoned or changes nothing is none', () => {
  const drag = beginGesture('Drag');
  for (const seed of [1, 2, 3]) drag.edit(seeded('a', seed));
  drag.end();
  const dragged = state().document;

  const abandoned = beginGesture('Drag');
  abandoned.edit(seeded('a', 4));
  cancelGesture();
  abandoned.edit(seeded('a', 5));
  abandoned.end();
  const thereAndBack = beginGesture('Drag');
  for (const seed of [9, 3]) thereAndBack.edit(seeded('a', seed));
  thereAndBack.end();

  expect(state().document).toBe(dragged);
  expect(state().past).toHaveLength(1);
  undo();
  expect(isDirty()).toBe(false);
});

test('a refused edit says why, and leaves the graph and the history alone', () => {
  const refuse = () => {
    throw new Error('That would be a loop.');
  };
  expect(edit('Wire', refuse)).toBe(false);
  expect(state()).toMatchObject({ document: START, past: [] });
  expect(useToasts.getState().toasts.at(-1).message).toBe('That would be a loop.');
});

test('undo goes back to where the edit was made, and the place never outlives its subnet', () => {
  revealNode('box/b');
  edit('Seed', seeded('b', 1));
  goTo([]);
  undo();
  expect(state()).toMatchObject({ path: ['box'], selection: ['b'] });
  edit('Delete', () => ({ nodes: {} }), []);
  expect(state()).toMatchObject({ path: [], selection: [], document: { title: 'Kept' } });
});

test('moving nodes neither cooks nor breaks a link to a preset; editing them does both', () => {
  edit('Move', moved, ['box']);
  expect(cooksAlike(START, state().document)).toBe(true);
  expect(state().document.nodes.box.preset).toBe('Hills');
  edit('Seed', seeded('b', 1), ['box']);
  expect(cooksAlike(START, state().document)).toBe(false);
  expect(state().document.nodes.box.preset).toBeUndefined();
});

test('whatever was done can be undone and redone', () => {
  const action = fc.oneof(
    fc.tuple(fc.constantFrom('a', 'c', '__proto__'), fc.nat(3)).map(
      ([name, seed]) =>
        () =>
          edit('Seed', seeded(name, seed)),
    ),
    fc.constantFrom(
      undo,
      redo,
      cancelGesture,
      () => beginGesture('Drag'),
      () => goTo(['box']),
      () => goTo([]),
      () => select(['a']),
    ),
  );
  const property = fc.property(fc.array(action, { maxLength: 40 }), (actions) => {
    loadDocument(START, { folder: '/', saved: START });
    for (const act of actions) act();
    beginGesture('Last').end();
    const { document, past } = state();
    past.forEach(undo);
    expect(state().document).toBe(START);
    past.forEach(redo);
    expect(state().document).toBe(document);
  });
  fc.assert(property, { seed: 1 });
});
