/** Presets in a batch cook. */
import { applyPreset, followLinks, type Preset } from '../../graph-runtime/document/presets.ts';
import { type Graph, own } from '../../graph-runtime/document/types.ts';
import { suggest } from '../../graph-runtime/errors.ts';
import type { Catalogue } from '../../graph-runtime/node/registry.ts';
import { settingsFolder } from '../userFolders.ts';
import { listPresets, shelfFolders } from './shelves.ts';

export interface PresetOptions {
  /** The graph file's folder. */
  readonly folder: string;
  readonly catalogue: Catalogue;
  /** Pairs of a node's path and the name of a preset to apply to it. */
  readonly apply?: readonly (readonly [node: string, preset: string])[];
}

function applyAt<Changed extends Graph>(
  graph: Changed,
  [name, ...rest]: string[],
  preset: Preset,
  catalogue: Catalogue,
): Changed {
  const node = own(graph.nodes, name);
  if (!node) throw new Error(`There is no node "${name}".${suggest(name, Object.keys(graph.nodes))}`);
  const changed =
    rest.length > 0
      ? { ...node, graph: applyAt(node.graph ?? { nodes: {} }, rest, preset, catalogue) }
      : applyPreset(node, preset, catalogue);
  return { ...graph, nodes: { ...graph.nodes, [name]: changed } };
}

/** Brings linked subnets up to date, then applies the presets asked for. A damaged file that is needed is an error. */
export function withPresets<Changed extends Graph>(
  graph: Changed,
  { folder, catalogue, apply = [] }: PresetOptions,
): Changed {
  const folders = shelfFolders(folder, settingsFolder());
  const find = (name: string): Preset | undefined => {
    const { presets, faults } = listPresets(folders, name);
    if (faults.length > 0) throw new Error(faults[0]);
    return presets[0];
  };
  const applyOne = (changed: Changed, [path, name]: readonly [string, string]): Changed => {
    const preset = find(name);
    if (!preset) {
      const known = listPresets(folders).presets.map((other) => other.name);
      throw new Error(`There is no preset "${name}".${suggest(name, known)}`);
    }
    const { nodes } = followLinks({ nodes: { preset: preset.node } }, find, [name]);
    return applyAt(changed, path.split('/'), { ...preset, node: nodes.preset }, catalogue);
  };
  return apply.reduce(applyOne, followLinks(graph, find));
}
