/** Turns graphs and axes into variations, and refuses a batch that is wrong as a whole before any of it cooks. */
import { resolve } from 'node:path';
import { resolveParams } from '../../graph-runtime/document/check.ts';
import { fillTemplate, type Scope } from '../../graph-runtime/document/params.ts';
import { settableNames, withSetting, withSettingText } from '../../graph-runtime/document/setting.ts';
import type { Graph } from '../../graph-runtime/document/types.ts';
import { messageOf } from '../../graph-runtime/errors.ts';
import type { Registry } from '../../graph-runtime/node/registry.ts';
import { describeSettings, type Setting } from '../protocol/batch.ts';
import { type Axis, combine } from './variations.ts';

export interface BatchGraph {
  /** What messages call it. */
  readonly name: string;
  readonly graph: Graph;
  readonly folder: string;
  /** Set when the file could not be read, which fails its variations and no others. */
  readonly error?: string;
}

export interface Variation extends BatchGraph {
  readonly settings: readonly Setting[];
  readonly out: string;
}

export interface BatchOptions {
  readonly wedges: readonly Axis[];
  /** A CSV file. */
  readonly table?: string;
  /** May hold `{name}`, to give each variation a folder. */
  readonly out?: string;
  readonly nodes?: readonly string[];
}

export const labelOf = ({ name, settings }: Variation): string =>
  settings.length > 0 ? `${name} (${describeSettings(settings)})` : name;

/** The paths that a graph's writers will use, as far as they are known without cooking, by node. */
function claimsOf(scope: Scope, registry: Registry, prefix = ''): [node: string, path: string][] {
  return Object.entries(scope.graph.nodes).flatMap(([name, node]): [string, string][] => {
    const type = registry.find(node.type, node.version);
    if (!type || node.bypass) return [];
    if (node.graph) {
      const variables = Object.fromEntries((type.nested?.variables ?? []).map((variable) => [variable, 1]));
      const inner = { ...scope, graph: node.graph, variables, outer: { place: scope, name } };
      return claimsOf(inner, registry, `${prefix}${name}/`);
    }
    const [params, faults] = type.writesFiles ? resolveParams(scope, name, type) : [];
    if (!params || faults?.length) return [];
    const files = Object.keys(params).filter((param) => type.params[param].kind === 'outputFile' && params[param]);
    const paths = registry.definitionOf(type).claims?.(params) ?? files.map((param) => String(params[param]));
    return paths.map((path) => [prefix + name, path]);
  });
}

function refuseClashes(
  variations: readonly Variation[],
  nodes: readonly string[] | undefined,
  registry: Registry,
): void {
  // Letter case is ignored, as it is by most of the disks that artists use.
  const owners = new Map<string, Variation>();
  for (const variation of variations.filter(({ error }) => error === undefined)) {
    for (const [node, path] of claimsOf({ graph: variation.graph, catalogue: registry }, registry)) {
      if (nodes && !nodes.some((target) => `${node}/`.startsWith(`${target}/`))) continue;
      const full = resolve(variation.out, path);
      const owner = owners.get(full.toLowerCase()) ?? variation;
      owners.set(full.toLowerCase(), owner);
      if (owner === variation) continue;
      const differing = variation.settings.find(
        ({ name, text }) => !owner.settings.some((other) => other.name === name && other.text === text),
      );
      const remedy = differing
        ? `Put {${differing.name}} in the file name of "${node}", or in the output folder.`
        : `Give "${node}" another file name.`;
      throw new Error(`${labelOf(owner)} and ${labelOf(variation)} would both write ${full}. ${remedy}`);
    }
  }
}

function vary(
  source: BatchGraph,
  settings: readonly Setting[],
  out: string | undefined,
  registry: Registry,
): Variation {
  const variation = { ...source, settings, out: source.folder };
  if (source.error !== undefined) return variation;
  // A wrong name is a wrong batch, while a wrong value fails only its own variation.
  for (const { name } of settings) withSetting(source.graph, name, () => ({ expr: '0' }), registry);
  let { graph } = source;
  try {
    for (const { name, text } of settings) graph = withSettingText(graph, name, text, registry);
  } catch (error) {
    return { ...variation, error: `${labelOf(variation)}: ${messageOf(error)}` };
  }
  return {
    ...variation,
    graph,
    out: out ? resolve(fillTemplate({ graph, catalogue: registry }, out, true)) : source.folder,
  };
}

export async function planBatch(
  graphs: readonly BatchGraph[],
  options: BatchOptions,
  registry: Registry,
): Promise<Variation[]> {
  const axes = [...options.wedges];
  if (options.table) {
    const { readTable } = await import('./table.ts');
    const names = graphs.flatMap(({ graph }) => [...settableNames(graph, registry)]);
    const numeric = ['float', 'int', 'spacing'];
    axes.unshift(
      readTable(
        options.table,
        new Map(names.map(([name, spec]) => [name, { numeric: numeric.includes(spec?.kind ?? 'float') }])),
      ),
    );
  }
  const combinations = combine(axes);
  const variations = graphs.flatMap((graph) =>
    combinations.map((settings) => vary(graph, settings, options.out, registry)),
  );
  if (variations.length > 1) refuseClashes(variations, options.nodes, registry);
  return variations;
}
