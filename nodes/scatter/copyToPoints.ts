import { pickNames } from '../../algorithms/attribute/namePattern.ts';
import { expandInstances, placedCopies } from '../../algorithms/mesh/instances.ts';
import { isFrame } from '../../algorithms/mesh/matrix.ts';
import { placeCopies } from '../../algorithms/scatter/placeCopies.ts';
import { sortByVariant, variantNames } from '../../algorithms/scatter/variants.ts';
import { PLACING, withCopiesAsPoints } from '../../graph-runtime/data/copies.ts';
import {
  countOf,
  createGeometry,
  type Geometry,
  type Instances,
  withAttributes,
} from '../../graph-runtime/data/geometry.ts';
import { groupMembers, picksByNumber } from '../../graph-runtime/data/groups.ts';
import { mergeGeometry } from '../../graph-runtime/data/mergeGeometry.ts';
import { memberIndices, pickAttributes } from '../../graph-runtime/data/subset.ts';
import { checkLimit, limits } from '../../graph-runtime/limits.ts';
import { defineNode } from '../../graph-runtime/node/defineNode.ts';
import { param } from '../../graph-runtime/node/param.ts';
import { port } from '../../graph-runtime/node/port.ts';
import { groupParam } from '../common/elementParams.ts';

/** The copies as ordinary geometry, each with the attributes `carried` of the point that it stands on. */
function realise(copies: Instances, points: Geometry, chosen: Uint32Array, carried: readonly string[]): Geometry {
  const prototype = expandInstances(copies.prototype);
  const size = countOf(prototype, 'point');
  checkLimit(size * chosen.length, limits.points / 4, 'points', 'Switch `instances` on.');
  const owners = new Uint32Array(size * chosen.length).map((_, point) => chosen[Math.floor(point / size)]);
  const attributes = [...points.attributes.point].filter(([name]) => carried.includes(name));
  return withAttributes(placedCopies(prototype, copies), 'point', pickAttributes(attributes, owners));
}

export const copyToPoints = defineNode({
  type: 'copyToPoints',
  summary: 'Puts a copy of some geometry, or of one of several variants, on each point.',
  help: 'A copy is sized by the point attributes `pscale` and `scale`, and turned by `orient` or `rot`. Without those, its +Y follows `N` and its +Z follows `tangent` or `v`. With `up`, Houdini’s rule holds: +Z follows `N`, +Y follows `up`, and `rot` turns it further. A matrix `transform` takes the place of all these, and one of 4 x 4 also moves the copy on from its point. The string `asset` or the number `variant` picks the wire; otherwise chance does.',
  keywords: ['instance', 'instancer', 'clone', 'duplicate', 'place', 'trees', 'rocks', 'variants', 'prefab'],
  roles: { moves: true },
  inputs: {
    in: port.geometry({ many: true, help: 'What to copy, standing on the origin. Each wire is a variant.' }),
    points: port.geometry({ help: 'Where the copies go. Copies count as points.' }),
  },
  outputs: { out: port.geometry() },
  copies: 'seen',
  params: {
    names: param.text({
      default: '',
      help: 'A name for each wire, such as `pine birch`. Exported instances carry them, and `asset` picks by them.',
    }),
    group: { ...groupParam('The points that get a copy', 'point'), input: 'points', section: 'Points' },
    scale: param.float({ default: 1, above: 0, soft: [0.1, 10], help: 'Multiplies the size of every copy.' }),
    orient: param.toggle({ default: true, help: 'Turns each copy as its point says. Off, they all stay upright.' }),
    spin: param.angle({
      default: 0,
      min: 0,
      max: 180,
      help: 'The most by which chance then turns a copy either way about its own +Y.',
    }),
    seed: param.seed(),
    instances: param.toggle({
      default: true,
      section: 'Output',
      help: 'Keeps one mesh for all the copies of a variant. Off, they become ordinary geometry that can be edited.',
    }),
    attributes: param.attribute({
      default: '',
      several: true,
      input: 'points',
      section: 'Output',
      help: 'The point attributes that each copy takes from its point, such as `Cd` or `* ^N`.',
    }),
  },
  pointByPoint: ({ group, instances }) => (instances && !picksByNumber(group) ? 'points' : undefined),
  keepsPlaces: () => true,
  cook({ in: variants, points: given }, params, context) {
    const points = withCopiesAsPoints(given);
    const names = variantNames(params.names, variants.length);
    const members = memberIndices(groupMembers(points, 'point', params.group));
    if (members.length === 0) return { out: createGeometry() };
    const carried = pickNames(params.attributes, [...points.attributes.point.keys()], context.warn);
    const own = [...points.attributes.point].filter(
      ([name, attribute]) => carried.includes(name) && !PLACING.includes(name) && !isFrame(name, attribute),
    );
    const sets = sortByVariant(points, members, names, params.seed)
      .map((chosen, variant) => ({
        chosen,
        copies: {
          name: names[variant],
          prototype: variants[variant],
          attributes: pickAttributes(own, chosen),
          ...placeCopies(points, chosen, params, context.warn),
        },
      }))
      .filter(({ chosen }) => chosen.length > 0);
    if (params.instances) return { out: createGeometry({ instances: sets.map(({ copies }) => copies) }) };
    return { out: mergeGeometry(sets.map(({ copies, chosen }) => realise(copies, points, chosen, carried))) };
  },
});
