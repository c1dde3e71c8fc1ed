/** The batch that is set up in the panel, and its results. They stay while the panel is hidden. */
import { create } from 'zustand';
import { describeSettings, type Setting, type VariationResult } from '../../engine/protocol/batch.ts';
import { withSettingText } from '../../graph-runtime/document/setting.ts';
import { messageOf } from '../../graph-runtime/errors.ts';
import { pickPath, workingFolder } from '../files/pickPath.tsx';
import { editDocument, useDocument } from '../state/document.ts';
import { engine, getCatalogue, onEngineEvent } from '../state/engine.ts';
import { isSuperseded } from '../state/remoteCook.ts';
import { getSetting } from '../state/settings.ts';
import type { BatchForm } from './commandLine.ts';

export interface Card {
  readonly settings: readonly Setting[];
  readonly result?: VariationResult;
}

interface BatchState extends Omit<BatchForm, 'farm'> {
  readonly cards: readonly Card[];
  /** The run under way. */
  readonly running?: symbol;
  readonly error?: string;
}

const BLANK: BatchState = {
  wedges: [{ name: '', text: '' }],
  table: '',
  out: '',
  report: '',
  cards: [],
  running: undefined,
  error: undefined,
};

export const useBatch = create<BatchState>(() => BLANK);

export function currentForm(): BatchForm {
  const { wedges, table, out, report } = useBatch.getState();
  return { wedges: wedges.filter(({ name }) => name !== ''), table, out, report, farm: getSetting('farm', '') };
}

export const graphName = (): string => useDocument.getState().file?.split(/[/\\]/).at(-1) ?? 'untitled.talus';

/** An untitled graph has no folder of its own to write in. */
async function outputRoot(write: boolean): Promise<string | undefined> {
  const { file, folder } = useDocument.getState();
  if (file || !(write || currentForm().report)) return folder;
  return pickPath({ title: 'Write the batch to a folder', mode: 'folder', folder: workingFolder() });
}

export async function startBatch(write: boolean): Promise<void> {
  const root = await outputRoot(write);
  if (root === undefined) return;
  const { document: graph, folder } = useDocument.getState();
  const running = Symbol();
  useBatch.setState({ running, cards: [], error: undefined });
  const error = await engine
    .call('batch.run', { ...currentForm(), name: graphName(), graph, folder, root, write })
    .then(
      () => undefined,
      (failure: unknown) => (isSuperseded(failure) ? undefined : messageOf(failure)),
    );
  if (useBatch.getState().running === running) useBatch.setState({ running: undefined, error });
}

export function stopBatch(): void {
  engine.call('batch.stop', null).catch(() => undefined);
}

export function applyVariation(settings: readonly Setting[]): void {
  editDocument(`Apply ${describeSettings(settings)}`, (document) =>
    settings.reduce((graph, { name, text }) => withSettingText(graph, name, text, getCatalogue()), document),
  );
}

onEngineEvent('batch.planned', ({ variations }) =>
  useBatch.setState({ cards: variations.map((settings) => ({ settings })) }),
);
onEngineEvent('batch.result', ({ index, result }) =>
  useBatch.setState(({ cards }) => ({ cards: cards.map((card, at) => (at === index ? { ...card, result } : card)) })),
);
useDocument.subscribe((state, before) => {
  if (state.opened === before.opened) return;
  if (useBatch.getState().running) stopBatch();
  useBatch.setState(BLANK);
});
