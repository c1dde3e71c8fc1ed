/** Channels are the parameters that a wrangle makes for itself by calling `chf`, `chi`, `chv`, `chramp` and their kin. */
import { isRecord, type Json } from '../data/json.ts';
import type { ChannelValue } from '../node/param.ts';
import { compile } from './compiler/compile.ts';
import { CLOCK } from './emit/names.ts';
import { defaultRamp } from './functions/channels.ts';
import { CodeError } from './syntax/diagnostics.ts';
import { codeTokens, stringValue, type Token } from './syntax/lexer.ts';
import { preprocess } from './syntax/preprocess.ts';

export interface Channel {
  readonly name: string;
  /** The kind of parameter that edits it. */
  readonly kind: 'float' | 'int' | 'vector' | 'text' | 'ramp' | 'colourRamp';
  readonly default: ChannelValue;
  /** The code gives that default. Otherwise the channel does not exist until it has a value. */
  readonly hasDefault: boolean;
}

/** A name such as `node/param` reads another parameter, unless the node's `channels` give it a value. */
export const isLink = (name: string, channels: Json | undefined): boolean =>
  name.includes('/') && !(isRecord(channels) && Object.hasOwn(channels, name));

const KINDS = new Map<string, Channel['kind']>([
  ['ch', 'float'],
  ['chf', 'float'],
  ['chi', 'int'],
  ['chv', 'vector'],
  ['chu', 'vector'],
  ['chp', 'vector'],
  ['chs', 'text'],
  ['chramp', 'ramp'],
]);

const BLANKS: Readonly<Record<Channel['kind'], ChannelValue>> = {
  float: 0,
  int: 0,
  vector: [0, 0, 0],
  text: '',
  ramp: defaultRamp(false),
  colourRamp: defaultRamp(true),
};

/** Every call, in order. It reads tokens, not the tree, so channels outlast a slip elsewhere in the code. */
export function channelCalls(tokens: readonly Token[]): (Pick<Channel, 'name' | 'kind'> & { call: string })[] {
  return tokens.flatMap((token, index) => {
    const kind = KINDS.get(token.text);
    if (!kind || tokens[index + 1]?.text !== '(' || tokens[index + 2]?.kind !== 'string') return [];
    let name = '';
    for (let at = index + 2; tokens[at]?.kind === 'string'; at++) name += stringValue(tokens[at]);
    return [{ name, kind, call: token.text }];
  });
}

/** A macro may give a channel its name. While one is at fault, the code is taken as it is written. */
function expandedTokens(source: string): readonly Token[] {
  const tokens = codeTokens(source);
  try {
    return preprocess(source, tokens);
  } catch (error) {
    if (!(error instanceof CodeError)) throw error;
    return tokens;
  }
}

/** Whether code must be told a solver's step: to read the clock, or so that each step's printing is its own. */
export function needsFrame(source: string): boolean {
  if (!/@(Sim)?(Time|Frame)|\$S?[FT]|printf/.test(source)) return false;
  return codeTokens(source).some(({ text }) => text === 'printf' || CLOCK.has(text.replace(/^[fi]@/, '@')));
}

/** The channels of a wrangle, in the order that the code first names them. */
export function channelsOf(source: string): Channel[] {
  const calls = channelCalls(expandedTokens(source));
  if (calls.length === 0) return [];
  const { colourRamps, channelDefaults } = compile(source, { language: 'wrangle', runOver: 'point' });
  const firsts = calls.filter(({ name }, index) => calls.findIndex((call) => call.name === name) === index);
  return firsts.map(({ name, kind: called, call }) => {
    const kind = colourRamps.has(name) ? 'colourRamp' : called;
    const blank = (call === 'chu' ? [0, 0] : call === 'chp' ? [0, 0, 0, 0] : BLANKS[kind]) as ChannelValue;
    return { name, kind, default: channelDefaults.get(name) ?? blank, hasDefault: channelDefaults.has(name) };
  });
}
