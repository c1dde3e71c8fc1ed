import { afterAll, beforeAll, beforeEach, expect, test, vi } from 'vitest';
import { startCooking, useCook } from '../../../renderer/state/cook.ts';
import { beginGesture, edit, loadDocument } from '../../../renderer/state/document.ts';
import { engine, useEngine } from '../../../renderer/state/engine.ts';

const seeded = (seed) => (graph) => ({ ...graph, nodes: { a: { type: 'noise', params: { seed } } } });
const settle = () => new Promise((resolve) => setTimeout(resolve));
let opened = [];

/** Holds the current cook as a viewport would, and gives the function that finishes its picture. */
function startPicture() {
  let finish = () => {};
  useCook.getState().cook.holdFor(
    new Promise((resolve) => {
      finish = resolve;
    }),
  );
  return finish;
}

beforeAll(() => {
  vi.stubGlobal('window', new EventTarget());
  vi.spyOn(engine, 'call').mockImplementation(async (name, request) => {
    if (name === 'cook.open') opened.push(request.graph.nodes.a?.params.seed);
    return [];
  });
  startCooking();
});
afterAll(() => {
  vi.unstubAllGlobals();
  vi.restoreAllMocks();
});
beforeEach(async () => {
  loadDocument(seeded(0)({ talus: 1 }), { folder: '/' });
  await settle();
  opened = [];
});

test('an edit replaces the cook at once, unless it is only layout', () => {
  const { signal } = useCook.getState().cook;
  startPicture();
  edit('Move', (graph) => ({ ...graph, layout: { display: 'a' } }));
  expect([opened, signal.aborted]).toEqual([[], false]);
  edit('Seed', seeded(1));
  expect([opened, signal.aborted]).toEqual([[1], true]);
});

test('during a drag the picture in hand is finished, and only the newest value follows it', async () => {
  const drag = beginGesture('Drag');
  const finish = startPicture();
  for (const seed of [1, 2, 3]) drag.edit(seeded(seed));
  await settle();
  expect(opened).toEqual([]);
  finish();
  await settle();
  expect(opened).toEqual([3]);

  const finishNext = startPicture();
  drag.edit(seeded(4));
  drag.end();
  expect(opened).toEqual([3, 4]);
  finishNext();
  await settle();
  expect(opened).toEqual([3, 4]);
});

test('a graph that keeps killing the engine is not cooked for ever', () => {
  for (let death = 0; death < 5; death++) {
    useEngine.setState({ connected: false });
    useEngine.setState({ connected: true });
  }
  expect(opened).toEqual([0, 0]);
  expect(useCook.getState().paused).toBe(true);
});
