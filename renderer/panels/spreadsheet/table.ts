/** What the spreadsheet shows. Cells are read on demand, so a table costs nothing per row. */

import { type Attribute, componentNames, componentsOf, pickElements } from '../../../graph-runtime/data/attribute.ts';
import { copiesAsPoints, selectPointsAndCopies, totalCopies } from '../../../graph-runtime/data/copies.ts';
import { edgeGroupNames, findEdgeGroup } from '../../../graph-runtime/data/edgeGroups.ts';
import {
  attributeNames,
  boundsOf,
  countOf,
  createGeometry,
  type Geometry,
  type GroupDomain,
  pointsOf,
  requireAttribute,
} from '../../../graph-runtime/data/geometry.ts';
import { matchesWildcard, selectGroup } from '../../../graph-runtime/data/groups.ts';
import { formatExactly } from '../../values/format.ts';

export interface Column {
  readonly title: string;
  readonly kind: 'float' | 'int' | 'text' | 'member';
  /** Undefined while it has not arrived. */
  valueAt(element: number): number | string | undefined;
  /** What to sort by, when that is not the value. */
  rankAt?(element: number): number;
}

export interface Table {
  readonly count: number;
  readonly columns: readonly Column[];
  /** 1 for each element that a filter keeps. Undefined keeps all. */
  select(pattern: string): Uint8Array | undefined;
}

export const GEOMETRY_SHEETS = ['Points', 'Corners', 'Primitives', 'Copies', 'Whole', 'Groups'] as const;
export type GeometrySheet = (typeof GEOMETRY_SHEETS)[number];

const SHAPES = ['open curve', 'closed curve', 'face'];
const LISTED_POINTS = 8;

export const numberColumn = (title: string): Column => ({ title, kind: 'int', valueAt: (element) => element });

function attributeColumns(name: string, attribute: Attribute): Column[] {
  const { values } = attribute;
  if (attribute.type === 'string') {
    return [{ title: name, kind: 'text', valueAt: (element) => attribute.strings[values[element]] }];
  }
  const size = componentsOf(attribute.type);
  return Array.from({ length: size }, (_, component) => ({
    title: size === 1 ? name : `${name}.${componentNames(attribute.type)[component]}`,
    kind: attribute.type === 'int' ? 'int' : 'float',
    valueAt: (element) => values[element * size + component],
  }));
}

function dataColumns(geometry: Geometry, domain: GroupDomain | 'corner'): Column[] {
  const groups = domain === 'corner' ? [] : [...geometry.groups[domain]];
  return [
    ...attributeNames(geometry, domain).flatMap((name) =>
      attributeColumns(name, requireAttribute(geometry, domain, name)),
    ),
    ...groups.map(
      ([name, members]): Column => ({ title: `group:${name}`, kind: 'member', valueAt: (at) => members[at] }),
    ),
  ];
}

function pointTable(geometry: Geometry): Table {
  return {
    count: countOf(geometry, 'point'),
    columns: [numberColumn('Point'), ...dataColumns(geometry, 'point')],
    select: (pattern) => selectGroup(geometry, 'point', pattern),
  };
}

/** Copies are numbered on from the points, as in a group pattern. */
function copyTable(geometry: Geometry): Table {
  const first = countOf(geometry, 'point');
  return {
    count: totalCopies(geometry),
    columns: [
      { title: 'Copy', kind: 'int', valueAt: (copy) => first + copy },
      ...dataColumns(copiesAsPoints(geometry), 'point'),
    ],
    select: (pattern) => selectPointsAndCopies(geometry, pattern)?.copies,
  };
}

function primitiveTable(geometry: Geometry): Table {
  const { offsets, shapes } = geometry;
  const listPoints = (primitive: number) => {
    const points = pointsOf(geometry, primitive);
    const listed = points.subarray(0, LISTED_POINTS).join(' ');
    return points.length > LISTED_POINTS ? `${listed} …` : listed;
  };
  return {
    count: shapes.length,
    columns: [
      numberColumn('Primitive'),
      { title: 'Shape', kind: 'text', valueAt: (at) => SHAPES[shapes[at]], rankAt: (at) => -shapes[at] },
      { title: 'Corners', kind: 'int', valueAt: (at) => offsets[at + 1] - offsets[at] },
      { title: 'Points', kind: 'text', valueAt: listPoints, rankAt: (at) => geometry.corners[offsets[at]] ?? 0 },
      ...dataColumns(geometry, 'primitive'),
    ],
    select: (pattern) => selectGroup(geometry, 'primitive', pattern),
  };
}

function cornerTable(geometry: Geometry): Table {
  const { corners, offsets } = geometry;
  const owners = new Int32Array(corners.length);
  for (let primitive = 0; primitive + 1 < offsets.length; primitive++) {
    owners.fill(primitive, offsets[primitive], offsets[primitive + 1]);
  }
  // Patterns know only points and primitives, so the corners pose as points.
  const asPoints = () => {
    const point = new Map(geometry.attributes.corner)
      .set('point', { type: 'int', values: new Int32Array(corners) })
      .set('primnum', { type: 'int', values: owners });
    const positions = pickElements(requireAttribute(geometry, 'point', 'P'), corners).values as Float32Array;
    return createGeometry({ positions, attributes: { ...geometry.attributes, point } });
  };
  return {
    count: corners.length,
    columns: [
      numberColumn('Corner'),
      { title: 'Primitive', kind: 'int', valueAt: (corner) => owners[corner] },
      { title: 'Point', kind: 'int', valueAt: (corner) => corners[corner] },
      ...dataColumns(geometry, 'corner'),
    ],
    select: (pattern) => (pattern.trim() === '' ? undefined : selectGroup(asPoints(), 'point', pattern)),
  };
}

/** A short list, filtered by the name in its first column. */
function listTable(kinds: Readonly<Record<string, Column['kind']>>, rows: readonly (string | number)[][]): Table {
  return {
    count: rows.length,
    columns: Object.entries(kinds).map(([title, kind], index) => ({ title, kind, valueAt: (row) => rows[row][index] })),
    select: (pattern) =>
      Uint8Array.from(rows, ([name]) =>
        Number(matchesWildcard(`*${pattern.trim().toLowerCase()}*`, String(name).toLowerCase())),
      ),
  };
}

function wholeTable(geometry: Geometry): Table {
  const listed = (values: ArrayLike<number>) => Array.from(values, formatExactly).join(', ');
  const textOf = (attribute: Attribute) => {
    if (attribute.type === 'string') return attribute.strings[attribute.values[0]];
    return attribute.type === 'int' ? attribute.values.join() : listed(attribute.values);
  };
  const { min, max } = boundsOf(geometry.positions);
  const bounds = [
    ['Lowest corner', 'bounds', listed(min)],
    ['Highest corner', 'bounds', listed(max)],
  ];
  return listTable({ Name: 'text', Type: 'text', Value: 'text' }, [
    ...[...geometry.attributes.detail].map(([name, attribute]) => [name, attribute.type, textOf(attribute)]),
    ['Points', 'count', `${countOf(geometry, 'point')}`],
    ['Primitives', 'count', `${countOf(geometry, 'primitive')}`],
    ...geometry.instances.map(({ name, positions }) => [name, 'instances', `${positions.length / 3}`]),
    ...(geometry.positions.length > 0 ? bounds : []),
  ]);
}

export function groupsOf(geometry: Geometry) {
  return (['point', 'primitive'] as const).flatMap((domain) =>
    [...geometry.groups[domain]].map(([name, members]) => ({ name, domain, members })),
  );
}

function groupTable(geometry: Geometry): Table {
  const size = (members: Uint8Array) => members.reduce((sum, member) => sum + member, 0);
  const rows = groupsOf(geometry).map(({ name, domain, members }) => [name, `${domain}s`, size(members)]);
  const ofEdges = edgeGroupNames(geometry).map((name) => [
    name,
    'edges',
    size(findEdgeGroup(geometry, name) as Uint8Array),
  ]);
  return listTable({ Group: 'text', Of: 'text', Members: 'int' }, [...rows, ...ofEdges]);
}

export const TABLES: Readonly<Record<GeometrySheet, (geometry: Geometry) => Table>> = {
  Points: pointTable,
  Corners: cornerTable,
  Primitives: primitiveTable,
  Copies: copyTable,
  Whole: wholeTable,
  Groups: groupTable,
};
