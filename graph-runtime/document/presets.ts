/** A preset is a node without its wires. Its file is a graph of that one node, so it is read and migrated as one. */
import { checkLimit, limits } from '../limits.ts';
import type { Catalogue } from '../node/registry.ts';
import { serialiseDocument } from './serialise.ts';
import { type Graph, type GraphNode, own } from './types.ts';

export type PresetNode = Pick<GraphNode, 'type' | 'version' | 'params' | 'graph'>;

export interface Preset {
  readonly name: string;
  readonly description: string;
  readonly node: PresetNode;
}

export function presetNodeOf({ type, version, params, graph }: PresetNode): PresetNode {
  const inside = graph && !graph.builtIn && { graph };
  return { type, ...(version !== undefined && { version }), ...(params && { params }), ...inside };
}

/** A new node. Only one that holds a graph can be linked. */
export function nodeFromPreset({ name, node }: Preset, linked = false): GraphNode {
  return linked && node.graph ? { ...node, preset: name } : node;
}

/** Gives a node the preset's settings, and defaults for the rest. Its files stay, unless the preset names others. */
export function applyPreset(node: GraphNode, preset: Preset, catalogue: Catalogue): GraphNode {
  if (node.type !== preset.node.type) {
    throw new Error(`The preset "${preset.name}" is for ${preset.node.type} nodes, not ${node.type} nodes.`);
  }
  const { version: _version, params = {}, graph: _graph, preset: link, ...wiring } = node;
  const specs = catalogue.find(node.type, node.version)?.params;
  const isFile = (name: string) => ['inputFile', 'outputFile'].includes(own(specs, name)?.kind ?? '');
  const kept = Object.fromEntries(Object.entries(params).filter(([name]) => isFile(name)));
  return { ...wiring, ...nodeFromPreset(preset, link !== undefined), params: { ...kept, ...preset.node.params } };
}

/** Values set on the node stay, except for parameters that the preset no longer promotes. */
function withGraph(node: GraphNode, graph: Graph): GraphNode {
  const isWithdrawn = (name: string) => own(node.graph?.parameters, name) && !own(graph.parameters, name);
  const params = node.params && Object.entries(node.params).filter(([name]) => !isWithdrawn(name));
  return { ...node, graph, ...(params && { params: Object.fromEntries(params) }) };
}

export type FindPreset = (name: string) => Preset | undefined;

/**
 * Brings every linked node up to date with its preset, however deep. One whose preset is not found keeps the copy
 * that it holds. `within` names the presets being expanded, so that one which holds itself is not expanded for ever.
 */
export function followLinks<Linked extends Graph>(
  graph: Linked,
  find: FindPreset,
  within: readonly string[] = [],
  tally = { nodes: 0 },
): Linked {
  if (within.length > 0) tally.nodes += Object.keys(graph.nodes).length;
  checkLimit(within.length, limits.nesting, 'presets inside one another', 'Unlink some of them.');
  checkLimit(tally.nodes, limits.linkedNodes, 'nodes from linked presets', 'Link fewer copies.');
  const follow = (node: GraphNode): GraphNode => {
    const preset = node.preset === undefined || within.includes(node.preset) ? undefined : find(node.preset);
    const source = preset?.node.type === node.type ? preset.node.graph : undefined;
    const inner = source ?? node.graph;
    if (!inner) return node;
    const followed = followLinks(inner, find, preset ? [...within, preset.name] : within, tally);
    const isCurrent = followed === node.graph || (source && node.graph && sameWork(followed, node.graph));
    return isCurrent ? node : withGraph(node, followed);
  };
  const nodes = Object.entries(graph.nodes).map(([name, node]) => [name, follow(node)] as const);
  return nodes.every(([name, node]) => node === graph.nodes[name])
    ? graph
    : { ...graph, nodes: Object.fromEntries(nodes) };
}

export function hasLinks({ nodes }: Graph): boolean {
  return Object.values(nodes).some((node) => node.preset !== undefined || (node.graph && hasLinks(node.graph)));
}

function withoutLayout({ layout: _layout, ...graph }: Graph): Graph {
  const nodes = Object.entries(graph.nodes).map(([name, node]) => [
    name,
    { ...node, graph: node.graph && withoutLayout(node.graph) },
  ]);
  return { ...graph, nodes: Object.fromEntries(nodes) };
}

/** Moving the nodes of a linked copy is no reason to replace it. */
function sameWork(a: Graph, b: Graph): boolean {
  return serialiseDocument(withoutLayout(a)) === serialiseDocument(withoutLayout(b));
}
