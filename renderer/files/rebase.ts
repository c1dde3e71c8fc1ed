/** A graph names its input files from its own folder, so saving it elsewhere has to name them anew. */
import { mapEntries } from '../../graph-runtime/document/edits/records.ts';
import { paramSpecsOf, specOfParameter } from '../../graph-runtime/document/params.ts';
import { type Graph, type GraphNode, type GraphParameter, type Json, own } from '../../graph-runtime/document/types.ts';
import type { ParamSpec } from '../../graph-runtime/node/param.ts';
import { engine, getCatalogue } from '../state/engine.ts';

function mapInputFiles<Mapped extends Graph>(graph: Mapped, rename: (path: string) => string): Mapped {
  // A value that starts with a graph parameter is left to that parameter.
  const mapValue = (spec: ParamSpec | undefined, value: Json): Json =>
    spec?.kind === 'inputFile' && typeof value === 'string' && /^([^{]|\{\{)/.test(value) ? rename(value) : value;
  const mapParameter = (parameter: GraphParameter): GraphParameter => ({
    ...parameter,
    value: mapValue(specOfParameter(parameter), parameter.value),
  });
  const mapNode = (node: GraphNode): GraphNode => {
    const type = getCatalogue().find(node.type, node.version);
    const specs = type && paramSpecsOf(node, type);
    return {
      ...node,
      ...(node.params && { params: mapEntries(node.params, (value, name) => mapValue(own(specs, name), value)) }),
      ...(node.graph && { graph: mapInputFiles(node.graph, rename) }),
    };
  };
  return {
    ...graph,
    ...(graph.parameters && { parameters: mapEntries(graph.parameters, mapParameter) }),
    nodes: mapEntries(graph.nodes, mapNode),
  };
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
