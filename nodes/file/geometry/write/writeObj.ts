import type { AttributeType } from '../../../../graph-runtime/data/attribute.ts';
import { CLOSED_CURVE, countOf, FACE, type Geometry, pointsOf } from '../../../../graph-runtime/data/geometry.ts';
import type { GeometryWriter } from './formats.ts';
import { float32Text, inPieces } from './text.ts';

interface CornerValues {
  readonly values: Float32Array;
  /** The number that a face gives for a corner's value. OBJ counts from 1. */
  readonly numberAt: (corner: number) => number;
}

function cornerValues(geometry: Geometry, name: string, type: AttributeType): CornerValues | undefined {
  for (const domain of ['corner', 'point'] as const) {
    const attribute = geometry.attributes[domain].get(name);
    if (attribute?.type !== type) continue;
    const numberAt = (corner: number): number => (domain === 'corner' ? corner : geometry.corners[corner]) + 1;
    return { values: attribute.values as Float32Array, numberAt };
  }
  return undefined;
}

function* vectorLines(keyword: string, values: Float32Array, size: number): Iterable<string> {
  for (let start = 0; start < values.length; start += size) {
    yield `${keyword} ${Array.from(values.subarray(start, start + size), float32Text).join(' ')}`;
  }
}

function* objLines(geometry: Geometry): Iterable<string> {
  const uv = cornerValues(geometry, 'uv', 'vector2');
  const normal = cornerValues(geometry, 'N', 'vector3');
  yield '# Talus: metres, Y up';
  yield* vectorLines('v', geometry.positions, 3);
  if (uv) yield* vectorLines('vt', uv.values, 2);
  if (normal) yield* vectorLines('vn', normal.values, 3);
  for (let primitive = 0; primitive < countOf(geometry, 'primitive'); primitive++) {
    const shape = geometry.shapes[primitive];
    const numbers = Array.from(pointsOf(geometry, primitive), (point) => point + 1);
    if (numbers.length < (shape === FACE ? 3 : 2)) continue;
    if (shape !== FACE) {
      yield `l ${numbers.join(' ')}${shape === CLOSED_CURVE ? ` ${numbers[0]}` : ''}`;
      continue;
    }
    const corners = numbers.map((number, index) => {
      const corner = geometry.offsets[primitive] + index;
      if (normal) return `${number}/${uv?.numberAt(corner) ?? ''}/${normal.numberAt(corner)}`;
      return uv ? `${number}/${uv.numberAt(corner)}` : number;
    });
    yield `f ${corners.join(' ')}`;
  }
}

export const writeObj: GeometryWriter = (geometry, { file }, context) =>
  context.writeFile(file, inPieces(objLines(geometry)));
