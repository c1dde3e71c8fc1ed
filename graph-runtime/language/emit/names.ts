/** Values that come from outside the code: constants, a wrangle's channels and an expression's names. */
import type { Json } from '../../data/json.ts';
import { suggest } from '../../errors.ts';
import { CodeError, type Span } from '../syntax/diagnostics.ts';
import { isScalar, isVector, sizeOf, type Type, typeOfSize, withArticle } from '../syntax/types.ts';
import { truncate } from './convert.ts';
import type { Value } from './emitter.ts';
import type { Unit } from './scope.ts';

const FRAMES_A_SECOND = 24;

// biome-ignore format: related constants share a line
const FLOATS = {
  PI: Math.PI, $PI: Math.PI, M_PI: Math.PI, M_TWO_PI: 2 * Math.PI, M_PI_2: Math.PI / 2, PI_2: Math.PI / 2, M_PI_4: Math.PI / 4,
  M_1_PI: 1 / Math.PI, M_2_PI: 2 / Math.PI, $E: Math.E, M_E: Math.E, M_LN2: Math.LN2, M_LN10: Math.LN10, M_LOG2E: Math.LOG2E, M_LOG10E: Math.LOG10E,
  M_SQRT2: Math.SQRT2, M_SQRT1_2: Math.SQRT1_2, M_SQRT3: Math.sqrt(3), M_TOLERANCE: 0.0001, $FPS: FRAMES_A_SECOND,
};

const counted = (prefix: string, names: string): [string, number][] =>
  names.split(' ').map((name, index) => [prefix + name, index]);

const CURVE_MEASURES = ['REAL', 'UNIT', 'UNITLEN', 'LEN'];
const CONVERSIONS = CURVE_MEASURES.flatMap((from) =>
  CURVE_MEASURES.filter((to) => to !== from).map((to) => `${from}_TO_${to}`),
);

const INTS = [
  ...Object.entries({ true: 1, false: 0, XAXIS: 1, YAXIS: 2, ZAXIS: 4 }),
  ...counted('XFORM_', 'SRT STR RST RTS TSR TRS'),
  ...counted('XFORM_', 'XYZ XZY YXZ YZX ZXY ZYX'),
  ...counted('PRIMUV_', CONVERSIONS.join(' ')),
];

export const CONSTANTS: ReadonlyMap<string, readonly [Type, number]> = new Map<string, [Type, number]>([
  ...Object.entries(FLOATS).map(([name, value]): [string, [Type, number]] => [name, ['float', value]]),
  ...INTS.map(([name, value]): [string, [Type, number]] => [name, ['int', value]]),
]);

/** The channel that holds a solver's step, for code that reads the clock. */
export const FRAME_CHANNEL = '$F';

const seconds = (frame: number): number => (frame - 1) / FRAMES_A_SECOND;

/** A frame is a step of the solver around the node, and 1 outside any. */
export const CLOCK: ReadonlyMap<string, (frame: number) => number> = new Map([
  ...['@Frame', '@SimFrame', '$F', '$FF', '$SF'].map((name) => [name, (frame: number) => frame] as const),
  ...['@Time', '@SimTime', '$T', '$ST'].map((name) => [name, seconds] as const),
  ['@TimeInc', () => 1 / FRAMES_A_SECOND],
]);

export function clockValue({ code, setting }: Unit, name: string): Value | undefined {
  const read = setting.language === 'wrangle' ? CLOCK.get(name) : undefined;
  const type = name === '$F' || name === '$SF' ? 'int' : 'float';
  return read && { type, parts: [code.slot((host) => read(Number(host.value(FRAME_CHANNEL) ?? 1)))] };
}

/** Numbers are floats, so that `limit / 2` does not truncate. */
export function typeOfJson(value: Json): Type {
  if (typeof value === 'string') return 'string';
  if (typeof value === 'boolean') return 'int';
  if (typeof value === 'number') return 'float';
  const numbers = Array.isArray(value) && value.every((item) => typeof item === 'number');
  return (numbers && value.length > 1 && typeOfSize(value.length)) || 'void';
}

function componentOf(name: string, value: Json, type: Type, component: number): Json {
  const found = typeOfJson(value);
  if (isScalar(found) && type === 'string') return String(value);
  if (isScalar(found)) return type === 'int' ? truncate(Number(value)) : Number(value);
  if (found === type || (isVector(found) && isVector(type)) || (found === 'vector4' && type === 'matrix2')) {
    return Array.isArray(value) ? (value[component] ?? 0) : value;
  }
  throw new Error(`"${name}" is ${JSON.stringify(value)}, but the code reads it as ${withArticle(type)}.`);
}

export function outsideValue({ code, channelDefaults }: Unit, name: string, type: Type): Value {
  const fallback = (): Json => channelDefaults.get(name) ?? (type === 'string' ? '' : 0);
  const parts = Array.from({ length: sizeOf(type) }, (_, component) =>
    code.slot((host) => componentOf(name, host.value(name) ?? fallback(), type, component)),
  );
  return { type, parts };
}

/** A name in an expression: a graph parameter, a loop's counter, or `node/param`. */
export function namedValue(unit: Unit, name: string, span: Span, nearby: readonly string[] = []): Value {
  const { names = new Map<string, Type>(), language } = unit.setting;
  const type = names.get(name);
  if (type === undefined && name.startsWith('$')) {
    const remedy =
      language === 'wrangle' ? 'Use an attribute, such as @P.x or @ptnum' : 'Use a parameter, or a solver’s step';
    throw new CodeError(span, `${name} is a variable of HScript, which Talus lacks. ${remedy}.`);
  }
  if (type === undefined) {
    const what = language === 'expression' ? 'parameter' : 'variable';
    throw new CodeError(span, `There is no ${what} "${name}".${suggest(name, [...nearby, ...names.keys()])}`);
  }
  if (type === 'void') throw new CodeError(span, `"${name}" is not a number, a vector or a string.`);
  if (type === 'unknown') unit.guesses++;
  return outsideValue(unit, name, type === 'unknown' ? 'float' : type);
}
