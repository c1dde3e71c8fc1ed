import {
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { cookedNodes, cookWithReport, testRuntime, writeGraph } from '../../support/cook.ts';
import { scratchFolder } from '../../support/scratch.ts';
import { probes } from './probes.ts';

const runtimeWith = (options) => testRuntime({ nodes: probes, ...options });
const chain = (first, second, file = 'sum.txt') => ({
  a: { type: 'value', params: { x: first, count: 2000 } },
  b: { type: 'add', inputs: { in: 'a' }, params: { x: second } },
  save: { type: 'writeNumber', inputs: { in: 'b' }, params: { file } },
});
const filesUnder = (folder) =>
  readdirSync(folder, { recursive: true })
    .map((name) => join(folder, name))
    .filter((path) => statSync(path).isFile());

describe('in memory', () => {
  test('an edit cooks only what is downstream, and undoing it cooks nothing', async () => {
    const runtime = runtimeWith();
    const ran = async (nodes) => cookedNodes((await cookWithReport(nodes, 'b', { runtime })).report);
    expect([await ran(chain(1, 2)), await ran(chain(1, 3)), await ran(chain(1, 2))]).toEqual([['a', 'b'], ['b'], []]);
  });

  test('moving or renaming a node, or spelling out a default, cooks nothing', async () => {
    const runtime = runtimeWith();
    await cookWithReport({ a: { type: 'value' }, b: { type: 'add', inputs: { in: 'a' } } }, 'b', { runtime });
    const nodes = { first: { type: 'value', params: { x: 0 } }, second: { type: 'add', inputs: { in: 'first' } } };
    const { report } = await cookWithReport({ nodes, layout: { nodes: { first: { position: [9, 9] } } } }, 'second', {
      runtime,
    });
    expect(Object.values(report.nodes).map(({ status }) => status)).toEqual(['cached', 'cached']);
  });

  test('an unchanged result stops the recook', async () => {
    const runtime = runtimeWith();
    const ran = async (x) => {
      const nodes = {
        a: { type: 'value', params: { x } },
        whole: { type: 'floor', inputs: { in: 'a' } },
        b: { type: 'add', inputs: { in: 'whole' } },
      };
      return cookedNodes((await cookWithReport(nodes, 'b', { runtime })).report);
    };
    expect([await ran(1.2), await ran(1.7), await ran(2.1)]).toEqual([
      ['a', 'whole', 'b'],
      ['a', 'whole'],
      ['a', 'whole', 'b'],
    ]);
  });

  test('two cooks at once share one job', async () => {
    const runtime = runtimeWith();
    await Promise.all([1, 2].map(() => cookWithReport(chain(1, 2), 'b', { runtime })));
    const both = (await runtime.cacheUse()).memoryBytes;
    const alone = runtimeWith();
    await cookWithReport(chain(1, 2), 'b', { runtime: alone });
    expect(both).toBe((await alone.cacheUse()).memoryBytes);
  });

  test('a file overwritten with the same size and time is read again, and other branches stay cached', async () => {
    const [runtime, folder] = [runtimeWith(), scratchFolder()];
    const nodes = {
      ...chain(1, 2),
      read: { type: 'readNumber', params: { file: 'number.txt' } },
      copy: { type: 'writeNumber', inputs: { in: 'read' }, params: { file: 'copy.txt' } },
    };
    const cookWith = (text) => {
      writeFileSync(join(folder, 'number.txt'), text);
      utimesSync(join(folder, 'number.txt'), 1000, 1000);
      return writeGraph(nodes, { runtime, folder });
    };
    await cookWith('11');
    expect(cookedNodes(await cookWith('22'))).toEqual(['read', 'copy']);
    expect(readFileSync(join(folder, 'copy.txt'), 'utf8')).toBe('22');
    expect(cookedNodes(await cookWith('22'))).toEqual([]);
  });
});

describe('on disk', () => {
  const session = () => {
    const [cache, folder] = [scratchFolder(), scratchFolder()];
    const run = async (nodes, options) => {
      const runtime = runtimeWith({ cache, ...options });
      const report = await writeGraph(nodes, { runtime, folder });
      await runtime.close();
      return report;
    };
    return { cache, run, output: join(folder, 'sum.txt') };
  };

  test('a second run cooks nothing, leaves its file untouched, and still warns', async () => {
    const { run, output } = session();
    expect((await run(chain(5, -2))).files).toEqual([{ path: 'sum.txt', status: 'written' }]);
    const stamp = statSync(output).mtimeMs;
    const second = await run(chain(5, -2));
    expect([cookedNodes(second), second.files[0].status, statSync(output).mtimeMs]).toEqual([[], 'unchanged', stamp]);
    expect(second.nodes.b.warnings).toEqual(['It goes down.']);
    expect(cookedNodes(await run(chain(5, 4)))).toEqual(['b', 'save']);
  });

  test('receipts outlive the data', async () => {
    const { run, cache } = session();
    await run(chain(1, 2));
    rmSync(join(cache, 'results'), { recursive: true });
    expect(cookedNodes(await run(chain(1, 2)))).toEqual([]);
  });

  test.each([
    ['deleted', (path) => rmSync(path)],
    ['overwritten', (path) => writeFileSync(path, '9')],
  ])('a %s output is written again', async (_, harm) => {
    const { run, output } = session();
    await run(chain(1, 2));
    harm(output);
    expect(cookedNodes(await run(chain(1, 2)))).toEqual(['save']);
    expect(readFileSync(output, 'utf8')).toBe('3');
  });

  test.each([
    ['truncated', (path) => truncateSync(path, statSync(path).size >> 1)],
    ['emptied', (path) => truncateSync(path, 0)],
    [
      'changed by one bit',
      (path) =>
        writeFileSync(
          path,
          readFileSync(path).map((byte, at, all) => (at === all.length >> 1 ? byte ^ 1 : byte)),
        ),
    ],
  ])('entries that are %s are cooked again, never served', async (_, harm) => {
    const { run, cache, output } = session();
    await run(chain(1, 2));
    filesUnder(cache).forEach(harm);
    rmSync(output);
    expect(cookedNodes(await run(chain(1, 2)))).toEqual(['a', 'b', 'save']);
    expect(readFileSync(output, 'utf8')).toBe('3');
    expect(cookedNodes(await run(chain(1, 2)))).toEqual([]);
  });

  test('another build never sees these results', async () => {
    const { run } = session();
    await run(chain(1, 2));
    expect(cookedNodes(await run(chain(1, 2), { build: 'other' }))).toEqual(['a', 'b', 'save']);
  });

  test('the folder stays within its budget, keeps the newest, and spares files that are not its own', async () => {
    const { run, cache } = session();
    writeFileSync(join(cache, 'notes.txt'), 'mine');
    for (let x = 0; x < 40; x++) await run(chain(x, 2), { cacheSize: 0.5 });
    expect(filesUnder(cache).reduce((sum, path) => sum + statSync(path).size, 0)).toBeLessThanOrEqual(2 ** 19);
    expect(cookedNodes(await run(chain(39, 3), { cacheSize: 0.5 }))).toEqual(['b', 'save']);
    expect(existsSync(join(cache, 'notes.txt'))).toBe(true);
  });
});
