/**
 * Elementary functions that give the same bits on every machine and Node version, which `Math.pow`, `Math.sin` and
 * their kin do not. They use only the operations that IEEE 754 fixes (+ - * / and sqrt), and are good to about 1e-14,
 * far below float32's step. Each reduces its argument and sums a Taylor series.
 */

const HALF_PI = Math.PI / 2;
// Split constants: the high part has few bits, so its multiples are exact.
const HALF_PI_HIGH = 1.5707963267341256;
const HALF_PI_LOW = 6.077100506506192e-11;
const LN2_HIGH = 0.6931471803691238;
const LN2_LOW = 1.9082149292705877e-10;

const bits = new DataView(new ArrayBuffer(8));

export const radians = (angle: number): number => angle * (Math.PI / 180);
export const degrees = (angle: number): number => angle * (180 / Math.PI);

function sinSeries(x: number): number {
  const s = x * x;
  const tail = 1 / 362880 + s * (-1 / 39916800 + s * (1 / 6227020800 - s / 1307674368000));
  return x + x * s * (-1 / 6 + s * (1 / 120 + s * (-1 / 5040 + s * tail)));
}

function cosSeries(x: number): number {
  const s = x * x;
  const tail = -1 / 3628800 + s * (1 / 479001600 + s * (-1 / 87178291200 + s / 20922789888000));
  return 1 + s * (-1 / 2 + s * (1 / 24 + s * (-1 / 720 + s * (1 / 40320 + s * tail))));
}

/** sin(x + quarterTurns * pi / 2). */
function shiftedSin(x: number, quarterTurns: number): number {
  const turns = Math.round(x / HALF_PI);
  const rest = x - turns * HALF_PI_HIGH - turns * HALF_PI_LOW;
  // Far beyond 2^53 quarter turns the reduction means nothing; stay bounded there.
  const reduced = Math.abs(rest) > 1 ? 0 : rest;
  const quadrant = (turns + quarterTurns) & 3;
  const value = quadrant & 1 ? cosSeries(reduced) : sinSeries(reduced);
  return quadrant & 2 ? 0 - value : value;
}

export const sin = (x: number): number => shiftedSin(x, 0);
export const cos = (x: number): number => shiftedSin(x, 1);
export const tan = (x: number): number => sin(x) / cos(x);

const TAN_15 = 0.2679491924311227;
const SQRT_3 = 1.7320508075688772;

export function atan(x: number): number {
  const size = Math.abs(x);
  const ratio = size > 1 ? 1 / size : size;
  const shifted = ratio > TAN_15;
  const t = shifted ? (ratio * SQRT_3 - 1) / (SQRT_3 + ratio) : ratio;
  const s = t * t;
  const tail = 1 / 13 + s * (-1 / 15 + s * (1 / 17 + s * (-1 / 19 + s * (1 / 21 + s * (-1 / 23 + s / 25)))));
  const series = t + t * s * (-1 / 3 + s * (1 / 5 + s * (-1 / 7 + s * (1 / 9 + s * (-1 / 11 + s * tail)))));
  const folded = shifted ? Math.PI / 6 + series : series;
  const angle = size > 1 ? HALF_PI - folded : folded;
  return x < 0 ? -angle : angle;
}

export function atan2(y: number, x: number): number {
  if (x === 0) return Math.sign(y) * HALF_PI;
  const angle = atan(y / x);
  if (x > 0) return angle;
  return y < 0 ? angle - Math.PI : angle + Math.PI;
}

export const asin = (x: number): number => atan2(x, Math.sqrt((1 - x) * (1 + x)));
export const acos = (x: number): number => atan2(Math.sqrt((1 - x) * (1 + x)), x);

function powerOfTwo(exponent: number): number {
  bits.setUint32(0, (exponent + 1023) << 20);
  bits.setUint32(4, 0);
  return bits.getFloat64(0);
}

export function exp(x: number): number {
  if (x > 709.78) return Infinity;
  if (x < -745) return 0;
  const doublings = Math.round(x / Math.LN2);
  const r = x - doublings * LN2_HIGH - doublings * LN2_LOW;
  const far = 1 / 362880 + r * (1 / 3628800 + r * (1 / 39916800 + r * (1 / 479001600 + r / 6227020800)));
  const near = 1 / 24 + r * (1 / 120 + r * (1 / 720 + r * (1 / 5040 + r * (1 / 40320 + r * far))));
  const series = 1 + r * (1 + r * (1 / 2 + r * (1 / 6 + r * near)));
  // In two halves, since 2^doublings alone may lie outside the normal range.
  const half = doublings >> 1;
  return series * powerOfTwo(half) * powerOfTwo(doublings - half);
}

export function log(x: number): number {
  if (!(x > 0)) return x === 0 ? -Infinity : Number.NaN;
  if (x === Infinity) return x;
  if (x < 1e-300) return log(x * powerOfTwo(200)) - 200 * Math.LN2;
  bits.setFloat64(0, x);
  const high = bits.getUint32(0);
  bits.setUint32(0, (high & 0xfffff) | 0x3ff00000);
  const halved = bits.getFloat64(0) > Math.SQRT2;
  const mantissa = halved ? bits.getFloat64(0) / 2 : bits.getFloat64(0);
  const exponent = (high >>> 20) - (halved ? 1022 : 1023);
  const t = (mantissa - 1) / (mantissa + 1);
  const s = t * t;
  const tail = 1 / 11 + s * (1 / 13 + s * (1 / 15 + s * (1 / 17 + s / 19)));
  const series = 2 * (t + t * s * (1 / 3 + s * (1 / 5 + s * (1 / 7 + s * (1 / 9 + s * tail)))));
  return exponent * LN2_HIGH + (series + exponent * LN2_LOW);
}

export function pow(base: number, exponent: number): number {
  if (exponent === 0.5) return Math.sqrt(base);
  if (!Number.isInteger(exponent)) return exp(exponent * log(base));
  // Squaring keeps whole powers exact wherever they can be.
  let result = 1;
  for (let left = Math.abs(exponent), square = base; left > 0; left = Math.floor(left / 2), square *= square) {
    if (left % 2 === 1) result *= square;
  }
  return exponent < 0 ? 1 / result : result;
}

export const hypot = (x: number, y: number, z = 0): number => Math.sqrt(x * x + y * y + z * z);
