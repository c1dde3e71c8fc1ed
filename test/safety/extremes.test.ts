/** Every parameter of every node at the ends of its range: a result, which the runtime holds to be finite, or words. */
import { expect, test } from 'vitest';
import { registry } from '../../engine/registry.ts';
import { testRuntime } from '../support/cook.ts';
import { PROGRAMMING_FAULT } from '../support/faults.ts';
import { scratchFolder } from '../support/scratch.ts';
import { watchdog } from '../support/watchdog.ts';
import { extremeCases, refusalOf, THOROUGH } from './extremes.ts';

/** Within the limits, and simply a great deal of work. */
const LONG_BY_REQUEST = [
  /^(solver|forEach) .*"(steps|count)":100000\b/,
  /^(resample|roots|rootsInVolume) .*"(length|step)":0.0001/,
  /^roots .*"subRoots":500/,
  ...(THOROUGH ? [] : [/^bakeMaps .*"mapSide":8192/]),
];

/** A built-in network is made of nodes that are swept themselves, so a sample of its cases will do. */
const STRIDE_IN_NETWORKS = THOROUGH ? 1 : 16;

test('no extreme value gives a hang, a crash or a message that is not for the user', async () => {
  const begin = watchdog();
  const faults = [];
  let cooked = 0;
  // An `input` node means something only inside another.
  for (const type of registry.types.filter(({ type }) => type !== 'input')) {
    const cases = extremeCases(type).filter((_, index) => !type.graph || index % STRIDE_IN_NETWORKS === 0);
    const runtime = testRuntime({ nodes: [...new Set(cases.flatMap(({ nodes }) => nodes))], blockSize: 16 });
    for (const { label, graph } of cases) {
      const task = `${type.type} ${label}`;
      if (LONG_BY_REQUEST.some((pattern) => pattern.test(task))) continue;
      begin(task);
      const refusal = await refusalOf(runtime, type, graph, type.writesFiles ? scratchFolder() : undefined);
      if (refusal === '') cooked++;
      if (PROGRAMMING_FAULT.test(refusal)) faults.push(`${task}: ${refusal}`);
    }
    await runtime.close();
  }
  expect(faults).toEqual([]);
  expect(cooked).toBeGreaterThan(1200);
}, 600_000);
