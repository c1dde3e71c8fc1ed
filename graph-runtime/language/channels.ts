/** Channels are the parameters that a wrangle makes for itself by calling `chf`, `chi`, `chv`, `chs` or `chramp`. */
import type { Ramp } from '../maths/ramp.ts';
import type { ChannelValue } from '../node/param.ts';
import { compile } from './compiler/compile.ts';
import { defaultRamp } from './functions/channels.ts';
import { codeTokens, numberValue, stringValue, type Token } from './lexer.ts';

export interface Channel {
  readonly name: string;
  /** The kind of parameter that edits it. */
  readonly kind: 'float' | 'int' | 'vector' | 'text' | 'ramp' | 'colourRamp';
  readonly default: ChannelValue;
}

const KINDS = new Map<string, Channel['kind']>([
  ['ch', 'float'],
  ['chf', 'float'],
  ['chi', 'int'],
  ['chv', 'vector'],
  ['chs', 'text'],
  ['chramp', 'ramp'],
]);

/** `rest` is what follows the name, up to the closing bracket. */
function defaultOf(kind: Channel['kind'], rest: readonly Token[]): ChannelValue | Ramp {
  if (kind === 'ramp') return defaultRamp(false);
  if (kind === 'text') return rest[1]?.kind === 'string' ? stringValue(rest[1]) : '';
  const numbers = rest.flatMap((token, index) =>
    token.kind === 'number' ? [numberValue(token) * (rest[index - 1]?.text === '-' ? -1 : 1)] : [],
  );
  const [x = 0, y = x, z = x] = numbers;
  return kind === 'vector' ? [x, y, z] : x;
}

/** Every call, in order. It reads tokens, not the tree, so channels outlast a slip elsewhere in the code. */
export function channelCalls(tokens: readonly Token[]): (Channel & { readonly hasDefault: boolean })[] {
  return tokens.flatMap((token, index) => {
    const kind = KINDS.get(token.text);
    if (!kind || tokens[index + 1]?.text !== '(' || tokens[index + 2]?.kind !== 'string') return [];
    const following = tokens.slice(index + 3, index + 16);
    const rest = following.slice(
      0,
      Math.max(
        following.findIndex(({ text }) => text === ')'),
        0,
      ),
    );
    return [
      { name: stringValue(tokens[index + 2]), kind, default: defaultOf(kind, rest), hasDefault: rest.length > 0 },
    ];
  });
}

/** The channels of a wrangle, in the order that the code first names them. */
export function channelsOf(source: string): Channel[] {
  const calls = channelCalls(codeTokens(source));
  const hasRamps = calls.some(({ kind }) => kind === 'ramp');
  const colourRamps = hasRamps ? compile(source, { language: 'wrangle', runOver: 'point' }).colourRamps : undefined;
  return [...new Set(calls.map(({ name }) => name))].map((name) => {
    if (colourRamps?.has(name)) return { name, kind: 'colourRamp', default: defaultRamp(true) };
    const named = calls.filter((call) => call.name === name);
    const chosen = named.find(({ hasDefault }) => hasDefault) ?? named[0];
    return { name, kind: chosen.kind, default: chosen.default };
  });
}
