import { isExpression, isRecord, type Json, own } from '../../graph-runtime/data/json.ts';
import type { ParamSpec, ParamSpecs } from '../../graph-runtime/node/param.ts';
import { formatValue } from './numbers.ts';

/** `maxSlope` becomes "Max slope". */
export function labelOf(name: string, spec?: ParamSpec): string {
  const words =
    name
      .replace(/(\p{Ll})(\p{Lu})(?=\p{Ll}|$)/gu, (_, end, start) => `${end} ${start.toLowerCase()}`)
      .replace(/_/g, ' ')
      .trim() || name;
  return spec?.label ?? words.charAt(0).toUpperCase() + words.slice(1);
}

/** Its value is the text of an expression, which the node itself works out. */
export const isExpressionSource = (spec: ParamSpec): boolean => spec.kind === 'code' && spec.language === 'expression';

/** A file may hold anything, and the panel must still open so that it can be put right. */
export const asList = (value: Json | undefined): readonly Json[] => (Array.isArray(value) ? value : []);
export const asRecord = (value: Json | undefined): Readonly<Record<string, Json>> => (isRecord(value) ? value : {});
export const asNumber = (value: Json | undefined): number => (typeof value === 'number' ? value : 0);
export const asText = (value: Json | undefined): string => (typeof value === 'string' ? value : '');

export function withMoved<Item>(items: readonly Item[], from: number, to: number): Item[] {
  return items.toSpliced(from, 1).toSpliced(to, 0, items[from]);
}

/** A value in a few words. */
export function describeValue(value: Json): string {
  if (typeof value === 'number') return formatValue(value);
  if (typeof value === 'boolean') return value ? 'on' : 'off';
  if (typeof value === 'string') return value === '' ? 'empty' : value;
  if (isExpression(value)) return value.expr;
  if (!Array.isArray(value)) return value === null ? 'not set' : `${Object.keys(value).length} values`;
  const isVector = value.length > 0 && value.every((item) => typeof item === 'number');
  return isVector ? value.map(describeValue).join(', ') : `${value.length} items`;
}

/** An expression that gives this value; empty if the language cannot write it. */
export function expressionFor(value: Json): string {
  if (typeof value === 'number' || typeof value === 'boolean') return String(Number(value));
  if (typeof value === 'string') return JSON.stringify(value);
  const isVector = Array.isArray(value) && value.length > 1 && value.every((item) => typeof item === 'number');
  return isVector ? `{${value.join(', ')}}` : '';
}

/** The parameters that `showIf` lets through. One whose condition cannot be worked out is shown. */
export function shownSpecs(specs: ParamSpecs, valueOfParam: (name: string) => Json | undefined): [string, ParamSpec][] {
  return Object.entries(specs).filter(([, { showIf = {} }]) =>
    Object.entries(showIf).every(([name, allowed]) => {
      const value = valueOfParam(name);
      return value === undefined || allowed.includes(value);
    }),
  );
}

/** A saved value, or the default in its absence. */
export function savedOr(
  record: Readonly<Record<string, Json>> | undefined,
  name: string,
  spec: ParamSpec | undefined,
): Json {
  const saved = own(record, name);
  return saved === undefined ? (spec?.default ?? null) : saved;
}
