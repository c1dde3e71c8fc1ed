/** Keeps a draft of unsaved work with the engine, and brings one back after a crash. */
import type { Draft } from '../../engine/protocol/recovery.ts';
import { parseDocument } from '../../graph-runtime/document/parse.ts';
import { serialiseDocument } from '../../graph-runtime/document/serialise.ts';
import { messageOf } from '../../graph-runtime/errors.ts';
import { isDirty, loadDocument, useDocument } from '../state/document.ts';
import { engine, onReconnect } from '../state/engine.ts';
import { isSuperseded } from '../state/remoteCook.ts';
import { toast } from '../state/toasts.ts';
import { documentName } from './graphFile.ts';

const AUTOSAVE_MS = 1000;
const id = crypto.randomUUID();

export const dropOwnDraft = (): Promise<void> => engine.call('recovery.drop', { id });

function updateDraft(): Promise<void> {
  if (!isDirty()) return dropOwnDraft();
  const { file, folder, stamp, document } = useDocument.getState();
  const text = serialiseDocument(document);
  return engine.call('recovery.keep', { id, name: documentName(), file, folder, stamp, text, time: Date.now() });
}

export function startAutosave(): void {
  let isDue = false;
  let hasWarned = false;
  const update = async () => {
    isDue = false;
    try {
      await updateDraft();
      hasWarned = false;
    } catch (error) {
      if (hasWarned || isSuperseded(error)) return;
      hasWarned = true;
      toast(`Autosave failed. ${messageOf(error)}`, { tone: 'error' });
    }
  };
  useDocument.subscribe((state, before) => {
    if (isDirty(before) && !isDirty(state)) update();
    if (!isDirty(state) || state.document === before.document || isDue) return;
    isDue = true;
    setTimeout(update, AUTOSAVE_MS);
  });
  onReconnect(update);
}

export async function recover(draft: Draft): Promise<void> {
  const { file, folder, stamp } = draft;
  loadDocument(parseDocument(draft.text, draft.name), { file, folder, stamp });
  // The old draft goes only once this window's own has replaced it.
  await updateDraft();
  await engine.call('recovery.drop', { id: draft.id });
}
