import { isDone, type Run } from '../../engine/protocol/record.ts';
import { own } from '../../graph-runtime/data/json.ts';
import { Button } from '../controls/Button.tsx';
import { Dialog, showDialog } from '../controls/Dialog.tsx';
import { Paragraph } from '../controls/Message.tsx';
import { NoticeRow } from '../controls/NoticeRow.tsx';
import { desktop } from '../state/desktop.ts';
import { noticesOf } from '../state/notices.ts';
import { isRunning, runWithId, stopRun, useRecord } from '../state/record.ts';
import { toast } from '../state/toasts.ts';
import { ExportFigures, FileList, OutputFolder } from './RunOutput.tsx';
import { describeRun } from './RunState.tsx';
import { isWatched, useWatching } from './watching.ts';

function Numbers({ run: { kind, state, writers, report } }: { run: Run }) {
  if (kind !== 'export' || state === 'running' || state === 'stopped') return null;
  return writers.map((node) => {
    const its = own(report?.nodes, node);
    return its && isDone(its) && <ExportFigures key={node} node={node} figures={its.info} />;
  });
}

/** Closing it leaves the run going. */
function RunDialog({ opened, onClose }: { opened: Run; onClose(): void }) {
  const run = useRecord((record) => runWithId(opened.id, record)) ?? opened;
  useWatching(run.id);
  const { out, state, progress, report, failure, notice } = run;
  const isOver = !isRunning(run);
  const { done, total } = progress.tiles ?? progress;
  const footer = (
    <>
      {desktop && isOver && <Button onClick={() => desktop?.showInFolder(out)}>Show the folder</Button>}
      {!isOver && <Button onClick={() => stopRun(run)}>Stop</Button>}
      <Button tone="primary" data-autofocus onClick={() => onClose()}>
        {isOver ? 'Done' : 'Continue in the background'}
      </Button>
    </>
  );
  return (
    <Dialog title={describeRun(run)} className={`run-dialog run-${state}`} footer={footer} onClose={onClose}>
      <OutputFolder path={out} />
      {!isOver && (
        <label className="muted">
          <progress value={done} max={Math.max(total, 1)} />
          {notice ?? `Cooking ${progress.node ?? ''}`}
        </label>
      )}
      {state === 'stopped' && <p>It is not complete. The files that were finished are kept.</p>}
      <Paragraph className="problem-text" text={failure} />
      {noticesOf(report).map((item) => (
        <NoticeRow key={`${item.node} ${item.message}`} notice={item} onFollow={onClose} />
      ))}
      <Numbers run={run} />
      <FileList files={report?.files ?? []} />
    </Dialog>
  );
}

let isShowing = false;

/** Shows an export or a bake, in progress or over. */
export async function showRun(run: Run): Promise<void> {
  if (isShowing) return;
  isShowing = true;
  await showDialog((close) => <RunDialog opened={run} onClose={close} />);
  isShowing = false;
}

/** Tells how a run ended, unless that is on screen already: a toast would only cover it. */
export function announce(run: Run): void {
  if (run.state === 'stopped' || isWatched(run.id)) return;
  toast(`${describeRun(run)}.`, {
    tone: run.state === 'finished' ? 'success' : 'error',
    action: { title: 'Details', run: () => showRun(run) },
  });
}
