/**
 * Keeps one cook open for the document as it stands. Nothing cooks until a panel asks for a result.
 *
 * An edit replaces the cook at once. During a gesture that would starve the viewport, so there the current cook
 * finishes its first picture, and the next starts from wherever the hand has got to by then.
 */
import { create } from 'zustand';
import type { NodeReport, Progress } from '../../graph-runtime/cook/api.ts';
import type { Problem } from '../../graph-runtime/document/check.ts';
import { cooksAlike, sameJson } from '../../graph-runtime/document/nesting.ts';
import { own } from '../../graph-runtime/document/types.ts';
import { useDocument } from './document.ts';
import { engine, onEngineEvent, onReconnect } from './engine.ts';
import { openRemoteCook, type RemoteCook } from './remoteCook.ts';
import { toast } from './toasts.ts';

export interface CookState {
  readonly cook?: RemoteCook;
  /** By node path. The last cook's stay until the new one reports, so that nothing flickers. */
  readonly reports: Readonly<Record<string, NodeReport>>;
  readonly progress: Progress;
  readonly busy: boolean;
  /** While paused, `cook` is closed and panels keep what they last showed. */
  readonly paused: boolean;
  /** What is wrong with the document, found without cooking. */
  readonly problems: readonly Problem[];
}

const IDLE = { reports: {}, progress: { done: 0, total: 0 }, busy: false };
const FIRST_REPORT_MS = 1000;
const CHECK_DELAY_MS = 100;
const MOST_RESTARTS = 3;
const RESTART_SPAN_MS = 120_000;

export const useCook = create<CookState>(() => ({ ...IDLE, problems: [], paused: false }));

export const useNodeReport = (path: string): NodeReport | undefined => useCook((state) => own(state.reports, path));

let reportedBy: string | undefined;
let waitingFor: RemoteCook | undefined;

async function check({ id, signal }: RemoteCook): Promise<void> {
  const problems = await engine.call('cook.check', { cook: id }).catch(() => undefined);
  if (problems && !signal.aborted && !sameJson(problems, useCook.getState().problems)) useCook.setState({ problems });
}

/** Opens a new cook, which also looks at the imported files again. */
export function recook(): void {
  if (useCook.getState().paused) return;
  const { document: graph, folder, steps } = useDocument.getState();
  useCook.getState().cook?.close();
  const cook = openRemoteCook({ graph, folder, steps });
  useCook.setState({ cook });
  // The picture comes first, and a drag is checked only when it pauses.
  setTimeout(() => cook.signal.aborted || check(cook), CHECK_DELAY_MS);
  // A cook that no panel reads from never reports.
  setTimeout(() => {
    if (!cook.signal.aborted && reportedBy !== cook.id) useCook.setState(IDLE);
  }, FIRST_REPORT_MS);
}

export function pauseCooking(paused: boolean): void {
  useCook.getState().cook?.close();
  useCook.setState({ ...IDLE, paused });
  recook();
}

let restarts: number[] = [];

/** A graph that kills the engine, by taking all the memory perhaps, would do so again after every restart. */
function resumeAfterRestart(): void {
  restarts = [...restarts, Date.now()].slice(-MOST_RESTARTS);
  if (restarts.length < MOST_RESTARTS || Date.now() - restarts[0] > RESTART_SPAN_MS) {
    toast('The engine stopped and was restarted. Nothing was lost.');
    recook();
    return;
  }
  restarts = [];
  pauseCooking(true);
  toast('The engine keeps stopping, so cooking is paused. Undo the last change, then resume.', { tone: 'error' });
}

function followDocument(): void {
  const { document, folder, steps, gesture } = useDocument.getState();
  const { cook } = useCook.getState();
  const request = cook?.request;
  if (request?.folder === folder && request.steps === steps && cooksAlike(request.graph, document)) return;
  if (!cook || !gesture) {
    recook();
  } else if (waitingFor !== cook) {
    waitingFor = cook;
    cook.firstPicture().then(() => cook.signal.aborted || recook());
  }
}

/** Keeps the old object for a report that has not changed, so that its node is not drawn again. */
function shareUnchanged(reports: CookState['reports']): CookState['reports'] {
  const before = useCook.getState().reports;
  const entries = Object.entries(reports).map(([path, report]) => {
    const old = own(before, path);
    return [path, sameJson(old, report) ? old : report];
  });
  return Object.fromEntries(entries);
}

export function startCooking(): void {
  onEngineEvent('cook.activity', ({ cook, report, progress, busy }) => {
    const current = useCook.getState().cook;
    if (cook !== current?.id || current.signal.aborted) return;
    reportedBy = cook;
    useCook.setState({ reports: shareUnchanged(report.nodes), progress, busy });
  });
  useDocument.subscribe((state, before) => {
    if (state.opened === before.opened) return followDocument();
    useCook.setState({ ...IDLE, problems: [], paused: false });
    recook();
  });
  onReconnect(resumeAfterRestart);
  // Coming back from another program is when an imported file is likely to have changed.
  window.addEventListener('focus', () => useCook.getState().busy || recook());
}
