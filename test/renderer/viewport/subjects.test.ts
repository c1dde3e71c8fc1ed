import { expect, test } from 'vitest';
import { registry } from '../../../engine/registry.ts';
import { createCatalogue } from '../../../graph-runtime/node/registry.ts';
import { subjectsOf } from '../../../renderer/viewport/scene/subjects.ts';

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

test('a custom node has whatever role it declares', () => {
  const like = (type, name) => ({ ...registry.find(type), type: name, family: 'custom' });
  const customs = [
    like('sculpt', 'chisel'),
    like('marchingCubes', 'nets'),
    like('ocean', 'lava'),
    like('getSlope', 'tilt'),
  ];
  const document = {
    nodes: {
      air: { type: 'volume' },
      dug: { type: 'chisel', inputs: { in: 'air' } },
      mesh: { type: 'nets', inputs: { in: 'dug' } },
      sea: { type: 'lava', inputs: { in: 'mesh' } },
      steep: { type: 'tilt', inputs: { in: 'sea' } },
    },
  };
  const catalogue = createCatalogue([...registry.types, ...customs]);
  expect(subjectsOf({ document, path: [], selection: ['dug'] }, catalogue, false)).toEqual([
    { target: 'steep', role: 'main', look: { ocean: 'sea' }, isFromVolume: true, measuresSlope: true },
  ]);
});

test('pinning keeps the displayed node, and without a flag the last loose end is shown', () => {
  expect(shown({ nodes, layout }, ['hills'], true)).toEqual(['carved main', 'road context']);
  expect(shown({ nodes }, [])).toEqual(['carved main']);
  expect(shown({ nodes }, ['ball'])).toEqual(['ball main']);
  expect(shown({ nodes: {} }, [])).toEqual([]);
});

test('a curve in a subnet is edited over the ground that the subnet gives', () => {
  const inner = {
    flat: { type: 'heightField' },
    crest: { type: 'curve' },
    range: { type: 'mountains', inputs: { in: 'flat', ridges: 'crest' } },
    result: { type: 'output', inputs: { in: 'range' } },
  };
  const document = { nodes: { land: { type: 'subnet', graph: { nodes: inner } } } };
  const targetsWith = (name) =>
    subjectsOf({ document, path: ['land'], selection: [name] }, registry, false).map(({ target }) => target);
  expect([targetsWith('crest'), targetsWith('flat')]).toEqual([['land/result'], ['land/flat']]);
});
