// What a wrangle takes from the rest of Talus and hands to it: threads, the console, images and the new attribute types.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { encodeImage } from '../../../formats/image/image.ts';
import { createGeometry, findAttribute } from '../../../graph-runtime/data/geometry.ts';
import { mergeGeometry } from '../../../graph-runtime/data/mergeGeometry.ts';
import { pickPoints } from '../../../graph-runtime/data/subset.ts';
import { random } from '../../../graph-runtime/maths/random.ts';
import {
  cookGraph,
  cookNode,
  cookNodeWithReport,
  cookWithReport,
  fieldOf,
  testRuntime,
  writeGraph,
} from '../../support/cook.ts';
import { scratchFolder } from '../../support/scratch.ts';
import { patch, path } from './snippets/scenes.ts';

const run = (code, input, params = {}, options = {}) =>
  cookNode('wrangle', { code, ...params }, { in: input }, options);
const read = (geometry, name, domain = 'point') => [...findAttribute(geometry, domain, name).values];

describe('on several threads', () => {
  const cloud = createGeometry({ positions: new Float32Array(3 * 20_000).map((_, at) => 30 * random(1, at)) });
  const inputs = { in: cloud, in1: fieldOf(9, 9, 8, (x, z) => x + z) };
  const cook = (code, lanes) =>
    cookNodeWithReport('wrangle', { code, group: '@P.x>5' }, inputs, { lanes, blockSize: 4 });

  test('the result is the same bytes, and the warnings and the error are the same', async () => {
    const code = `i[]@near = nearpoints(0, @P, 1, 3); s@kind = itoa(len(i[]@near)); @group_high = @P.y > 9;
      @P.y = volumesample(1, "height", @P) + nrandom(); if (@ptnum % 9000 == 1) warning("At %d", @ptnum);`;
    const [one, three] = [await cook(code, 1), await cook(code, 3)];
    expect(three.value).toEqual(one.value);
    expect([three.warnings, one.warnings.length > 1]).toEqual([one.warnings, true]);
    const failing = 'if (nearpoint(0, @P) > 9000) error("First at %d.", @ptnum / 100);';
    for (const lanes of [1, 3]) await expect(cook(failing, lanes)).rejects.toThrow(/First at 90\./);
  });
});

describe('printf', () => {
  test('is reported with the node, even from the cache, and is bounded', async () => {
    const runtime = testRuntime();
    const printedBy = async (code) => {
      const graph = { say: { type: 'wrangle', params: { code, runOver: 'detail' } } };
      return (await cookWithReport(graph, 'say', { runtime })).report.nodes.say.printed;
    };
    for (const _ of [1, 2])
      expect(await printedBy('printf("point %d\\n", 4); printf("%g", {1, 2, 3});')).toBe('point 4\n{1,2,3}');
    const flood = await printedBy('for (int i = 0; i < 3000000; i++) printf("%d\\n", i);');
    expect([flood.length < 33_000, /The rest is left out/.test(flood)]).toEqual([true, true]);
  });

  test('in a solver tells each step, which is the frame', async () => {
    const nodes = {
      before: { type: 'input', params: { name: 'previous' } },
      tick: {
        type: 'wrangle',
        inputs: { in: 'before' },
        params: { code: 'printf("%g ", @Frame); f@seconds = @Time;', runOver: 'detail' },
      },
      after: { type: 'output', inputs: { in: 'tick' } },
    };
    const graph = {
      start: { type: 'wrangle' },
      loop: { type: 'solver', inputs: { in: 'start' }, params: { steps: 4 }, graph: { nodes } },
    };
    const { value, report } = await cookWithReport(graph, 'loop');
    expect([report.nodes['loop/tick'].printed, read(value, 'seconds', 'detail')]).toEqual(['1 2 3 4 ', [0.125]]);
  });
});

describe('names from outside the code', () => {
  const detail = (code, channels) => ({ type: 'wrangle', params: { code, channels, runOver: 'detail' } });
  const inSolver = (tick, parameters) => ({
    parameters,
    nodes: {
      start: { type: 'wrangle' },
      loop: {
        type: 'solver',
        inputs: { in: 'start' },
        params: { steps: 3 },
        graph: { nodes: { tick, after: { type: 'output', inputs: { in: 'tick' } } } },
      },
    },
  });

  test('i@Frame is the step too', async () => {
    expect(read(await cookGraph(inSolver(detail('i@r = i@Frame;')), 'loop'), 'r', 'detail')).toEqual([3]);
  });

  test('a loop’s counter is an int, and a parameter with a counter’s name is a float', async () => {
    const halves = detail('u@r = set(chf("a"), chf("b"));', { a: { expr: 'step / 2' }, b: { expr: 'count / 2' } });
    const graph = inSolver(halves, { count: { type: 'int', value: 3 }, step: { type: 'int', value: 9 } });
    expect(read(await cookGraph(graph, 'loop'), 'r', 'detail')).toEqual([1, 1.5]);
    const chosen = { type: 'group', inputs: { in: 'dot' }, params: { by: 'expression', expression: '1 / count > 0' } };
    const { groups } = await cookGraph({ ...graph, nodes: { dot: { type: 'line' }, chosen } }, 'chosen');
    expect([...groups.point.values()][0]).not.toContain(0);
  });

  test('a macro may name the parameter that a channel reads', async () => {
    const nodes = { linked: detail('#define ABOVE(name) "../" name\nf@r = chf(ABOVE("lift"));') };
    const graph = { parameters: { lift: { type: 'float', value: 4 } }, nodes };
    expect(read(await cookGraph(graph, 'linked'), 'r', 'detail')).toEqual([4]);
  });
});

test('colormap reads the node’s image, with v running up it', async () => {
  const folder = scratchFolder();
  const data = Uint8Array.of(255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 188, 255, 0, 0, 0, 0);
  writeFileSync(join(folder, 'tint.png'), (await encodeImage({ width: 2, height: 2, data }, 'tint')).bytes);
  const params = { runOver: 'detail', image: 'tint.png' };
  const code =
    'v@top = colormap("$HIP/tint.png", 0.5, 0.75); p@low = colormap("", {1.25, 0.25, 0}); v@raw = rawcolormap("tint", 0.25, 0.25);';
  const result = await run(code, path, params, { folder });
  const expected = [0.5, 0.5, 0, 0, 0, 0.503, 1, 0, 0, 0.737].map((value) => expect.closeTo(value, 3));
  expect(['top', 'low', 'raw'].flatMap((name) => read(result, name, 'detail'))).toEqual(expected);
  const field = await run(
    '@height = colormap("", 0.25, 0.75).r;',
    fieldOf(2, 2, 1, () => 0),
    { image: 'tint.png' },
    { folder },
  );
  expect([...field.layers.get('height')]).toEqual([1, 1, 1, 1]);
});

test('uv is a vector in code, and stays a vector2 for everything else', async () => {
  const result = await run('@uv = set(@P.x, @P.z, 0) * 2;', patch, { runOver: 'corners' });
  expect([...result.attributes.corner].map(([name, { type }]) => [name, type])).toEqual([['uv', 'vector2']]);
  expect(read(result, 'uv', 'corner').slice(0, 4)).toEqual([-2, -2, -2, 0]);
  expect(read(await run('u@uv *= 2;', patch, { runOver: 'corners' }), 'uv', 'corner').slice(2, 4)).toEqual([0, 1]);
});

describe('arrays, dictionaries and matrices', () => {
  const code = 'i[]@around = array(@ptnum, 7); d@tags["n"] = @ptnum; 2@turn = set(1, 2, 3, @ptnum);';

  test('survive merging and subsets, and refuse to merge with another type', async () => {
    const marked = await run(code, path);
    const mixed = pickPoints(mergeGeometry([patch, marked]), [0, 11]);
    expect(read(await run('@r = sum(@around) + 10 * @tags["n"] + 100 * @turn.yy;', mixed), 'r')).toEqual([100, 229]);
    const named = await run('s@around = "x";', path);
    expect(() => mergeGeometry([marked, named])).toThrow(/"around" is a int\[\] in one input and a string/);
  });

  test('survive the disk cache and the exports that can hold them; the others say so', async () => {
    const out = scratchFolder();
    const graph = (file, source = code) => ({
      box: { type: 'box' },
      marked: { type: 'wrangle', inputs: { in: 'box' }, params: { code: source } },
      save: { type: 'export', inputs: { in: 'marked' }, params: { file } },
    });
    const cook = () => cookGraph(graph('a.csv'), 'marked', { cache: join(out, 'cache') });
    expect(await cook()).toEqual(await cook());
    const written = async (file, source) => {
      const { nodes } = await writeGraph(graph(file, source), { out });
      return nodes.save.error ?? readFileSync(join(out, file), 'latin1');
    };
    expect(await written('a.csv')).toMatch(/turn\.xx,turn\.xy,turn\.yx,turn\.yy\n.*"\[0,7\]","\{""n"":0\}",1,2,3,0\n/);
    expect(await written('a.usda')).toMatch(/matrix2d\[\] primvars:turn = \[\s+\(\(1, 2\), \(3, 0\)\)/);
    for (const file of ['a.glb', 'a.ply'])
      expect(await written(file)).toMatch(/cannot hold the int\[\] attribute "around"/);
    expect(await written('b.glb', '3@turn = 1;')).toMatch(/_TURN_X.*_TURN_Y.*_TURN_Z/);
    expect(await written('b.ply', '3@turn = 1;')).toMatch(/property float turn_zy/);
  });
});

test('over instances, each copy is a point that can be moved, turned, marked and removed', async () => {
  const copied = await cookNode(
    'copyToPoints',
    {},
    { in: patch, points: await run('p@orient = quaternion(PI / 2, {0, 1, 0});', path) },
  );
  const code = `if (@ptnum == 0) removepoint(0, @ptnum);
    @P.y += 1; @pscale *= 2; i@order = @ptnum;
    if (@ptnum == 1) @orient = qmultiply(@orient, @orient);`;
  const [{ positions, rotations, scales, attributes }] = (await run(code, copied, { runOver: 'instances' })).instances;
  expect([...positions, scales[0], ...attributes.get('order').values]).toEqual([3, 1, 0, 3, 5, 0, 3, 5, 5, 2, 1, 2, 3]);
  expect([rotations[1], rotations[5]]).toEqual([expect.closeTo(1, 5), expect.closeTo(Math.SQRT1_2, 5)]);
});
