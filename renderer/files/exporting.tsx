import { FileCheck } from 'lucide-react';
import type { Graph } from '../../graph-runtime/document/types.ts';
import { Button } from '../controls/Button.tsx';
import { Dialog, showDialog } from '../controls/Dialog.tsx';
import { formatCount } from '../inspect/format.ts';
import { upstreamOf } from '../inspect/inspected.ts';
import { NoticeRow } from '../problems/ProblemsPanel.tsx';
import { noticesOf } from '../problems/useProblems.ts';
import { desktop } from '../shell/desktop.ts';
import { showPanel } from '../shell/docking.ts';
import { useDocument } from '../state/document.ts';
import { getCatalogue } from '../state/engine.ts';
import { type ExportRun, startExport, useExport } from '../state/exportRun.ts';
import { getSetting } from '../state/settings.ts';
import { toast } from '../state/toasts.ts';
import { tiledNodes } from '../tiles/tiles.ts';
import { askConsent, needingConsent } from './consent.tsx';
import { pickPath, workingFolder } from './pickPath.tsx';
import './files.css';

const MOST_LISTED = 200;
const TITLES = {
  running: 'Exporting…',
  done: 'Exported',
  failed: 'The export failed',
  cancelled: 'The export was cancelled',
};

/** Closing it leaves the export running. */
function ExportDialog({ onClose }: { onClose(): void }) {
  const { request, state, progress, report, failure, cancel } = useExport(({ run }) => run as ExportRun);
  const isOver = state !== 'running';
  const { done, total } = progress.tiles ?? progress;
  const footer = (
    <>
      {desktop && isOver && <Button onClick={() => desktop?.showInFolder(request.out)}>Show the folder</Button>}
      {!isOver && <Button onClick={cancel}>Cancel</Button>}
      <Button tone="primary" data-autofocus onClick={() => onClose()}>
        {isOver ? 'Done' : 'Continue in the background'}
      </Button>
    </>
  );
  return (
    <Dialog title={TITLES[state]} className="export-dialog" footer={footer} onClose={onClose}>
      <p className="muted">To {request.out}</p>
      {!isOver && (
        <label className="muted">
          <progress value={done} max={Math.max(total, 1)} />
          Cooking {progress.node}
        </label>
      )}
      {failure && <p className="problem-text">{failure}</p>}
      {noticesOf([], report.nodes).map((notice) => (
        <NoticeRow key={`${notice.node} ${notice.message}`} notice={notice} onFollow={onClose} />
      ))}
      <ul aria-label="Files">
        {report.files.slice(0, MOST_LISTED).map(({ path, status }) => (
          <li key={path}>
            <FileCheck size={14} aria-hidden />
            <span>{path}</span>
            <small>{status}</small>
          </li>
        ))}
      </ul>
      {report.files.length > MOST_LISTED && (
        <p className="muted">and {formatCount(report.files.length - MOST_LISTED)} more</p>
      )}
    </Dialog>
  );
}

let isShowing = false;

/** Shows the export in progress, or the last one. */
export async function showExport(): Promise<void> {
  if (isShowing) return;
  isShowing = true;
  await showDialog((close) => <ExportDialog onClose={close} />);
  isShowing = false;
}

function announce({ state }: ExportRun): void {
  if (isShowing || state === 'cancelled') return;
  toast(`${TITLES[state]}.`, {
    tone: state === 'done' ? 'success' : 'error',
    action: { title: 'Details', run: showExport },
  });
}

function writesFiles({ nodes }: Graph): boolean {
  return Object.values(nodes).some(({ type, version, graph }) => {
    const found = getCatalogue().find(type, version);
    return (found?.writesFiles && !found.onRequest) || (graph && writesFiles(graph));
  });
}

interface ExportOptions {
  /** By path. Unset means every node that writes files. */
  readonly nodes?: readonly string[];
  readonly chooseFolder?: boolean;
}

/** Tiles are exported in the background, with their map showing; anything else starts behind a dialog. */
export async function runExports({ nodes, chooseFolder }: ExportOptions = {}): Promise<void> {
  if (useExport.getState().run?.state === 'running') return showExport();
  const { document: graph, file, folder } = useDocument.getState();
  if (!writesFiles(graph)) return toast('There is nothing to export yet: add an export node.');
  const reached = nodes?.flatMap((path) => upstreamOf(graph, path));
  const hasTiles = tiledNodes(graph).some((path) => reached?.includes(path) ?? true);
  const farm = hasTiles && useExport.getState().onFarm ? getSetting('farm', '').trim() : undefined;
  if (farm === '') return toast('Give the farm’s address in the Tiles panel, or untick “On the farm”.');
  const out =
    chooseFolder || !file
      ? await pickPath({ title: 'Export to a folder', mode: 'folder', folder: workingFolder() })
      : folder;
  if (!out) return;
  const commands = needingConsent(graph, nodes);
  const allowCommands = commands.length > 0;
  if (allowCommands && !(await askConsent({ graph, folder, out }, commands))) return;
  startExport({ graph, folder, out, farm, allowCommands }, nodes).then(announce);
  if (hasTiles) showPanel('tiles');
  else await showExport();
}
