import { describe, expect, test } from 'vitest';
import { stringAttribute } from '../../../graph-runtime/data/attribute.ts';
import { FACE, fromPrimitives, withAttribute } from '../../../graph-runtime/data/geometry.ts';
import {
  cookedNodes,
  cookGraph,
  cookNode,
  cookWithReport,
  runTalus,
  saveGraph,
  testRuntime,
} from '../../support/cook.ts';
import { scratchFolder } from '../../support/scratch.ts';

const line = (y = 0) => ({
  type: 'curve',
  params: {
    points: [
      [0, y, 0],
      [1, y, 0],
    ],
  },
});
const heights = ({ positions }) => [...positions].filter((_, index) => index % 3 === 1);

/** A graph that runs `code` on one of its inputs. */
const inner = (name, code, channels = {}) => ({
  nodes: {
    given: { type: 'input', params: { name } },
    work: { type: 'wrangle', inputs: { in: 'given' }, params: { code, channels } },
    out: { type: 'output', inputs: { in: 'work' } },
  },
});

const rising = (params, code = '@P.y += 1;', start = line()) => ({
  start,
  solve: { type: 'solver', inputs: { in: 'start' }, params, graph: inner('previous', code) },
});

describe('solver', () => {
  test('going from 50 to 60 steps cooks 10, and going back cooks none', async () => {
    const runtime = testRuntime();
    for (const [steps, cooks] of [
      [50, 50],
      [60, 10],
      [55, 0],
    ]) {
      const { value, report } = await cookWithReport(rising({ steps }), 'solve', { runtime });
      expect([heights(value)[0], report.nodes['solve/work'].cooks]).toEqual([steps, cooks]);
    }
  });

  test('another process resumes from the disk cache', () => {
    const [folder, cache] = [scratchFolder(), scratchFolder()];
    const cook = (params) => {
      const save = { type: 'export', inputs: { in: 'solve' }, params: { file: 'line.csv' } };
      const { report } = runTalus([
        'cook',
        saveGraph(folder, { ...rising(params), save }),
        '--cache',
        cache,
        '--threads',
        '1',
        '--json',
      ]);
      expect(report.ok).toBe(true);
      return report;
    };
    expect(cook({ steps: 53 }).nodes['solve/work'].cooks).toBe(53);
    expect(cook({ steps: 63 }).nodes['solve/work'].cooks).toBe(10);
    const converging = { steps: 200, until: 'point(0, "P", 0).y >= 70' };
    expect(cook(converging).nodes.solve.info.step).toBe(70);
    const again = cook(converging);
    expect([again.nodes.solve.info.step, cookedNodes(again)]).toEqual([70, []]);
  });

  test('until sees graph parameters, the step and the state before', async () => {
    const stepOf = async (until) => {
      const graph = {
        parameters: { limit: { type: 'float', value: 0.1 } },
        nodes: rising({ steps: 20, until }, '@P.y /= 2;', line(1)),
      };
      const { info, warnings } = (await cookWithReport(graph)).report.nodes.solve;
      return [info.step, warnings.length];
    };
    expect(await stepOf('attribmax(0, "P").y < limit')).toEqual([4, 0]);
    expect(await stepOf('step == 20')).toEqual([20, 0]);
    expect(await stepOf('attribsum(1, "P").y - attribsum(0, "P").y < 0.3')).toEqual([3, 0]);
    expect(await stepOf('npoints(0) == 0')).toEqual([20, 1]);
    await expect(stepOf('attribmax(0, "slop") < 1')).rejects.toThrow(/solve: .*no point attribute "slop"/);
  });

  test('a node inside can be seen at any step, and expressions see that step', async () => {
    const nodes = rising({ steps: 9 });
    nodes.solve.graph = inner('previous', '@P.y += chi("by");', { by: { expr: 'step' } });
    expect(heights(await cookGraph(nodes, 'solve'))[0]).toBe(45);
    expect(heights(await cookGraph(nodes, 'solve/given', { steps: { solve: 4 } }))[0]).toBe(6);
    expect(heights(await cookGraph(nodes, 'solve/work', { steps: { solve: 4 } }))[0]).toBe(10);
    expect(heights(await cookGraph(nodes, 'solve', { steps: { solve: 0 } }))[0]).toBe(0);
  });

  test('steps run a hundred to a job give what they give one by one', async () => {
    const code = '@P.y = sin(@P.y + @ptnum) + chf("by");';
    const run = (by) => {
      const nodes = rising({ steps: 230 });
      nodes.solve.graph = inner('previous', code, { by });
      return cookGraph(nodes);
    };
    // Reading the step makes the passes differ, as far as the planner can tell.
    expect((await run(0.5)).positions).toEqual((await run({ expr: '0.5 + 0 * step' })).positions);
  });

  test('a failure at a late step names the node inside', async () => {
    const failing = rising({ steps: 200 }, '@P.y += 1; @P.z = 1 / (150 - @P.y);');
    await expect(cookGraph(failing)).rejects.toThrow(/^solve\/work: /);
  });

  test('a long run does not run out of stack', async () => {
    expect(heights(await cookGraph(rising({ steps: 1200 })))[0]).toBe(1200);
  });

  test('it runs on a field, and until can reduce a layer', async () => {
    const flat = { type: 'heightField', params: { size: [40, 40], spacing: 1 } };
    const nodes = rising({ steps: 20, until: 'attribmax(0, "height") >= 100' }, '@height += @P.x;', flat);
    const { value, report } = await cookWithReport(nodes, 'solve', { blockSize: 16 });
    expect([report.nodes.solve.info.step, value.layers.get('height')[0]]).toEqual([5, -100]);
  });
});

describe('forEach', () => {
  const triangles = withAttribute(
    fromPrimitives(
      Array.from({ length: 24 }, (_, index) => (index % 3 === 1 ? 0 : index)),
      [
        [0, 1, 2],
        [4, 5, 6],
        [1, 2, 3],
      ],
      FACE,
    ),
    'primitive',
    'name',
    stringAttribute(['b', 'b', 'a']),
  );
  const graph = inner('piece', '@P.y = chf("y");', { y: { expr: 'index + 10 * count' } });

  test.each([
    ['connected', [30, 30, 30, 30, 31, 31, 31, 32], 3],
    ['primitive', [30, 30, 30, 31, 31, 31, 32, 32, 32], 3],
    ['point', [80, 81, 82, 83, 84, 85, 86, 87], 0],
    ['attribute', [20, 20, 20, 20, 20, 20, 21, 21, 21], 3],
  ])('visits %s pieces in order', async (pieces, expected, primitives) => {
    const result = await cookNode('forEach', { pieces }, { in: triangles }, { graph });
    expect([heights(result), result.shapes.length]).toEqual([expected, primitives]);
  });

  test('over a count it merges, or feeds back', async () => {
    const loop = (params) => ({
      start: line(1),
      loop: {
        type: 'forEach',
        inputs: { in: 'start' },
        params: { over: 'count', ...params },
        graph: inner('previous', '@P.y *= 2;'),
      },
    });
    expect(heights(await cookGraph(loop({ count: 3 })))).toEqual([2, 2, 4, 4, 8, 8]);
    expect(heights(await cookGraph(loop({ count: 3, gather: 'feedback' })))).toEqual([8, 8]);
    expect(heights(await cookGraph(loop({ count: 0 })))).toEqual([]);
  });

  test('editing one piece recooks only that piece', async () => {
    const runtime = testRuntime();
    const cooksFor = async (y) => {
      const start = {
        type: 'curve',
        params: {
          points: [
            [0, 0, 0],
            [1, y, 0],
            [2, 0, 0],
          ],
        },
      };
      const loop = {
        type: 'forEach',
        inputs: { in: 'start' },
        params: { pieces: 'point' },
        graph: inner('piece', '@P.z = 1;'),
      };
      return (await cookWithReport({ start, loop }, 'loop', { runtime })).report.nodes['loop/work'].cooks;
    };
    expect([await cooksFor(0), await cooksFor(5)]).toEqual([3, 1]);
  });
});

test('switch cooks only the chosen branch', async () => {
  const nodes = (index) => ({
    broken: { type: 'wrangle', params: { code: 'nonsense(' } },
    high: line(7),
    pick: { type: 'switch', inputs: { in: ['broken', 'high'] }, params: { index } },
    result: { type: 'null', inputs: { in: 'pick' } },
  });
  const { value, report } = await cookWithReport(nodes({ expr: '2 > 1' }));
  expect([heights(value), report.nodes.broken.status]).toEqual([[7, 7], 'skipped']);
  await expect(cookGraph(nodes(2))).rejects.toThrow(/pick: .*numbered 0 to 1/);
});

test('copies of a subnet keep their own promoted parameters', async () => {
  const graph = {
    ...inner('in', '@P.y += chf("by");', { by: { expr: 'lift' } }),
    parameters: { lift: { type: 'float', value: 1 } },
  };
  const nodes = {
    start: line(),
    first: { type: 'subnet', inputs: { in: 'start' }, graph },
    second: { type: 'subnet', inputs: { in: 'first' }, params: { lift: 20 }, graph },
    loose: { type: 'subnet', graph },
  };
  expect(heights(await cookGraph(nodes, 'second'))).toEqual([21, 21]);
  await expect(cookGraph(nodes, 'loose')).rejects.toThrow(/loose\/given: Nothing reaches "in"/);
});
