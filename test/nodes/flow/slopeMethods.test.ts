// The two slope examples, judged from their positions alone. The table in docs/slope-methods.md comes from here.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { cookGraph, cookWithReport, testRuntime } from '../../support/cook.ts';

const read = (path) => readFileSync(new URL(`../../../${path}`, import.meta.url), 'utf8');

function example(name, settings) {
  const graph = JSON.parse(read(`examples/${name}.talus`));
  for (const [parameter, value] of Object.entries(settings)) graph.parameters[parameter].value = value;
  graph.nodes.least = { type: 'limitSlope', inputs: { in: 'path' }, params: { maxSlope: 15 } };
  return graph;
}

const planOf = (positions) => positions.filter((_, index) => index % 3 !== 1);

/** Cut and fill are areas of the long section: each point's change times half the plan length beside it. */
function measure({ positions: before }, { positions: after }) {
  expect(planOf(after)).toEqual(planOf(before));
  const last = before.length - 3;
  const runAt = (at) =>
    at < 0 || at >= last ? 0 : Math.hypot(before[at + 3] - before[at], before[at + 5] - before[at + 2]);
  const figures = { steepest: 0, cut: 0, fill: 0, drift: after[last + 1] - before[last + 1] };
  for (let at = 0; at <= last; at += 3) {
    const area = ((after[at + 1] - before[at + 1]) * (runAt(at) + runAt(at - 3))) / 2;
    figures[area < 0 ? 'cut' : 'fill'] += Math.abs(area);
    const slope = at < last ? (Math.atan2(Math.abs(after[at + 4] - after[at + 1]), runAt(at)) * 180) / Math.PI : 0;
    figures.steepest = Math.max(figures.steepest, slope);
  }
  return figures;
}

const rows = new Map();
const earthwork = ({ cut, fill }) => `${Math.round(cut)} / ${Math.round(fill)}`;

test.each([1, 2, 3, 4, 5, 6, 7, 8, 9, 10])('on terrain %d the solver stops by itself at 15° or less', async (seed) => {
  const runtime = testRuntime();
  const graph = example('slope-solver', { seed });
  const path = await cookGraph(graph, 'path', { runtime });
  const { value, report } = await cookWithReport(graph, 'result', { runtime });
  const { info, warnings } = report.nodes.solve;
  const ground = measure(path, path);
  const solved = measure(path, value);
  const least = measure(path, await cookGraph(graph, 'least', { runtime }));
  const blurred = measure(path, await cookGraph(example('slope-blur', { seed }), 'result', { runtime }));

  expect(warnings).toEqual([]);
  expect(info.step).toBeLessThan(graph.nodes.solve.params.steps);
  expect(ground.steepest).toBeGreaterThan(25);
  expect(solved.steepest).toBeLessThanOrEqual(15);
  expect(blurred.steepest).toBeLessThan(20);
  expect(blurred.drift).toBe(0);
  expect(least.cut + least.fill).toBeLessThan(solved.cut + solved.fill);
  const cells = [
    seed,
    `${ground.steepest.toFixed(1)}°`,
    `${blurred.steepest.toFixed(1)}°`,
    earthwork(blurred),
    info.step,
    earthwork(solved),
    Number(solved.drift.toFixed(1)),
    earthwork(least),
  ];
  rows.set(String(seed), cells);
});

test('the page gives the figures just measured', async () => {
  const before = read('docs/slope-methods.md');
  const row = /^\| (\d+) .*$/gm;
  expect(before.match(row)).toHaveLength(10);
  const page = before.replace(row, (line, seed) => {
    const widths = line
      .split('|')
      .slice(1)
      .map((cell) => cell.length);
    const cells = rows.get(seed)?.map((cell, column) => ` ${cell} `.padEnd(widths[column]));
    return cells ? `|${cells.join('|')}|` : line;
  });
  await expect(page).toMatchFileSnapshot('../../../docs/slope-methods.md');
});

test('with both ends pinned it can stall, and then it warns', async () => {
  const graph = example('slope-solver', { seed: 8, pinFarEnd: true });
  // With the far end free, this terrain takes under 100 steps.
  graph.nodes.solve.params.steps = 300;
  const { value, report } = await cookWithReport(graph, 'result');
  const { steepest, drift } = measure(await cookGraph(graph, 'path'), value);
  expect([steepest > 15, drift]).toEqual([true, 0]);
  expect(report.nodes.solve.warnings).toEqual([expect.stringContaining('still false after 300 steps')]);
});
