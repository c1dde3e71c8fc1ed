/** What the user can do with presets. */
import type { StoredPreset } from '../../engine/protocol/presets.ts';
import { mapEntries, updateNode, withFields } from '../../graph-runtime/document/edits/records.ts';
import { applyPreset, nodeFromPreset, type PresetNode, presetNodeOf } from '../../graph-runtime/document/presets.ts';
import { type Graph, type GraphNode, isExpression, type Json, own } from '../../graph-runtime/document/types.ts';
import { ask, showDialog } from '../controls/Dialog.tsx';
import { getPreview } from '../network/thumbnails/previews.ts';
import { currentGraph, edit, editDocument, pathOf, useDocument } from '../state/document.ts';
import { engine, getCatalogue } from '../state/engine.ts';
import { placeNode } from '../state/placeNode.ts';
import { openRemoteCook } from '../state/remoteCook.ts';
import { takeSnapshot } from '../state/snapshot.ts';
import { toast } from '../state/toasts.ts';
import { addressOf, findPreset, projectFolder, refreshPresets, usePresets } from './library.ts';
import { type PresetDetails, PresetForm } from './PresetForm.tsx';

const THUMBNAIL_SIZE = [320, 180] as const;

/** An expression leans on this graph's parameters, which the next graph will not have, so its value is saved. */
async function portableNode(name: string): Promise<PresetNode> {
  const node = currentGraph().nodes[name];
  const { document: graph, folder } = useDocument.getState();
  const cook = openRemoteCook({ graph, folder });
  const values = await cook.values(pathOf(name)).finally(cook.close);
  const params = Object.entries(node.params ?? {}).map(([param, value]) => [
    param,
    holdsExpression(value) ? (own(values, param) ?? value) : value,
  ]);
  return presetNodeOf({ ...node, params: Object.fromEntries(params) });
}

function holdsExpression(value: Json): boolean {
  return isExpression(value) || (typeof value === 'object' && Object.values(value ?? {}).some(holdsExpression));
}

/** Saves a node of the current graph. */
export async function saveAsPreset(nodeName: string): Promise<void> {
  const node = await portableNode(nodeName);
  const picture = takeSnapshot(...THUMBNAIL_SIZE, getPreview(pathOf(nodeName))?.picture);
  const name = currentGraph().nodes[nodeName].preset ?? nodeName;
  const initial: PresetDetails = {
    name,
    description: findPreset(name)?.description ?? '',
    shelf: projectFolder() ? 'project' : 'library',
  };
  const submit = async (details: PresetDetails): Promise<boolean> => {
    await refreshPresets();
    const isSame = ({ name, shelf }: StoredPreset) =>
      shelf === details.shelf && name.toLowerCase() === details.name.toLowerCase();
    const warning = 'A preset of that name is already there. Subnets linked to it will follow.';
    if (usePresets.getState().presets.some(isSame) && !(await ask(`Replace ${details.name}?`, warning, ['Replace'])))
      return false;
    await engine.call('presets.save', { ...addressOf(details), ...details, node, thumbnail: picture?.split(',')[1] });
    await refreshPresets();
    toast(`Saved the preset ${details.name}.`, { tone: 'success' });
    return true;
  };
  await showDialog((close) => (
    <PresetForm
      title="Save as preset"
      initial={initial}
      picture={picture}
      choosesShelf
      onSubmit={submit}
      onClose={close}
    />
  ));
}

function relink<Linked extends Graph>(graph: Linked, from: string, to: string): Linked {
  const rename = (node: GraphNode): GraphNode => ({
    ...node,
    ...(node.preset === from && { preset: to }),
    ...(node.graph && { graph: relink(node.graph, from, to) }),
  });
  return {
    ...graph,
    nodes: mapEntries(graph.nodes, rename),
  };
}

export async function renamePreset(preset: StoredPreset): Promise<void> {
  const submit = async ({ name: newName, description }: PresetDetails): Promise<boolean> => {
    await engine.call('presets.rename', { ...addressOf(preset), newName, description });
    if (findPreset(preset.name)?.file === preset.file)
      editDocument('Rename preset', (document) => relink(document, preset.name, newName));
    await refreshPresets();
    return true;
  };
  await showDialog((close) => <PresetForm title="Rename preset" initial={preset} onSubmit={submit} onClose={close} />);
}

export async function deletePreset(preset: StoredPreset): Promise<void> {
  const warning = `${preset.file} will be removed. Graphs that use it keep their own copy.`;
  if (!(await ask(`Delete ${preset.name}?`, warning, ['Delete']))) return;
  await engine.call('presets.delete', addressOf(preset));
  await refreshPresets();
}

/** A link goes by name, so a preset that another shelf's hides cannot be linked to. */
export const canLink = (preset: StoredPreset): boolean =>
  Boolean(preset.node.graph) && findPreset(preset.name)?.file === preset.file;

export function placePreset(preset: StoredPreset, linked = false): void {
  const after = useDocument.getState().selection.at(-1);
  placeNode(`Add ${preset.name}`, preset.name, nodeFromPreset(preset, linked), { after });
}

/** The selected nodes that a preset fits. */
export function targetsOf(preset: StoredPreset, state = useDocument.getState()): string[] {
  return state.selection.filter((name) => own(currentGraph(state).nodes, name)?.type === preset.node.type);
}

export function applyToNodes(preset: StoredPreset, names: readonly string[] = targetsOf(preset)): void {
  edit(`Apply ${preset.name}`, (graph) => {
    const applied = names.map((name) => [name, applyPreset(graph.nodes[name], preset, getCatalogue())]);
    return { ...graph, nodes: { ...graph.nodes, ...Object.fromEntries(applied) } };
  });
}

export function unlink(name: string): void {
  edit('Unlink from preset', (graph) => updateNode(graph, name, (node) => withFields(node, { preset: undefined })));
}
