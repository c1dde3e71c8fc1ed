/**
 * A zlib stream (RFC 1950 and 1951) of Huffman codes and runs. Filtered terrain is noise and flat patches, in which a
 * search for other matches finds little at many times the cost. Unlike Node's zlib, it gives the same bytes everywhere.
 */

import { loadKernel } from '../../algorithms/kernels/loadKernel.ts';
import { bytesOf } from '../../graph-runtime/data/bytes.ts';

interface DeflateKernel {
  tokenise(data: number, length: number, distance: number, tokens: number, counts: number): number;
  packBits(tokens: number, count: number, codes: number, packed: number): number;
  adler(checksum: number, data: number, length: number): number;
}

const deflateKernel = loadKernel<DeflateKernel>('deflate');

type Bits = readonly [value: number, count: number];

const TOKENS = 512;
const SYMBOLS = 286;
const END_OF_BLOCK = 256;
const LONGEST_CODE = 15;
const DISTANCES = 4;
/** Room for the fields before and after a block's tokens. */
const MOST_FIELDS = 320;

const joined = ([low, below]: Bits, [high, above]: Bits): Bits => [low | (high << below), below + above];

/** The symbol of a token, and the extra bits that complete a run's length. */
function symbolOf(token: number): { symbol: number; extra: Bits } {
  if (token < 256) return { symbol: token, extra: [0, 0] };
  const beyond = token - 256;
  if (beyond === 255) return { symbol: SYMBOLS - 1, extra: [0, 0] };
  const count = Math.max(0, 29 - Math.clz32(beyond));
  return { symbol: 257 + 4 * count + (beyond >> count), extra: [beyond & ((1 << count) - 1), count] };
}

const TOKEN_SYMBOLS = Array.from({ length: TOKENS }, (_, token) => symbolOf(token));

/** Huffman's method with two queues. Counts are evened out until no code is too long. */
function codeLengths(counts: readonly number[]): number[] {
  const used = [...counts.keys()].filter((symbol) => counts[symbol] > 0).sort((a, b) => counts[a] - counts[b]);
  const weights = used.map((symbol) => counts[symbol]);
  const parents: number[] = [];
  let [leaf, branch] = [0, used.length];
  const takeLightest = (): number =>
    leaf < used.length && (branch === weights.length || weights[leaf] <= weights[branch]) ? leaf++ : branch++;
  while (weights.length < 2 * used.length - 1) {
    const [first, second] = [takeLightest(), takeLightest()];
    parents[first] = parents[second] = weights.length;
    weights.push(weights[first] + weights[second]);
  }
  const depths = weights.map(() => 0);
  for (let node = weights.length - 2; node >= 0; node--) depths[node] = depths[parents[node]] + 1;
  if (depths.some((depth) => depth > LONGEST_CODE)) return codeLengths(counts.map((count) => Math.ceil(count / 4)));
  const lengths = counts.map(() => 0);
  for (const [node, symbol] of used.entries()) lengths[symbol] = depths[node];
  return lengths;
}

/** A code is sent from its highest bit, and everything else from its lowest. */
function reversed(code: number, length: number): number {
  let result = 0;
  for (let bit = 0; bit < length; bit++) result = (result << 1) | ((code >> bit) & 1);
  return result;
}

function canonicalCodes(lengths: readonly number[]): number[] {
  const codes = lengths.map(() => 0);
  for (let length = 1, code = 0; length <= LONGEST_CODE; length++, code <<= 1) {
    for (let symbol = 0; symbol < SYMBOLS; symbol++) {
      if (lengths[symbol] === length) codes[symbol] = reversed(code++, length);
    }
  }
  return codes;
}

/** Every code length is sent as four plain bits, and each of the four distances has a code of two. */
function blockHeader(lengths: readonly number[]): Bits[] {
  const sizes: Bits[] = [
    [0b100, 3],
    [SYMBOLS - 257, 5],
    [DISTANCES - 1, 5],
    [15, 4],
  ];
  const lengthCodes = Array.from({ length: 19 }, (_, place): Bits => [place < 3 ? 0 : 4, 3]);
  const sent = [...lengths, ...Array<number>(DISTANCES).fill(2)].map((length): Bits => [reversed(length, 4), 4]);
  return [...sizes, ...lengthCodes, ...sent];
}

export class RunDeflater {
  private readonly distance: number;
  private checksum = 1;
  private started = false;

  /** `distance`, from 1 to 4, is the size in bytes of what a run repeats. */
  constructor(distance: number) {
    this.distance = distance;
  }

  /** One block, and an empty stored one that brings the stream back to a whole byte. `data` is not empty. */
  deflate(data: Uint8Array, last: boolean): Uint8Array {
    const { exports, scratch } = deflateKernel();
    const most = Math.ceil((data.length + MOST_FIELDS) / 2);
    const [input, tokenRoom, tableRoom, packed] = scratch(Math.ceil(data.length / 4), most, TOKENS + MOST_FIELDS, most);
    const table = new Uint32Array(tableRoom.buffer, tableRoom.byteOffset, tableRoom.length).fill(0);
    const tokens = new Uint16Array(tokenRoom.buffer, tokenRoom.byteOffset, 2 * most);
    bytesOf(input).set(data);
    this.checksum = exports.adler(this.checksum, input.byteOffset, data.length);
    const count = exports.tokenise(input.byteOffset, data.length, this.distance, tokens.byteOffset, table.byteOffset);

    const counts = Array.from({ length: SYMBOLS }, (_, symbol): number => (symbol === END_OF_BLOCK ? 1 : 0));
    for (const [token, { symbol }] of TOKEN_SYMBOLS.entries()) counts[symbol] += table[token];
    const lengths = codeLengths(counts);
    const codes = canonicalCodes(lengths);
    const distance: Bits = [reversed(this.distance - 1, 2), 2];
    const ofTokens = TOKEN_SYMBOLS.map(({ symbol, extra }) => {
      const bits = joined([codes[symbol], lengths[symbol]], extra);
      return symbol < END_OF_BLOCK ? bits : joined(bits, distance);
    });

    // The fields around the data go through the same loop, as tokens that occur once.
    const header = blockHeader(lengths);
    const trailer = joined([codes[END_OF_BLOCK], lengths[END_OF_BLOCK]], [Number(last), 3]);
    table.set([...ofTokens, ...header, trailer].map(([value, bits]) => (value << 8) | bits));
    tokens.copyWithin(header.length, 0, count);
    tokens.set(header.map((_, field) => TOKENS + field));
    tokens[header.length + count] = TOKENS + header.length;
    const size = exports.packBits(tokens.byteOffset, header.length + count + 1, table.byteOffset, packed.byteOffset);
    return this.framed(bytesOf(packed).subarray(0, size), last);
  }

  private framed(block: Uint8Array, last: boolean): Uint8Array {
    const start = Uint8Array.from(this.started ? [] : [0x78, 0x01]);
    this.started = true;
    const end = Buffer.of(0, 0, 0xff, 0xff, 0, 0, 0, 0);
    end.writeInt32BE(this.checksum, 4);
    return Buffer.concat([start, block, end.subarray(0, last ? 8 : 4)]);
  }
}
