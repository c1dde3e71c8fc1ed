import { expect, test } from 'vitest';
import { registry } from '../../../engine/registry.ts';
import { subjectsOf } from '../../../renderer/viewport/subjects.ts';

const nodes = {
  flat: { type: 'heightField' },
  hills: { type: 'noise', inputs: { in: 'flat' } },
  sketch: { type: 'curve' },
  ball: { type: 'sphere' },
  road: { type: 'sweep', inputs: { in: 'sketch' } },
  carved: { type: 'carve', inputs: { in: 'hills', path: 'sketch' } },
};
const layout = { display: 'carved', nodes: { road: { template: true } } };

const shown = (document, selection, pinned = false) =>
  subjectsOf({ document, path: [], selection }, registry, pinned).map(({ target, role }) => `${target} ${role}`);

test.each([
  [[], ['carved main', 'road context']],
  [['road'], ['road main']],
  [['hills'], ['hills main', 'road context']],
  [['sketch'], ['carved main', 'road context']],
  [['ball'], ['carved main', 'ball guide', 'road context']],
])('with %j selected it shows %j', (selection, expected) => {
  expect(shown({ nodes, layout }, selection)).toEqual(expected);
});

test('templates stay as context inside a subnet, but for the subnet itself', () => {
  const tool = { type: 'subnet', graph: { nodes: { inner: { type: 'line' } } } };
  const document = {
    nodes: { ...nodes, tool },
    layout: { nodes: { hills: { template: true }, tool: { template: true } } },
  };
  const subjects = subjectsOf({ document, path: ['tool'], selection: [] }, registry, false);
  expect(subjects.map(({ target }) => target)).toEqual(['tool/inner', 'hills']);
});

test('a volume is sculpted on the displayed result, with its look, unless that has been moved', () => {
  const planet = {
    air: { type: 'volume' },
    dug: { type: 'sculpt', inputs: { in: 'air' } },
    mesh: { type: 'marchingCubes', inputs: { in: 'dug' } },
    sky: { type: 'atmosphere', inputs: { in: 'mesh' }, bypass: true },
    sea: { type: 'ocean', inputs: { in: 'sky' } },
  };
  const [main] = subjectsOf({ document: { nodes: planet }, path: [], selection: ['dug'] }, registry, false);
  expect([main.target, main.look]).toEqual(['sea', { ocean: 'sea' }]);
  expect(shown({ nodes: { ...planet, moved: { type: 'transform', inputs: { in: 'sea' } } } }, ['dug'])).toEqual([
    'dug main',
  ]);
});

test('pinning keeps the displayed node, and without a flag the last loose end is shown', () => {
  expect(shown({ nodes, layout }, ['hills'], true)).toEqual(['carved main', 'road context']);
  expect(shown({ nodes }, [])).toEqual(['carved main']);
  expect(shown({ nodes }, ['ball'])).toEqual(['ball main']);
  expect(shown({ nodes: {} }, [])).toEqual([]);
});
