import * as maths from '../../maths/elementary.ts';
import { smoothstep } from '../../maths/interpolate.ts';
import { builtin, type Emit, formula, perComponent } from './builtin.ts';

/** Comparisons, since Math.min and Math.max are slower in a hot loop. NaN passes through. */
function clamp(value: number, low: number, high: number): number {
  if (value < low) return low;
  if (value > high) return high;
  return value;
}

function share(value: number, low: number, high: number): number {
  if (low === high) return value < low ? 0 : value > low ? 1 : 0.5;
  return (value - low) / (high - low);
}

const efit = (value: number, low: number, high: number, from: number, to: number): number =>
  from + (to - from) * share(value, low, high);
const fit = (value: number, low: number, high: number, from: number, to: number): number =>
  from + (to - from) * clamp(share(value, low, high), 0, 1);
const fit01 = (value: number, from: number, to: number): number => fit(value, 0, 1, from, to);
const fit11 = (value: number, from: number, to: number): number => fit(value, -1, 1, from, to);

// The dot product of two unit vectors can round to just over 1.
const asin = (value: number): number => maths.asin(clamp(value, -1, 1));
const acos = (value: number): number => maths.acos(clamp(value, -1, 1));
const atan = (y: number, x?: number): number => (x === undefined ? maths.atan(y) : maths.atan2(y, x));
const log10 = (value: number): number => maths.log(value) / Math.LN10;
const tanh = (value: number): number => 1 - 2 / (maths.exp(2 * value) + 1);
const round = (value: number): number => Math.sign(value) * Math.round(Math.abs(value));

/** The least or greatest of several values, of a vector's components, or of an array. */
function extreme(name: 'min' | 'max'): Emit {
  return (call) => {
    const { code, args, returns } = call;
    if (args.length > 1) return formula((...parts) => `Math.${name}(${parts})`)(call);
    const { type, parts } = args[0];
    if (!type.endsWith('[]')) return code.value(returns, `Math.${name}(${parts})`);
    const best = code.temporary(`${parts[0]}.get(0, 0)`, 'let');
    code.line(
      `for (let at = 1; at < ${parts[0]}.length; at++) ${best} = Math.${name}(${best}, ${parts[0]}.values[at]);`,
    );
    return code.value(returns, best);
  };
}

const extremes = (name: string): string[] => [
  `N ${name}(N a, N ...more)`,
  `float ${name}(V v)`,
  `int ${name}(int[] array)`,
  `float ${name}(float[] array)`,
];

// biome-ignore format: a table reads best with a row to a line
export const numberFunctions = [
  builtin('N abs(N x)', 'The value without its sign.', formula((x) => `Math.abs(${x})`)),
  builtin('N sign(N x)', '-1, 0 or 1.', formula((x) => `Math.sign(${x})`)),
  builtin('F floor(F x)', 'Rounds down.', formula((x) => `Math.floor(${x})`)),
  builtin('F ceil(F x)', 'Rounds up.', formula((x) => `Math.ceil(${x})`)),
  builtin('F round(F x)', 'Rounds to the nearest whole number, halves away from zero.', perComponent(round)),
  builtin('F rint(F x)', 'The same as round.', perComponent(round)),
  builtin('F trunc(F x)', 'Rounds towards zero.', formula((x) => `Math.trunc(${x})`)),
  builtin('F frac(F x)', 'x - floor(x), from 0 up to 1.', formula((x) => `${x} - Math.floor(${x})`)),
  builtin('N mod(N x, N period)', 'Wraps x into the period, negative values too.', formula((x, n) => `${x} - ${n} * Math.floor(${x} / ${n})`)),
  builtin(extremes('min'), 'The least of the values, components or items.', extreme('min')),
  builtin(extremes('max'), 'The greatest of the values, components or items.', extreme('max')),
  builtin('N clamp(N x, N low, N high)', 'Keeps x between low and high.', perComponent(clamp)),
  builtin('F lerp(F from, F to, F amount)', 'Blends from one value, at 0, to another, at 1.', formula((a, b, t) => `${a} + (${b} - ${a}) * ${t}`)),
  builtin('F invlerp(F x, F low, F high)', 'How far x lies from low, at 0, to high, at 1.', perComponent(share)),
  builtin('F fit(F x, F low, F high, F newLow, F newHigh)', 'Maps one range onto another, clamped.', perComponent(fit)),
  builtin('F efit(F x, F low, F high, F newLow, F newHigh)', 'Like fit, but not clamped.', perComponent(efit)),
  builtin('F fit01(F x, F newLow, F newHigh)', 'Maps 0 to 1 onto a range, clamped.', perComponent(fit01)),
  builtin('F fit11(F x, F newLow, F newHigh)', 'Maps -1 to 1 onto a range, clamped.', perComponent(fit11)),
  builtin('F smooth(F low, F high, F x)', '0 below low, 1 above high, and an S-curve between.', perComponent(smoothstep)),
  builtin('F sqrt(F x)', 'The square root.', formula((x) => `Math.sqrt(${x})`)),
  builtin('F pow(F base, F exponent)', 'The base raised to the exponent.', perComponent(maths.pow)),
  builtin('F exp(F x)', 'e raised to x.', perComponent(maths.exp)),
  builtin('F log(F x)', 'The natural logarithm.', perComponent(maths.log)),
  builtin('F log10(F x)', 'The logarithm to base 10.', perComponent(log10)),
  builtin('F sin(F radians)', 'The sine.', perComponent(maths.sin)),
  builtin('F cos(F radians)', 'The cosine.', perComponent(maths.cos)),
  builtin('F tan(F radians)', 'The tangent.', perComponent(maths.tan)),
  builtin('F asin(F x)', 'The angle with this sine, in radians. x is clamped to -1 to 1.', perComponent(asin)),
  builtin('F acos(F x)', 'The angle with this cosine, in radians. x is clamped to -1 to 1.', perComponent(acos)),
  builtin(['F atan(F x)', 'float atan(float y, float x)'], 'The angle with this tangent, in radians.', perComponent(atan)),
  builtin('F atan2(F y, F x)', 'The angle of the direction (x, y), from -PI to PI.', perComponent(maths.atan2)),
  builtin('F tanh(F x)', 'The hyperbolic tangent: a soft clamp to -1 to 1.', perComponent(tanh)),
  builtin('F degrees(F radians)', 'Converts radians to degrees.', perComponent(maths.degrees)),
  builtin('F radians(F degrees)', 'Converts degrees to radians.', perComponent(maths.radians)),
  builtin('int isnan(float x)', '1 if x is not a number.', formula((x) => `${x} !== ${x}`)),
  builtin('int isfinite(float x)', '1 if x is a number and not infinite.', formula((x) => `${x} - ${x} === 0`)),
];
