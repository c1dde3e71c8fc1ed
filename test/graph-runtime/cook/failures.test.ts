import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cookGraph, writeGraph } from '../../support/cook.ts';
import { scratchFolder } from '../../support/scratch.ts';
import { probes } from './probes.ts';

const save = (input, file, fail = 0) => ({ type: 'writeNumber', inputs: { in: input }, params: { file, fail } });
const statuses = ({ nodes }) => Object.fromEntries(Object.entries(nodes).map(([name, { status }]) => [name, status]));

test('a failure blocks what is downstream and stops nothing else', async () => {
  const folder = scratchFolder();
  const nodes = {
    a: { type: 'value' },
    bad: { type: 'add', inputs: { in: 'a' }, params: { x: 13 } },
    after: { type: 'add', inputs: { in: 'bad' } },
    lost: save('after', 'lost.txt'),
    kept: save('a', 'kept.txt'),
    spare: { type: 'value', params: { x: 4 } },
  };
  const report = await writeGraph(nodes, { nodes: probes, folder });
  expect(statuses(report)).toEqual({
    a: 'cooked',
    bad: 'failed',
    after: 'blocked',
    lost: 'blocked',
    kept: 'cooked',
    spare: 'skipped',
  });
  expect([report.ok, report.nodes.bad.error, readdirSync(folder)]).toEqual([false, 'Unlucky.', ['kept.txt']]);
});

test('a failure in a block that a stage gathers names the node that failed', async () => {
  const nodes = {
    ground: { type: 'slant', params: { tilt: 1e38 } },
    probe: { type: 'heightAt', inputs: { ground: 'ground' } },
  };
  await expect(cookGraph(nodes, 'probe', { nodes: probes })).rejects.toThrow(
    'ground: The layer "height" came out as -Infinity at x = -32, z = -32.',
  );
});

test('a NaN stops at the node that made it', async () => {
  const nodes = {
    a: { type: 'value' },
    bad: { type: 'add', inputs: { in: 'a' }, params: { x: 99 } },
    b: { type: 'add', inputs: { in: 'bad' } },
  };
  await expect(cookGraph(nodes, 'b', { nodes: probes })).rejects.toThrow(
    'bad: The attribute "P" came out as NaN at point 0.',
  );
});

test('a stage that fails after writing leaves the old file and nothing else', async () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'a.txt'), 'old');
  const report = await writeGraph({ a: { type: 'value' }, save: save('a', 'a.txt', 1) }, { nodes: probes, folder });
  expect([report.nodes.save.status, readdirSync(folder), readFileSync(join(folder, 'a.txt'), 'utf8')]).toEqual([
    'failed',
    ['a.txt'],
    'old',
  ]);
});

test('two nodes may not write one file', async () => {
  const nodes = {
    a: { type: 'value' },
    b: { type: 'value', params: { x: 1 } },
    one: save('a', 'same.txt'),
    two: save('b', './same.txt'),
  };
  const report = await writeGraph(nodes, { nodes: probes, folder: scratchFolder() });
  expect(report.nodes.one.error ?? report.nodes.two.error).toMatch(/same.txt is also written by/);
});

test('a bypassed node passes its input on', async () => {
  const nodes = {
    a: { type: 'value', params: { x: 2 } },
    b: { type: 'add', bypass: true, inputs: { in: 'a' }, params: { x: 13 } },
  };
  expect((await cookGraph(nodes, 'b', { nodes: probes })).positions[0]).toBe(2);
});

test('names such as __proto__ are only names', async () => {
  const nodes = JSON.parse(
    '{"__proto__": {"type": "value"}, "constructor": {"type": "add", "inputs": {"in": "__proto__"}}}',
  );
  expect((await cookGraph({ nodes }, 'constructor', { nodes: probes })).positions[0]).toBe(1);
  await expect(cookGraph({ nodes }, 'toString', { nodes: probes })).rejects.toThrow('There is no node "toString"');
});
