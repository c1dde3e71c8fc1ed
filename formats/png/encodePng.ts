/**
 * Streams a PNG. fast-png needs the whole image in memory, and an export may be larger than that.
 */

import { crc32 } from 'node:zlib';
import { bytesOf } from '../../graph-runtime/data/bytes.ts';
import { pixelKernel } from '../raster/pixelKernel.ts';
import { quantise } from '../raster/quantise.ts';
import { mapStrips, type RasterEncoder, type Strips } from '../raster/rows.ts';
import { RunDeflater } from './deflateRuns.ts';

export interface PngShape {
  readonly columns: number;
  readonly rows: number;
  readonly channels: 1 | 3 | 4;
  readonly bits: 8 | 16;
}

const SIGNATURE = Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a);
const COLOUR_TYPES = { 1: 0, 3: 2, 4: 6 } as const;
/** The compressor is fed this much at a time, so that the bytes do not depend on how the strips were cut. */
const BATCH_BYTES = 2 ** 19;

function chunk(type: string, data: Uint8Array): Uint8Array {
  const bytes = Buffer.alloc(data.length + 12);
  bytes.writeUInt32BE(data.length);
  bytes.write(type, 4, 'latin1');
  bytes.set(data, 8);
  bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), data.length + 8);
  return bytes;
}

function headerChunk({ columns, rows, channels, bits }: PngShape): Uint8Array {
  const header = Buffer.alloc(13);
  header.writeUInt32BE(columns);
  header.writeUInt32BE(rows, 4);
  header.set([bits, COLOUR_TYPES[channels]], 8);
  return chunk('IHDR', header);
}

/** Each row less the one above it, with 16-bit samples turned big-endian. Valid until the kernel is next used. */
function filtered(batch: Uint8Array, rowBytes: number, { bits }: PngShape): Uint8Array {
  const { exports, scratch } = pixelKernel();
  const rows = batch.length / rowBytes - 1;
  const size = rows * (rowBytes + 1);
  const [source, target] = scratch(Math.ceil(batch.length / 4), Math.ceil(size / 4));
  bytesOf(source).set(batch);
  exports.filterRows(source.byteOffset, rowBytes, rows, bits === 16, target.byteOffset);
  return bytesOf(target).subarray(0, size);
}

/** `strips` hold interleaved channels, top row first. */
export async function* encodeImage(
  strips: Strips<Uint8Array | Uint16Array>,
  shape: PngShape,
): AsyncIterable<Uint8Array> {
  yield SIGNATURE;
  yield headerChunk(shape);
  const pixelBytes = (shape.channels * shape.bits) / 8;
  const rowBytes = shape.columns * pixelBytes;
  const deflater = new RunDeflater(pixelBytes > 4 ? 2 : pixelBytes);
  // It starts with the row above its own.
  const batch = new Uint8Array((Math.min(Math.ceil(BATCH_BYTES / rowBytes), shape.rows) + 1) * rowBytes);
  let filled = rowBytes;
  const flush = (last: boolean): Uint8Array =>
    chunk('IDAT', deflater.deflate(filtered(batch.subarray(0, filled), rowBytes, shape), last));
  for await (const strip of strips) {
    for (let rest = bytesOf(strip); rest.length > 0; ) {
      if (filled === batch.length) {
        yield flush(false);
        batch.copyWithin(0, filled - rowBytes);
        filled = rowBytes;
      }
      const taken = rest.subarray(0, batch.length - filled);
      batch.set(taken, filled);
      filled += taken.length;
      rest = rest.subarray(taken.length);
    }
  }
  yield flush(true);
  yield chunk('IEND', new Uint8Array(0));
}

export const encodePng16: RasterEncoder = (strips, { lattice: { columns, rows }, range }) =>
  encodeImage(
    mapStrips(strips, (values) => quantise(values, range)),
    { columns, rows, channels: 1, bits: 16 },
  );
