/** The batch that is set up in the panel, and its results. They stay while the panel is hidden. */

import { create } from 'zustand';
import { describeSettings, type Setting, type VariationResult } from '../../../engine/protocol/batch.ts';
import type { Run } from '../../../engine/protocol/record.ts';
import type { Graph } from '../../../graph-runtime/data/graph.ts';
import { messageOf } from '../../../graph-runtime/errors.ts';
import { pickPath, workingFolder } from '../../files/pickPath.tsx';
import { askConsent } from '../../runs/consent.tsx';
import { EMPTY_DOCUMENT, editDocument, useDocument } from '../../state/document.ts';
import { engine, getCatalogue, onEngineEvent, useEngine } from '../../state/engine.ts';
import { isRunning, performRun, runWithId, stopRun } from '../../state/record.ts';
import { getSetting } from '../../state/settings.ts';
import { attempt } from '../../state/toasts.ts';
import { baseName } from '../../values/paths.ts';
import { type BatchForm, readForm } from './form.ts';
import { withVariation } from './withVariation.ts';

export interface Card {
  readonly settings: readonly Setting[];
  readonly result?: VariationResult;
}

interface BatchState extends Omit<BatchForm, 'farm'> {
  /** The run that the cards are of, and the graph that it varied. */
  readonly run?: string;
  readonly varied: Graph;
  readonly cards: readonly Card[];
  /** Between the click and the run: planning, and any question. */
  readonly isStarting: boolean;
  /** Why the batch as it is set up cannot begin. */
  readonly refusal?: string;
}

const BLANK: BatchState = {
  wedges: [{ name: '', text: '' }],
  table: '',
  out: '',
  report: '',
  run: undefined,
  varied: EMPTY_DOCUMENT,
  cards: [],
  isStarting: false,
  refusal: undefined,
};

export const useBatch = create<BatchState>(() => BLANK);

const currentRun = (): Run | undefined => runWithId(useBatch.getState().run);

export function currentForm(): BatchForm {
  const { wedges, table, out, report } = useBatch.getState();
  return readForm({ wedges, table, out, report, farm: getSetting('farm', '') }, useEngine.getState().greeting.home);
}

export const graphName = (): string => baseName(useDocument.getState().file ?? 'untitled.talus');

/** An untitled graph has no folder of its own to write in. */
async function outputRoot(write: boolean): Promise<string | undefined> {
  const { file, folder } = useDocument.getState();
  if (file || !write) return folder;
  return pickPath({ title: 'Write the batch to a folder', mode: 'folder', folder: workingFolder() });
}

async function begin(write: boolean): Promise<void> {
  const form = currentForm();
  const root = await outputRoot(write);
  if (root === undefined) return;
  const { document: graph, file, folder, opened } = useDocument.getState();
  const request = { ...form, name: graphName(), graph, file, folder, root, write };
  const consent = await askConsent(await engine.call('batch.forecast', request));
  if (!consent || opened !== useDocument.getState().opened) return;
  stopBatch();
  performRun(write ? 'batch' : 'preview', root, (run) => {
    useBatch.setState({ run, varied: graph, cards: [] });
    return engine.call('batch.run', { run, ...request, ...consent });
  });
}

/** A preview gives way to any other batch. One that writes files ends only by itself, or by Stop. */
export async function startBatch(write: boolean): Promise<void> {
  const run = currentRun();
  if (useBatch.getState().isStarting || (isRunning(run) && run?.kind === 'batch')) return;
  useBatch.setState({ isStarting: true, refusal: undefined });
  const refusal = await begin(write).then(() => undefined, messageOf);
  useBatch.setState({ isStarting: false, refusal });
}

export function stopBatch(): void {
  const run = currentRun();
  if (run && isRunning(run)) stopRun(run);
}

export function applyVariation(settings: readonly Setting[]): void {
  const { cards, varied } = useBatch.getState();
  const names = new Set(cards.flatMap((card) => card.settings.map(({ name }) => name)));
  editDocument(`Apply ${describeSettings(settings) || 'a variation'}`, (document) =>
    withVariation(document, settings, { graph: varied, names }, getCatalogue()),
  );
}

onEngineEvent('batch.planned', ({ run, variations }) => {
  if (run === useBatch.getState().run) useBatch.setState({ cards: variations.map((settings) => ({ settings })) });
});
onEngineEvent('batch.result', ({ run, index, result }) => {
  const { run: shown, cards } = useBatch.getState();
  if (run === shown) useBatch.setState({ cards: cards.with(index, { ...cards[index], result }) });
});

/** The table is named from the graph's folder, and stays the same file when the graph is saved into another. */
async function followTable(from: string, to: string): Promise<void> {
  const { table } = useBatch.getState();
  if (table.trim() === '' || table.trim().startsWith('~')) return;
  const [rebased] = await engine.call('file.rebase', { paths: [table.trim()], from, to });
  useBatch.setState({ table: rebased });
}

useDocument.subscribe((state, before) => {
  if (state.opened !== before.opened) {
    stopBatch();
    useBatch.setState(BLANK);
  } else if (state.folder !== before.folder) attempt(() => followTable(before.folder, state.folder));
});
