import { countOf, type Geometry, OPEN_CURVE } from './geometry.ts';

/** The points that share an edge with point i are `points[offsets[i]]` up to `offsets[i + 1]`, ascending, once each. */
export interface Neighbours {
  readonly offsets: Uint32Array;
  readonly points: Uint32Array;
}

type Topology = Pick<Geometry, 'offsets' | 'corners' | 'shapes'>;

/** Visits every edge of every primitive, so one that two faces share comes twice. */
export function forEachEdge(topology: Topology, visit: (from: number, to: number, primitive: number) => void): void {
  const { offsets, corners, shapes } = topology;
  for (let primitive = 0; primitive < shapes.length; primitive++) {
    const first = offsets[primitive];
    const last = offsets[primitive + 1] - 1;
    for (let corner = first; corner < last; corner++) visit(corners[corner], corners[corner + 1], primitive);
    if (shapes[primitive] !== OPEN_CURVE && last > first) visit(corners[last], corners[first], primitive);
  }
}

function findNeighbours(topology: Topology, count: number): Neighbours {
  const starts = new Uint32Array(count + 1);
  forEachEdge(topology, (from, to) => {
    starts[from + 1]++;
    starts[to + 1]++;
  });
  for (let point = 0; point < count; point++) starts[point + 1] += starts[point];
  const points = new Uint32Array(starts[count]);
  const next = starts.slice();
  forEachEdge(topology, (from, to) => {
    points[next[from]++] = to;
    points[next[to]++] = from;
  });

  const offsets = new Uint32Array(count + 1);
  let kept = 0;
  for (let point = 0; point < count; point++) {
    sortRun(points, starts[point], starts[point + 1]);
    for (let index = starts[point], previous = -1; index < starts[point + 1]; index++) {
      const other = points[index];
      if (other !== previous && other !== point) points[kept++] = other;
      previous = other;
    }
    offsets[point + 1] = kept;
  }
  return { offsets, points: points.slice(0, kept) };
}

/** Most runs hold a handful of points, for which insertion is far quicker than making a view to sort. */
function sortRun(values: Uint32Array, start: number, end: number): void {
  if (end - start > 32) {
    values.subarray(start, end).sort();
    return;
  }
  for (let index = start + 1; index < end; index++) {
    const value = values[index];
    let place = index;
    for (; place > start && values[place - 1] > value; place--) values[place] = values[place - 1];
    values[place] = value;
  }
}

const known = new WeakMap<Uint32Array, Omit<Topology, 'corners'> & { neighbours: Neighbours }>();

/** Worked out once per topology, so moving points or changing attributes costs nothing here. */
export function pointNeighbours(geometry: Geometry): Neighbours {
  const { offsets, corners, shapes } = geometry;
  const count = countOf(geometry, 'point');
  const entry = known.get(corners);
  const fits = entry?.offsets === offsets && entry.shapes === shapes && entry.neighbours.offsets.length === count + 1;
  if (fits) return entry.neighbours;
  const neighbours = findNeighbours(geometry, count);
  known.set(corners, { offsets, shapes, neighbours });
  return neighbours;
}
