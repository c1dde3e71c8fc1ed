/** The export in progress, or the last one. It has a cook of its own, so editing goes on beside it. */
import { create } from 'zustand';
import type { CookRequest } from '../../engine/protocol/cook.ts';
import type { CookReport, Progress } from '../../graph-runtime/cook/api.ts';
import { messageOf } from '../../graph-runtime/errors.ts';
import { useDocument } from './document.ts';
import { onEngineEvent } from './engine.ts';
import { openRemoteCook } from './remoteCook.ts';

export interface ExportRun {
  readonly request: CookRequest & { readonly out: string };
  /** The document's `opened` at the start. */
  readonly opened: number;
  readonly state: 'running' | 'done' | 'failed' | 'cancelled';
  readonly progress: Progress;
  readonly report: CookReport;
  /** Why the run as a whole failed. A node's own failure is in the report. */
  readonly failure?: string;
  /** What a farm is waiting for. */
  readonly notice?: string;
  readonly elapsedMs: number;
  cancel(): void;
}

/** `onFarm` sends exports of tiles to the farm, however they are started. It is not kept, so no start surprises. */
export const useExport = create<{ run?: ExportRun; onFarm: boolean }>(() => ({ onFarm: false }));

/** Resolves when it is over, however it ends. */
export async function startExport(request: ExportRun['request'], nodes?: readonly string[]): Promise<ExportRun> {
  const cook = openRemoteCook(request);
  const began = performance.now();
  let run: ExportRun = {
    request,
    opened: useDocument.getState().opened,
    state: 'running',
    progress: { done: 0, total: 0 },
    report: { ok: true, nodes: {}, files: [] },
    elapsedMs: 0,
    cancel() {
      update({ state: 'cancelled' });
      cook.close();
    },
  };
  function update(change: Partial<ExportRun>) {
    if (run.state !== 'running') return;
    run = { ...run, ...change, elapsedMs: performance.now() - began };
    useExport.setState({ run });
  }
  update({});
  const stopListening = onEngineEvent('cook.activity', ({ cook: id, progress, report, notice }) => {
    if (id === cook.id) update({ progress, report, notice });
  });
  await cook.run(nodes).then(
    (report) => update({ report, state: report.ok ? 'done' : 'failed' }),
    (error) => update({ failure: messageOf(error), state: 'failed' }),
  );
  stopListening();
  cook.close();
  return run;
}
