// A vector-maths snippet on a million points, through the wrangle node, against the same work written by hand.
import { createGeometry, type Geometry, withAttribute } from '../../graph-runtime/data/geometry.ts';
import { random } from '../../graph-runtime/maths/random.ts';
import { wrangle } from '../../nodes/script/wrangle.ts';
import { QUIET, type Row, time } from '../measure.ts';

const POINTS = 1_000_000;

const CODE = `
vector side = normalize(cross(@N, {0, 1, 0}));
vector up = cross(side, @N);
float lift = fit(length(@P), 0, 100, 1, 0) * chf("amount");
@P += side * dot(@P, @N) * 0.1 + up * lift;
f@lift = lift;`;

function byHand(positions: Float32Array, normals: Float32Array, amount: number) {
  const moved = new Float32Array(positions.length);
  const lifts = new Float32Array(positions.length / 3);
  for (let point = 0; point < lifts.length; point++) {
    const at = point * 3;
    const x = positions[at];
    const y = positions[at + 1];
    const z = positions[at + 2];
    const nx = normals[at];
    const ny = normals[at + 1];
    const nz = normals[at + 2];
    const scale = 1 / Math.sqrt(nz * nz + nx * nx);
    const sideX = -nz * scale;
    const sideZ = nx * scale;
    const lift = (1 - Math.min(Math.sqrt(x * x + y * y + z * z) / 100, 1)) * amount;
    const along = (x * nx + y * ny + z * nz) * 0.1;
    moved[at] = x + sideX * along - sideZ * ny * lift;
    moved[at + 1] = y + (sideZ * nx - sideX * nz) * lift;
    moved[at + 2] = z + sideZ * along + sideX * ny * lift;
    lifts[point] = lift;
  }
  return { moved, lifts };
}

export async function run(): Promise<Row[]> {
  const positions = new Float32Array(POINTS * 3).map((_, index) => 100 * random(1, index));
  const normals = positions.map((_, index) => random(2, index) - 0.5);
  const points = withAttribute(createGeometry({ positions }), 'point', 'N', { type: 'vector3', values: normals });
  const cook = async (amount: number): Promise<Geometry> => {
    const params = { code: CODE, channels: { amount }, runOver: 'points', group: '', reach: 0, image: null };
    const outputs = await wrangle.cook?.({ in: points } as never, params, QUIET);
    return outputs?.out as Geometry;
  };
  const { moved } = byHand(positions, normals, 2);
  const agrees = (await cook(2)).positions.every((value, index) => Math.abs(value - moved[index]) < 1e-3);
  if (!agrees) throw new Error('The wrangle and the hand-written loop disagree.');
  // In turns, so that both meet the same load and the same collections.
  let [ours, theirs] = [Infinity, Infinity];
  for (let pass = 0; pass < 30; pass++) {
    ours = Math.min(ours, (await time(() => cook(pass + 0.5))).cpuMs);
    theirs = Math.min(theirs, (await time(() => byHand(positions, normals, pass + 0.5))).cpuMs);
  }
  const work = 'wrangle, vector maths on 1M points';
  return [{ work, against: 'a hand-written loop', ours, theirs, goal: { share: 1.2 } }];
}
