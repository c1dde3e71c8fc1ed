/** A result in a few lines, for the tooltip of a port. */

import { counted } from '../../graph-runtime/data/countText.ts';
import type { FieldInfo } from '../../graph-runtime/data/field.ts';
import { DOMAINS, FACE, type Geometry } from '../../graph-runtime/data/geometry.ts';
import type { Content } from '../../graph-runtime/node/guide.ts';
import { formatSpacing } from '../values/format.ts';

const listed = (label: string, names: readonly string[]): string[] =>
  names.length > 0 ? [`${label}: ${names.join(', ')}`] : [];

export function summariseGeometry({ positions, shapes, attributes, groups, instances }: Geometry): string {
  const faces = shapes.reduce((count, shape) => count + Number(shape === FACE), 0);
  const copies = instances.reduce((count, { positions }) => count + positions.length / 3, 0);
  const others = Object.entries({ curve: shapes.length - faces, face: faces, instance: copies }).filter(
    ([, count]) => count > 0,
  );
  return [
    [counted(positions.length / 3, 'point'), ...others.map(([noun, count]) => counted(count, noun))].join(', '),
    ...listed('Attributes', [...new Set(DOMAINS.flatMap((domain) => [...attributes[domain].keys()]))]),
    ...listed('Groups', [...groups.point.keys(), ...groups.primitive.keys()]),
  ].join('\n');
}

export function contentOf({ shapes, instances }: Geometry): Content {
  if (shapes.includes(FACE)) return 'mesh';
  if (shapes.length > 0) return 'curves';
  return instances.length > 0 ? 'instances' : 'points';
}

export function summariseField({ kind, lattice: { columns, rows, slices, spacingX }, layers }: FieldInfo): string {
  const counts = kind === 'volume' ? [columns, slices, rows] : [columns, rows];
  return [`${counts.join(' × ')} samples, ${formatSpacing(spacingX)} apart`, ...listed('Layers', layers)].join('\n');
}
