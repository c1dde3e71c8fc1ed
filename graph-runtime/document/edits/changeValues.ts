import type { Graph } from '../../data/graph.ts';
import type { Json } from '../../data/json.ts';
import { followRecordNames } from './namedRecords.ts';
import { setParam } from './nodes.ts';
import { changeKeepingPorts } from './ports.ts';
import type { Site } from './site.ts';

/** Sets values in the graph at a site. Where one is a name, as a port's or an area's is, whatever uses it follows. */
export function changeValues(site: Site, change: (graph: Graph) => Graph): Graph {
  const root = changeKeepingPorts(site, change);
  return root === site.root ? root : followRecordNames({ ...site, root }, site.root);
}

export const changeParam = (site: Site, node: string, param: string, value: Json | undefined): Graph =>
  changeValues(site, (graph) => setParam(graph, node, param, value));
