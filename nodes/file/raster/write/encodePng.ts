/** Streams a PNG. It deflates in JavaScript, since the bytes from Node's zlib differ between builds and processors. */
import { crc32 } from 'node:zlib';
import { Zlib } from 'fflate';
import { quantise } from './quantise.ts';
import { bytesOf, mapStrips, type RasterEncoder, type Strips } from './rows.ts';

export interface PngShape {
  readonly columns: number;
  readonly rows: number;
  readonly channels: 1 | 3 | 4;
  readonly bits: 8 | 16;
}

const SIGNATURE = Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a);
const COLOUR_TYPES = { 1: 0, 3: 2, 4: 6 } as const;
const FILTER_UP = 2;
/** The compressor is fed this much at a time, so that the bytes do not depend on how the strips were cut. */
const BATCH_BYTES = 2 ** 20;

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

/** Each row less the one above it, with 16-bit samples turned big-endian. */
async function* filteredBatches(strips: Strips<Uint8Array | Uint16Array>, shape: PngShape): AsyncIterable<Uint8Array> {
  const rowBytes = (shape.columns * shape.channels * shape.bits) / 8;
  const batchBytes = Math.ceil(BATCH_BYTES / rowBytes) * (rowBytes + 1);
  const swap = shape.bits === 16 ? 1 : 0;
  const above = new Uint8Array(rowBytes);
  let batch = new Uint8Array(batchBytes);
  let filled = 0;
  for await (const strip of strips) {
    const bytes = bytesOf(strip);
    for (let start = 0; start < bytes.length; start += rowBytes) {
      if (filled === batchBytes) {
        yield batch;
        [batch, filled] = [new Uint8Array(batchBytes), 0];
      }
      batch[filled++] = FILTER_UP;
      for (let at = 0; at < rowBytes; at++) batch[filled + (at ^ swap)] = bytes[start + at] - above[at];
      above.set(bytes.subarray(start, start + rowBytes));
      filled += rowBytes;
    }
  }
  yield batch.subarray(0, filled);
}

/** `strips` hold interleaved channels, top row first. */
export async function* encodeImage(
  strips: Strips<Uint8Array | Uint16Array>,
  shape: PngShape,
): AsyncIterable<Uint8Array> {
  yield SIGNATURE;
  yield headerChunk(shape);
  const ready: Uint8Array[] = [];
  const compressor = new Zlib({ level: 3 }, (data) => ready.push(chunk('IDAT', data)));
  for await (const batch of filteredBatches(strips, shape)) {
    compressor.push(batch);
    yield* ready.splice(0);
  }
  compressor.push(new Uint8Array(0), true);
  yield* ready;
  yield chunk('IEND', new Uint8Array(0));
}

export const encodePng16: RasterEncoder = (strips, { lattice: { columns, rows }, range }) =>
  encodeImage(
    mapStrips(strips, (values) => quantise(values, range)),
    { columns, rows, channels: 1, bits: 16 },
  );
