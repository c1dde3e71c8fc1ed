/** Presets in a batch cook. `folder` is the graph file's. */
import { updateGraphAt } from '../../graph-runtime/document/nesting.ts';
import { applyPreset, type FindPreset, followLinks } from '../../graph-runtime/document/presets.ts';
import { type Graph, own } from '../../graph-runtime/document/types.ts';
import { suggest } from '../../graph-runtime/errors.ts';
import type { Catalogue } from '../../graph-runtime/node/registry.ts';
import type { PresetListing } from '../protocol/presets.ts';
import { settingsFolder } from '../userFolders.ts';
import { listPresets, shelfFolders } from './shelves.ts';

/** A damaged file is an error: cooking an older copy in silence would hide it. */
function finderFor(folder: string): FindPreset {
  const listings = new Map<string, PresetListing>();
  return (name) => {
    const { presets, faults } = listings.get(name) ?? listPresets(shelfFolders(folder, settingsFolder()), name);
    listings.set(name, { presets, faults });
    if (faults.length > 0) throw new Error(faults[0]);
    return presets[0];
  };
}

export function withLinksFollowed<Linked extends Graph>(graph: Linked, folder: string): Linked {
  return followLinks(graph, finderFor(folder));
}

export function withPreset<Changed extends Graph>(
  root: Changed,
  nodePath: string,
  name: string,
  folder: string,
  catalogue: Catalogue,
): Changed {
  const find = finderFor(folder);
  const preset = find(name);
  if (!preset) {
    const known = listPresets(shelfFolders(folder, settingsFolder())).presets.map((other) => other.name);
    throw new Error(`There is no preset "${name}".${suggest(name, known)}`);
  }
  const { nodes } = followLinks({ nodes: { preset: preset.node } }, find, [name]);
  const path = nodePath.split('/');
  const target = path.pop() as string;
  const apply = (graph: Graph): Graph => {
    const node = own(graph.nodes, target);
    if (!node) throw new Error(`There is no node "${target}".${suggest(target, Object.keys(graph.nodes))}`);
    const applied = applyPreset(node, { ...preset, node: nodes.preset }, catalogue);
    return { ...graph, nodes: { ...graph.nodes, [target]: applied } };
  };
  return { ...root, nodes: updateGraphAt(root, path, apply).nodes };
}
