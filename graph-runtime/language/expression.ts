/** Expressions on parameters: one expression of the wrangle language, over names that the caller looks up. */
import type { Json } from '../data/json.ts';
import { channelCalls } from './channels.ts';
import { compile } from './compiler/compile.ts';
import { CONSTANTS, typeOfJson } from './emit/names.ts';
import { bareHost } from './host/host.ts';
import { programFor, runProgram } from './run/runProgram.ts';
import type { Diagnostic } from './syntax/diagnostics.ts';
import { codeTokens } from './syntax/lexer.ts';
import { isItemType, type Type } from './syntax/types.ts';

/** What the names in an expression stand for. */
export interface Names {
  variable(name: string): Json | undefined;
  /** Whether it is a loop's own `step`, `index` or `count`, which are ints, and not a parameter of that name. */
  isCounter(name: string): boolean;
}

export interface Variables {
  readonly values: Readonly<Record<string, Json>>;
  readonly counters: readonly string[];
}

export const NO_VARIABLES: Variables = { values: {}, counters: [] };

/** The names that an expression looks up: bare ones, and the `node/param` of each `ch` call. */
export function namesUsedBy(source: string): string[] {
  const tokens = codeTokens(source);
  const bare = tokens.filter(({ kind, text }, index) => {
    const isValue = tokens[index + 1]?.text !== '(' && tokens[index - 1]?.text !== '.';
    return kind === 'name' && isValue && !isItemType(text) && !CONSTANTS.has(text);
  });
  return [...new Set([...bare.map(({ text }) => text), ...channelCalls(tokens).map(({ name }) => name)])];
}

/** The values of those of an expression's names that exist, to hand to a stage. */
export function variablesFor(source: string, names: Names): Variables {
  const entries = namesUsedBy(source).map((name) => [name, names.variable(name)] as const);
  const values = Object.fromEntries(entries.filter((entry): entry is [string, Json] => entry[1] !== undefined));
  return { values, counters: Object.keys(values).filter((name) => names.isCounter(name)) };
}

export function typesOfNames({ values, counters }: Variables): Map<string, Type> {
  const typeOf = (name: string): Type => (counters.includes(name) ? 'int' : typeOfJson(values[name]));
  return new Map(Object.keys(values).map((name) => [name, typeOf(name)]));
}

export function requireFinite(value: Json): Json {
  if ([value].flat(2).some((item) => typeof item === 'number' && !Number.isFinite(item))) {
    throw new Error(`The expression gives ${value}. Look for a division by zero, or a root or log of a negative.`);
  }
  return value;
}

/**
 * Vectors are arrays, and a comparison gives 1 or 0. An error gives the line and column, and for a misspelt name the
 * nearest of `knownNames`.
 */
export function evaluateExpression(source: string, given: Names, knownNames?: () => readonly string[]): Json {
  const variables = variablesFor(source, given);
  const names = typesOfNames(variables);
  if (knownNames && namesUsedBy(source).length > names.size) {
    // The code cannot compile, so these are only ever suggested.
    for (const name of knownNames()) if (!names.has(name)) names.set(name, 'void');
  }
  const program = programFor(source, { language: 'expression', inputs: [], names });
  let result: Json = null;
  const emit = (_: number, value: Json): void => {
    result = value;
  };
  runProgram(program, { ...bareHost, value: (name) => variables.values[name], emit }, 1);
  return requireFinite(result);
}

/**
 * Finds faults without evaluating. `names` are the bare names that exist; without it, any may. A `node/param` is
 * always taken to exist. `overElements` allows attributes, for an expression that a node evaluates on its input.
 */
export function checkExpression(source: string, names?: Iterable<string>, overElements = false): readonly Diagnostic[] {
  const assumed = namesUsedBy(source).filter((name) => names === undefined || name.includes('/'));
  const known = new Map([...(names ?? []), ...assumed].map((name) => [name, 'unknown' as const]));
  return compile(source, { language: 'expression', names: known, runOver: overElements ? 'point' : undefined })
    .diagnostics;
}
