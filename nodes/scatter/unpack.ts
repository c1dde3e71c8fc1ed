import { unpackCopies } from '../../algorithms/mesh/instances.ts';
import { selectPointsAndCopies } from '../../graph-runtime/data/copies.ts';
import { defineNode } from '../../graph-runtime/node/defineNode.ts';
import { port } from '../../graph-runtime/node/port.ts';
import { groupParam } from '../common/elementParams.ts';

export const unpack = defineNode({
  type: 'unpack',
  summary: 'Turns instances into ordinary geometry, which any node can edit.',
  help: 'The points of each copy get its attributes and groups, and its `Cd` tints the colours that they have. Faces with no `name` get the prototype’s.',
  keywords: ['realize instances', 'realise', 'expand', 'flatten', 'make real', 'packed', 'copies', 'bake'],
  inputs: { in: port.geometry() },
  outputs: { out: port.geometry() },
  params: { group: groupParam('The copies to unpack', 'point') },
  copies: 'seen',
  ownLevels: true,
  cook({ in: geometry }, { group }) {
    const chosen = geometry.instances.length > 0 ? selectPointsAndCopies(geometry, group)?.copies : undefined;
    return { out: unpackCopies(geometry, chosen, 'Unpack fewer of them, with `group`.') };
  },
});
