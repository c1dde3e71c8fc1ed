import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { channelsOf } from '../../../graph-runtime/language/channels.ts';
import { checkExpression, evaluateExpression, namesUsedBy } from '../../../graph-runtime/language/expression.ts';

const names = new Map(
  Object.entries({
    limit: 15,
    step: 7,
    count: 7,
    on: true,
    size: [4, 6],
    title: 'a"b',
    'even/length': 10,
    'box/size': [1, 2, 3],
  }),
);
const evaluate = (source) =>
  evaluateExpression(source, { variable: (name) => names.get(name), isCounter: (name) => name === 'step' }, () => [
    ...names.keys(),
  ]);

describe('expressions on parameters', () => {
  test.each([
    ['limit / 2', 7.5],
    ['step / 2', 3],
    ['count / 2', 3.5],
    ['-7 / 2', -3],
    ['7 / 0', 0],
    ['-7 % 3', -1],
    ['mod(-7, 3)', 2],
    ['2 + 3 * 4 - 1 - 1', 12],
    ['on ? size * 2 : 0', [8, 12]],
    ['ch("even/length") + chi("even/length") / 4', 12],
    ['ch("box/size").zyx', [3, 2, 1]],
    ['title + sprintf("_%03d_%.1f", step, limit)', 'a"b_007_15.0'],
    ['fit(limit, 10, 20, 0, 1)', 0.5],
    ['fit(99, 10, 20, 5, 0)', 0],
    ['max(1, 2.5, 2)', 2.5],
    ['cross({1,0,0}, {0,1,0})', [0, 0, 1]],
    ['sort(array(3, 1, 2))', [1, 2, 3]],
    ['hsvtorgb(0.5, 1, 1)', [0, 1, 1]],
    ['0 && 1 / 0.0', 0],
  ])('%s', (source, expected) => expect(evaluate(source)).toEqual(expected));

  test.each([
    ['limt', /line 1, column 1: There is no parameter "limt". Did you mean "limit"/],
    ['1 +\n  * 2', /line 2, column 3: Expected a value/],
    ['limit / 0', /gives Infinity/],
    ['@P.x', /no attributes/],
    ['npoints(0)', /no inputs/],
    ['constructor', /no parameter "constructor"/],
    ['process.exit()', /Expected an operator/],
    ['limit = 3', /Only a variable/],
  ])('refuses %s', (source, message) => expect(() => evaluate(source)).toThrow(message));

  test('the same source follows the type of its names', () => {
    const twice = (value) => evaluateExpression('x * 2', { variable: () => value, isCounter: () => false });
    expect([3, [1, 2, 3]].map(twice)).toEqual([6, [2, 4, 6]]);
  });

  test('names are found and checked without evaluating', () => {
    expect(namesUsedBy('float(limit) * size.x + sin(PI) + ch("a/b") // note')).toEqual(['limit', 'size', 'a/b']);
    expect(checkExpression('size.x + ch("a/b")', ['size'])).toEqual([]);
    expect(checkExpression('1 + sise', ['size'])).toMatchObject([
      { column: 5, message: expect.stringContaining('"size"') },
    ]);
  });
});

test('channels are listed in order, even from code with a slip in it', () => {
  const code =
    '@Cd = chramp("tint", chf("a")); f@b = chramp("fade", chf("a", -0.5)) * chi("n", 3) * chv("up", {0,1,0}).y;';
  expect(channelsOf(code).map(({ name, kind }) => `${name} ${kind}`)).toEqual([
    'tint colourRamp',
    'a float',
    'fade ramp',
    'n int',
    'up vector',
  ]);
  expect(channelsOf(`${code} if (`)).toHaveLength(5);
  expect(
    channelsOf(code)
      .map((channel) => channel.default)
      .slice(1),
  ).toEqual([
    -0.5,
    [
      [0, 0],
      [1, 1],
    ],
    3,
    [0, 1, 0],
  ]);
});

// A second, tree-walking implementation: each tree carries its source and its value.
const int = (text, value) => ({ text, value: value | 0 });
const paren = (a, operator, b) => `(${a.text} ${operator} ${b.text})`;
const arithmetic = { '+': (a, b) => a + b, '-': (a, b) => a - b, '*': (a, b) => a * b };
const comparisons = {
  '<': (a, b) => a < b,
  '>=': (a, b) => a >= b,
  '==': (a, b) => a === b,
  '&&': (a, b) => a !== 0 && b !== 0,
  '||': (a, b) => a !== 0 || b !== 0,
};
const exact = {
  ...arithmetic,
  '/': (a, b) => (b ? a / b : 0n),
  '%': (a, b) => (b ? a % b : 0n),
  '&': (a, b) => a & b,
  '^': (a, b) => a ^ b,
};
const operatorOf = (table) => fc.constantFrom(...Object.keys(table));
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const options = { maxDepth: 4, depthIdentifier: 'tree' };

const trees = fc.letrec((tie) => {
  const node = (parts, build) =>
    fc.tuple(...parts.map((part) => (typeof part === 'string' ? tie(part) : part))).map((values) => build(...values));
  return {
    number: fc.oneof(tie('int'), tie('float')),
    int: fc.oneof(
      options,
      fc.oneof(fc.nat(9), fc.nat(0x7fffffff)).map((value) => int(String(value), value)),
      node(['int', operatorOf(exact), 'int'], (a, operator, b) =>
        int(paren(a, operator, b), Number(BigInt.asIntN(32, exact[operator](BigInt(a.value), BigInt(b.value))))),
      ),
      node(['number', operatorOf(comparisons), 'number'], (a, operator, b) =>
        int(paren(a, operator, b), comparisons[operator](a.value, b.value)),
      ),
      node(['int'], (a) => int(`(- ${a.text})`, -a.value)),
    ),
    float: fc.oneof(
      options,
      fc.nat(800).map((eighths) => ({ text: (eighths / 8).toFixed(3), value: eighths / 8 })),
      node(['number', operatorOf(arithmetic), 'float'], (a, operator, b) => ({
        text: paren(a, operator, b),
        value: arithmetic[operator](a.value, b.value),
      })),
      node(['int', 'float', 'number'], (c, a, b) => ({
        text: `(${c.text} ? ${a.text} : ${b.text})`,
        value: c.value ? a.value : b.value,
      })),
      node(['vector', 'vector'], (a, b) => ({ text: `dot(${a.text}, ${b.text})`, value: dot(a.value, b.value) })),
      node(['vector', fc.nat(2)], (a, axis) => ({ text: `${a.text}.${'xyz'[axis]}`, value: a.value[axis] })),
      node(['vector'], (a) => ({ text: `length(${a.text})`, value: Math.sqrt(dot(a.value, a.value)) })),
      node(['float', 'number'], (a, b) => ({ text: `min(${a.text}, ${b.text})`, value: Math.min(a.value, b.value) })),
    ),
    vector: fc.oneof(
      options,
      fc.tuple(fc.nat(9), fc.nat(9), fc.nat(9)).map((value) => ({ text: `{${value}}`, value })),
      node(['number', 'number', 'number'], (...parts) => ({
        text: `set(${parts.map(({ text }) => text)})`,
        value: parts.map(({ value }) => value),
      })),
      node(['vector', operatorOf(arithmetic), fc.oneof(tie('vector'), tie('number'))], (a, operator, b) => ({
        text: paren(a, operator, b),
        value: a.value.map((part, axis) => arithmetic[operator](part, b.value[axis] ?? b.value)),
      })),
      node(['vector', 'vector'], ({ text, value: a }, { text: other, value: b }) => ({
        text: `cross(${text}, ${other})`,
        value: [1, 2, 0].map((i) => a[i] * b[(i + 1) % 3] - a[(i + 1) % 3] * b[i]),
      })),
    ),
  };
});

test('compiled expressions equal a simple evaluator, bit for bit', () => {
  const unsigned = (value) => [value].flat().map((part) => part + 0);
  const property = fc.property(fc.oneof(trees.int, trees.float, trees.vector), ({ text, value }) => {
    expect(unsigned(evaluate(text))).toEqual(unsigned(value));
  });
  fc.assert(property, { seed: 1, numRuns: 600 });
});
