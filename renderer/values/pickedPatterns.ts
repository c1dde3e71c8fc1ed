/** Between what is picked in the viewport and the pattern in a group field. */
import { withCopiesAsPoints } from '../../graph-runtime/data/copies.ts';
import { selectEdges } from '../../graph-runtime/data/edgeGroups.ts';
import { edgesOf } from '../../graph-runtime/data/edges.ts';
import type { Geometry, GroupDomain } from '../../graph-runtime/data/geometry.ts';
import { selectGroup } from '../../graph-runtime/data/groups.ts';
import { memberIndices } from '../../graph-runtime/data/subset.ts';

export type PickDomain = GroupDomain | 'edge';

const withCopies = new WeakMap<Geometry, Geometry>();

/** Among points, each copy is one too, numbered as patterns number it. */
export function pickableIn(geometry: Geometry, domain: PickDomain): Geometry {
  if (domain !== 'point') return geometry;
  const pickable = withCopies.get(geometry) ?? withCopiesAsPoints(geometry);
  withCopies.set(geometry, pickable);
  return pickable;
}

/** An empty pattern would mean all. */
const NOTHING = '!*';

export function patternOf(geometry: Geometry, domain: PickDomain, elements: Iterable<number>): string {
  const sorted = [...elements].sort((a, b) => a - b);
  if (sorted.length === 0) return NOTHING;
  if (domain === 'edge') {
    const { ends } = edgesOf(geometry);
    return sorted.map((edge) => `p${ends[2 * edge]}-${ends[2 * edge + 1]}`).join(' ');
  }
  const firsts = sorted.filter((element, index) => sorted[index - 1] !== element - 1);
  const lasts = sorted.filter((element, index) => sorted[index + 1] !== element + 1);
  return firsts.map((first, run) => (first === lasts[run] ? `${first}` : `${first}-${lasts[run]}`)).join(' ');
}

/** What a pattern selects, to pick on from. One that is empty, or at fault, starts afresh. */
export function elementsOf(geometry: Geometry, domain: PickDomain, pattern: string): Iterable<number> {
  try {
    const members =
      domain === 'edge' ? selectEdges(geometry, pattern) : selectGroup(pickableIn(geometry, domain), domain, pattern);
    return members ? memberIndices(members) : [];
  } catch {
    // The cook reports the fault.
    return [];
  }
}
