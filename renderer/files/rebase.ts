/** A graph names its input files from its own folder, so saving it elsewhere has to name them anew. */
import { type Graph, type GraphNode, own } from '../../graph-runtime/document/types.ts';
import { engine, getCatalogue } from '../state/engine.ts';

function mapInputFiles<Mapped extends Graph>(graph: Mapped, rename: (path: string) => string): Mapped {
  const mapNode = (node: GraphNode): GraphNode => {
    const specs = getCatalogue().find(node.type, node.version)?.params;
    const params = Object.entries(node.params ?? {}).map(([name, value]) => {
      // A value that starts with a graph parameter may well be absolute.
      const isFile = own(specs, name)?.kind === 'inputFile' && typeof value === 'string' && /^[^{]/.test(value);
      return [name, isFile ? rename(value) : value];
    });
    return {
      ...node,
      ...(node.params && { params: Object.fromEntries(params) }),
      ...(node.graph && { graph: mapInputFiles(node.graph, rename) }),
    };
  };
  const nodes = Object.entries(graph.nodes).map(([name, node]) => [name, mapNode(node)]);
  return { ...graph, nodes: Object.fromEntries(nodes) };
}

/** A function that moves any of `graphs` from one folder to another. It gives an unaffected graph back as it is. */
export async function prepareMove(graphs: readonly Graph[], from: string, to: string) {
  const filesOf = (graph: Graph): string[] => {
    const found: string[] = [];
    mapInputFiles(graph, (path) => {
      found.push(path);
      return path;
    });
    return found;
  };
  const paths = from === to ? [] : [...new Set(graphs.flatMap(filesOf))];
  const moved = await engine.call('file.rebase', { paths, from, to });
  const renamed = new Map(paths.map((path, index) => [path, moved[index]]));
  return <Moved extends Graph>(graph: Moved): Moved =>
    paths.length > 0 && filesOf(graph).length > 0 ? mapInputFiles(graph, (path) => renamed.get(path) ?? path) : graph;
}
