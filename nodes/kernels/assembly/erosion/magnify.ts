import { add, floats, mul, sub } from '../lib/simd';

/** The Catmull-Rom spline from `b` to `c`, written on differences so that level ground stays exactly level. */
function spline(a: v128, b: v128, c: v128, d: v128, weightA: v128, weightC: v128, weightD: v128): v128 {
  return add(b, add(add(mul(sub(a, b), weightA), mul(sub(c, b), weightC)), mul(sub(d, b), weightD)));
}

function splineAt(address: usize, weightA: v128, weightC: v128, weightD: v128): v128 {
  return spline(
    v128.load(address),
    v128.load(address, 16),
    v128.load(address, 32),
    v128.load(address, 48),
    weightA,
    weightC,
    weightD,
  );
}

function weights(t: f32, cubic: v128, square: v128, linear: v128): v128 {
  const all = f32x4.splat(t);
  return mul(add(mul(add(mul(cubic, all), square), all), linear), all);
}

/**
 * Doubles the resolution of four interleaved layers, bicubically, into four arrays `plane` bytes apart, and of
 * `flows`, bilinearly. Fine sample (i, j) reads coarse place ((firstX + i) / 2, (firstZ + j) / 2), moved by its shifts.
 */
export function magnify(
  coarse: usize,
  flows: usize,
  coarseColumns: i32,
  shiftsX: usize,
  shiftsZ: usize,
  fine: usize,
  plane: usize,
  fineFlows: usize,
  firstX: i32,
  firstZ: i32,
  columns: i32,
  rows: i32,
): void {
  const half = floats(0.5);
  const cubic = mul(f32x4(-1, 0, -3, 1), half);
  const square = mul(f32x4(2, 0, 4, -1), half);
  const linear = mul(f32x4(-1, 0, 1, 0), half);
  const row = <usize>coarseColumns * 16;
  let at: usize = 0;
  for (let z = firstZ; z < firstZ + rows; z++) {
    for (let x = firstX; x < firstX + columns; x++, at += 4) {
      const placeX = <f32>(x & 1) * 0.5 + load<f32>(shiftsX + at);
      const placeZ = <f32>(z & 1) * 0.5 + load<f32>(shiftsZ + at);
      const f = placeX - floor(placeX);
      const g = placeZ - floor(placeZ);
      const sample = <usize>(((z >> 1) + <i32>floor(placeZ)) * coarseColumns + (x >> 1) + <i32>floor(placeX));
      const across = weights(f, cubic, square, linear);
      const down = weights(g, cubic, square, linear);
      const weightA = f32x4.splat(f32x4.extract_lane(across, 0));
      const weightC = f32x4.splat(f32x4.extract_lane(across, 2));
      const weightD = f32x4.splat(f32x4.extract_lane(across, 3));
      const start = coarse + sample * 16 - 16;
      const value = spline(
        splineAt(start - row, weightA, weightC, weightD),
        splineAt(start, weightA, weightC, weightD),
        splineAt(start + row, weightA, weightC, weightD),
        splineAt(start + 2 * row, weightA, weightC, weightD),
        f32x4.splat(f32x4.extract_lane(down, 0)),
        f32x4.splat(f32x4.extract_lane(down, 2)),
        f32x4.splat(f32x4.extract_lane(down, 3)),
      );
      v128.store32_lane(fine + at, value, 0);
      v128.store32_lane(fine + at + plane, value, 1);
      v128.store32_lane(fine + at + 2 * plane, value, 2);
      v128.store32_lane(fine + at + 3 * plane, value, 3);

      const north = flows + sample * 4;
      const south = north + row / 4;
      const upper = load<f32>(north) * (1 - f) + load<f32>(north, 4) * f;
      const lower = load<f32>(south) * (1 - f) + load<f32>(south, 4) * f;
      store<f32>(fineFlows + at, upper * (1 - g) + lower * g);
    }
  }
}
