import { checkName } from '../../algorithms/attribute/elements.ts';
import { selectBorder, selectInside } from '../../algorithms/mesh/selecting.ts';
import { COPIES_SKIPPED, withCopiesAsPoints, withPointsAsCopies } from '../../graph-runtime/data/copies.ts';
import { edgeMembers, edgesAsPoints, findEdgeGroup, withEdgeGroup } from '../../graph-runtime/data/edgeGroups.ts';
import { countOf, type Geometry, withGroup } from '../../graph-runtime/data/geometry.ts';
import { groupMembers } from '../../graph-runtime/data/groups.ts';
import type { StageContext } from '../../graph-runtime/data/work.ts';
import { selectByExpression } from '../../graph-runtime/language/evaluate.ts';
import {
  checkExpression,
  NO_VARIABLES,
  type Variables,
  variablesFor,
} from '../../graph-runtime/language/expression.ts';
import { throwFirst } from '../../graph-runtime/language/syntax/diagnostics.ts';
import { defineNode } from '../../graph-runtime/node/defineNode.ts';
import { type ParamValues, param } from '../../graph-runtime/node/param.ts';
import { port } from '../../graph-runtime/node/port.ts';
import { stage } from '../../graph-runtime/node/stage.ts';

const inBounds = { showIf: { by: ['bounds'] } };

const params = {
  name: param.text({ default: 'selection', help: 'The group to write.' }),
  domain: param.choice({ default: 'point', options: ['point', 'primitive', 'edge'], help: 'What the group holds.' }),
  by: param.choice({
    default: 'pattern',
    options: ['pattern', 'bounds', 'expression', 'border', 'angle'],
    help: 'How to choose. `border` takes the ends of curves and the open edges of surfaces, and `angle` sharp edges.',
  }),
  pattern: param.group({
    default: '',
    picks: { from: 'domain' },
    showIf: { by: ['pattern'] },
    help: 'Such as `0-100:2 ^10-20`, `!ends` or `@slope>15`. Empty means all.',
  }),
  angle: param.angle({
    default: 30,
    min: 0,
    max: 180,
    showIf: { by: ['angle'] },
    help: 'Edges at which the surface turns by more than this.',
  }),
  shape: param.choice({
    default: 'box',
    options: ['box', 'sphere'],
    ...inBounds,
    help: 'An edge or a primitive counts by its centre.',
  }),
  centre: param.vector3({ default: [0, 0, 0], unit: 'metres', ...inBounds, help: 'The middle of the bounds.' }),
  size: param.vector3({ default: [10, 10, 10], min: 0, unit: 'metres', ...inBounds, help: 'Their full extent.' }),
  expression: param.code({
    default: '@P.y > 0',
    language: 'expression',
    showIf: { by: ['expression'] },
    help: 'Chooses the elements for which it is true. It may use the graph’s parameters.',
  }),
  invert: param.toggle({ default: false, section: 'Output', help: 'Chooses all the others instead.' }),
  combine: param.choice({
    default: 'replace',
    options: ['replace', 'add', 'subtract', 'intersect'],
    section: 'Output',
    help: 'How the choice meets a group that already has this name.',
  }),
};

type Settings = ParamValues<typeof params> & { readonly variables: Variables };

const COMBINE = {
  replace: (_before: number, chosen: number) => chosen,
  add: (before: number, chosen: number) => before | chosen,
  subtract: (before: number, chosen: number) => before & (1 - chosen),
  intersect: (before: number, chosen: number) => before & chosen,
};

function chooseEdges(geometry: Geometry, settings: Settings, context: StageContext): Uint8Array {
  const { by, pattern, angle, expression } = settings;
  if (by === 'pattern') return edgeMembers(geometry, pattern);
  if (by === 'border' || by === 'angle') return edgeMembers(geometry, by === 'border' ? '@faces=1' : `@angle>${angle}`);
  return choose(edgesAsPoints(geometry, expression), { ...settings, domain: 'point' }, context);
}

function choose(geometry: Geometry, settings: Settings, context: StageContext): Uint8Array {
  const { by, domain } = settings;
  if (domain === 'edge') return chooseEdges(geometry, settings, context);
  if (by === 'angle') throw new Error('Only edges have an angle. Set `domain` to `edge`.');
  if (countOf(geometry, domain) === 0) return new Uint8Array(0);
  if (by === 'pattern') return groupMembers(geometry, domain, settings.pattern);
  if (by === 'bounds') return selectInside(geometry, domain, settings);
  if (by === 'border') return selectBorder(geometry, domain);
  return selectByExpression(geometry, domain, settings.expression, context, settings.variables);
}

const writeGroup = stage('group.write', ({ given }: { given: Geometry }, settings: Settings, context) => {
  const { name, domain, invert, combine } = settings;
  const geometry = domain === 'point' ? withCopiesAsPoints(given) : given;
  if (geometry.instances.length > 0) context.warn(COPIES_SKIPPED);
  const before = domain === 'edge' ? findEdgeGroup(geometry, name) : geometry.groups[domain].get(name);
  const members = choose(geometry, settings, context).map((chosen, element) =>
    COMBINE[combine](before?.[element] ?? 0, invert ? 1 - chosen : chosen),
  );
  context.inform(
    'members',
    members.reduce((count, member) => count + member, 0),
  );
  if (domain === 'edge') return { out: withEdgeGroup(geometry, name, members) };
  return { out: withPointsAsCopies(given, geometry, withGroup(geometry, domain, name, members)) };
});

export const group = defineNode({
  type: 'group',
  summary: 'Names a selection of points, edges or primitives, for the group field of later nodes.',
  keywords: ['select', 'selection', 'ends', 'border', 'bounds', 'edges', 'crease', 'sharp'],
  inputs: { in: port.geometry() },
  outputs: { out: port.geometry() },
  copies: 'seen',
  params,
  handles: [{ kind: 'position', position: 'centre' }],
  stages: [writeGroup],
  check({ name, by, expression }) {
    checkName(name, 'group');
    if (by === 'expression' && expression !== undefined) throwFirst(checkExpression(expression, undefined, true));
  },
  plan({ in: geometry }, values, plan) {
    const variables = values.by === 'expression' ? variablesFor(values.expression, plan) : NO_VARIABLES;
    return { out: plan.once(writeGroup, { given: geometry }, { ...values, variables }).get('out') };
  },
});
