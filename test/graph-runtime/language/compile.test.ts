import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { FACE, fromPrimitives } from '../../../graph-runtime/data/geometry.ts';
import { channelsOf } from '../../../graph-runtime/language/channels.ts';
import { compile } from '../../../graph-runtime/language/compiler/compile.ts';
import { selectByExpression } from '../../../graph-runtime/language/evaluate.ts';
import { BUILTINS } from '../../../graph-runtime/language/functions/index.ts';
import { overloadsOf } from '../../../graph-runtime/language/functions/signatures.ts';
import { wrangleGeometry } from '../../../graph-runtime/language/run/overGeometry.ts';
import { codeTokens } from '../../../graph-runtime/language/syntax/lexer.ts';

const triangle = fromPrimitives([0, 0, 0, 0, 1, 1, 1, 2, 0], [[0, 1, 2]], FACE);
const unchecked = { language: 'wrangle', runOver: 'point' };
const faultsOf = (source) => compile(source, unchecked).diagnostics.map(({ line, column }) => [line, column]);

/** Gives up on long loops, as a user would. */
function impatient() {
  let polls = 0;
  const checkCancelled = () => {
    if (++polls > 3) throw new Error('Cancelled.');
  };
  return { warn() {}, inform() {}, checkCancelled };
}

/** A fault in the user's code is a plain Error; a TypeError, a SyntaxError or the like is a fault in the compiler. */
async function outcomeOf(code) {
  try {
    await wrangleGeometry([triangle], { code, domain: 'point', channels: { a: 1, P: 1 } }, impatient());
    return 'ran';
  } catch (error) {
    if (error.constructor !== Error || /undefined/.test(error.message)) throw error;
    return error.message;
  }
}

const SEEDS = [
  'float a[] = {1, 2}; foreach (int i; float x; a) { @P[i] += x > 1 ? -x : x; if (!i) continue; }',
  'vector f(vector v; int n) { while (n-- > 0) v *= 2; return v.zyx; } v@w = f(@P, 2) + f(1, @ptnum + 1);',
  'matrix3 m = ident(); for (int i = 0; i < 3; i++) rotate(m, chf("a", 1), @N); @P *= m; s@t = "a" + itoa(2);',
  'int n[] = neighbours(0, @ptnum); do { addprim(0, "polyline", pop(n), addpoint(0, @P)); } while (len(n) && 1);',
  'struct Ray { vector from = {0, 1, 0}; float hits[]; float reach(float by) { push(hits, by); return sum(hits); } } Ray r = Ray(@P); Ray all = {1, {2}}; f@a = r->reach(2) + all.hits[0];',
  'dict d; d["a"] = @P; d["b"] = array(1, 2); d["c"] = d; int b[] = d["c"]["b"]; foreach (string k; keys(d)) s@t += k[::-1]; d@kept = d; i[]@all = b[1:];',
  'float @mass = 2; matrix m = maketransform(0, 0, @P, {0, 90, 0}); 4@xf = invert(m); 3@turn = lookat(@P, 1); v@uv = @P * m * @mass * $PI + @Time; printf("%g", m);',
  'int h = pcopen(0, "P", @P, 2, 3); while (pciterate(h)) { vector p; pcimport(h, "P", p); @N += p; } int f; vector uv; xyzdist(0, pcfilter(h, "P"), f, uv); setvertexattrib(0, "w", f, 0, primuv(0, "P", f, uv), "add");',
  '#define TWICE(x) ((x) * 2)\n #ifdef TWICE\n #define UP {0, TWICE(1), 0}\n #else\n #undef UP\n #endif\n @P += TWICE(UP);',
].map((source) =>
  // A macro's parameters must touch its name, and a directive ends with its line.
  source.split('\n').flatMap((line) => [...codeTokens(line).map(({ text }) => text), '\n']),
);

const spell = (words) => words.join(' ').replace(/(#define \w+) \(/g, '$1(');

test('damaged programs give a result or a clear error', async () => {
  const word = fc.constantFrom(
    ...SEEDS.flat(),
    ...BUILTINS.keys(),
    '',
    '"',
    '/*',
    '@',
    '1e999',
    'void',
    '%=',
    '[]',
    '💥',
  );
  const damage = fc.array(fc.tuple(fc.nat(), fc.nat(1), word), { maxLength: 2 });
  let ran = 0;
  const property = fc.asyncProperty(fc.constantFrom(...SEEDS), damage, async (seed, edits) => {
    const tokens = edits.reduce((words, [at, drop, added]) => words.toSpliced(at % words.length, drop, added), seed);
    const source = spell(tokens);
    channelsOf(source);
    if ((await outcomeOf(source)) === 'ran') ran++;
    const { text, diagnostics } = compile(source.replace(/\b(a|d|m|hits|Ray|mass|kept)\b/g, 'zzz$1'), unchecked);
    if (diagnostics.length === 0) expect(text).not.toMatch(/zzz/);
  });
  for (const seed of SEEDS) expect(await outcomeOf(spell(seed))).toBe('ran');
  await fc.assert(property, { seed: 3, numRuns: Number(process.env.TALUS_FUZZ_RUNS ?? 1000) });
  expect(ran).toBeGreaterThan(100);
});

test('any text gives diagnostics that lie within it', () => {
  const property = fc.property(fc.oneof(fc.string(), fc.string({ unit: 'binary' })), (source) =>
    compile(source, unchecked).diagnostics.every(({ from, to }) => from >= 0 && from <= to && to <= source.length),
  );
  fc.assert(property, { seed: 4, numRuns: 1000 });
});

test('huge programs are refused in words', async () => {
  const doubling = Array.from({ length: 40 }, (_, n) => `int f${n + 1}() { return f${n}() + f${n}(); }`).join('');
  expect(await outcomeOf(`int f0() { return 1; } ${doubling}`)).toMatch(/too long/);
  for (const unit of ['(', '{', '-', '1+', 'if (1)', 'a='])
    expect(await outcomeOf(unit.repeat(20_000))).toMatch(/nested too deeply/);
  const lines = (count, line) => Array.from({ length: count }, (_, n) => line(n)).join('\n');
  expect(await outcomeOf(`${lines(40, (n) => `#define M${n + 1} M${n} M${n}`)}\nM40`)).toMatch(/macros are expanded/);
  expect(await outcomeOf(`#define F(x) x x\n${'F('.repeat(5000)}${')'.repeat(5000)}`)).toMatch(/macros are expanded/);
  expect(await outcomeOf(`struct S0 { int a; } ${lines(40, (n) => `struct S${n + 1} { S${n} a, b; }`)}`)).toMatch(
    /too many fields/,
  );
});

test.each([
  ['dict d; for (int i = 0; i < 99; i++) { dict e = d; e["a"] = d; e["b"] = d; d = e; }', /in one dictionary/],
  ['dict d; for (int i = 0; i < 99; i++) d["a"] = d;', /dictionaries inside one another/],
  [
    'string s = "["; for (int i = 0; i < 9; i++) s += s; dict d = json_loads(s + replace(s, "[", "]"));',
    /inside one another/,
  ],
  ['string s = "aaaa"; for (int i = 0; i < 9; i++) s = replace(s, "a", s);', /characters in one string/],
  ['string s = "aaaa"; for (int i = 0; i < 9; i++) s = re_replace("a", s, s);', /characters in one string/],
  ['string s = "aaaa"; for (int i = 0; i < 99; i++) s = sprintf("%s%s", s, s);', /characters in one string/],
  ['int a[] = {1}; insert(a, 2000000000, 1);', /values in one array/],
  ['for (int i = 0; i < 11000; i++) setpointattrib(0, itoa(i), 0, 1);', /attributes and groups/],
  [
    '@a = re_match("(a+)+$", sprintf("%s%s!", "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa", "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"));',
    /^ran$/,
  ],
])('everything has its limit: %s', async (code, outcome) => {
  expect(await outcomeOf(code)).toMatch(outcome);
});

/** Arguments that mean something, by the name of their parameter. */
const SENSIBLE = {
  class: '"point"',
  basis: '"linear"',
  bases: '{"linear"}',
  group: '"*"',
  mode: '"set"',
  kind: '"poly"',
  from: '"rgb"',
  to: '"hsv"',
  json: '"{}"',
  image: '""',
  radii: '"pscale"',
  handle: 'pcopen(0, "P", 0, 9, 2)',
  step: '1',
};

test('every signature of every function compiles to code that runs', async () => {
  const blanks = { string: '"P"', any: '1.5', int: '0', dict: 'dict({})', vector: 'vector(1)' };
  const known =
    /^ran$|must be a height field|no image|only numbers and strings|attribute "(pscale|name|edge_\*)"|intrinsic|must be a ramp|"P" is 1/;
  const faults = [];
  for (const [name, declared] of BUILTINS) {
    for (const { returns, parameters, text } of overloadsOf(declared.signatures)) {
      const sensible = ({ name: own, type }) =>
        type.startsWith('string') || ['handle', 'step'].includes(own) ? SENSIBLE[own] : undefined;
      const variables = parameters.map((each, index) =>
        each.changed || each.type.endsWith('[]')
          ? `${each.type === 'any' ? 'vector' : each.type} a${index}${sensible(each) ? `= ${sensible(each)}` : ''};`
          : '',
      );
      const args = parameters.map((each, index) =>
        variables[index] ? `a${index}` : (sensible(each) ?? blanks[each.type] ?? `${each.type}(1)`),
      );
      const result = returns === 'void' || returns === 'any' ? '' : `${returns} result =`;
      const outcome = await outcomeOf(`${variables.join('')} ${result} ${name}(${args});`);
      const refusesBlanks =
        /^(error|pcimportbyidx.|(set|add)(point)?attrib|vertex|detail|.*attrib(size)?)$/.test(name) &&
        !/does not take/.test(outcome);
      if (!known.test(outcome) && !refusesBlanks) faults.push(`${text}: ${outcome}`);
    }
  }
  expect(faults).toEqual([]);
});

test('none of the user’s words reach the generated code', () => {
  const { text, diagnostics } = compile(
    'float evil(string wicked) { return len(wicked); } f@nasty = evil("vile") + chf("foul");',
    unchecked,
  );
  expect(diagnostics).toEqual([]);
  expect(text).not.toMatch(/evil|wicked|nasty|vile|foul/);
});

test('every faulty statement is reported, but not what hangs on an unknown input', () => {
  expect(faultsOf('float a = b;\n@P.y = a;\n  @P.q = 1;')).toEqual([
    [1, 11],
    [3, 3],
  ]);
  expect(faultsOf('@P.y = @side.y + point(1, "side", 0).z; @side = {1, 2, 3};')).toEqual([]);
});

test('an expression selects elements, and cannot change them', () => {
  const select = (source) => [
    ...selectByExpression(triangle, 'point', source, impatient(), { values: { limit: 1 }, counters: [] }),
  ];
  expect(select('@P.y >= limit && @ptnum != 2')).toEqual([0, 1, 0]);
  expect(() => select('@P.y = 1')).toThrow(/Did you mean "=="/);
});

test('the manual’s examples compile', () => {
  const manual = readFileSync(new URL('../../../docs/wrangle.md', import.meta.url), 'utf8');
  const examples = [...manual.matchAll(/```c\n(.*?)```/gs)].map((match) => match[1]);
  expect(examples.length).toBeGreaterThan(3);
  expect(examples.flatMap((example) => compile(example, unchecked).diagnostics)).toEqual([]);
});
