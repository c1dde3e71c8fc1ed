import { FileCheck } from 'lucide-react';
import { useEffect, useState } from 'react';
import type { CookRequest } from '../../engine/protocol/cook.ts';
import type { CookReport, Progress } from '../../graph-runtime/cook/api.ts';
import type { Graph } from '../../graph-runtime/document/types.ts';
import { messageOf } from '../../graph-runtime/errors.ts';
import { Button } from '../controls/Button.tsx';
import { Dialog, showDialog } from '../controls/Dialog.tsx';
import { NoticeRow } from '../problems/ProblemsPanel.tsx';
import { noticesOf } from '../problems/useProblems.ts';
import { desktop } from '../shell/desktop.ts';
import { useDocument } from '../state/document.ts';
import { getCatalogue, onEngineEvent } from '../state/engine.ts';
import { openRemoteCook } from '../state/remoteCook.ts';
import { toast } from '../state/toasts.ts';
import { pickPath, workingFolder } from './pickPath.tsx';
import './files.css';

interface ExportProps {
  readonly request: CookRequest & { readonly out: string };
  readonly nodes?: readonly string[];
  onClose(): void;
}

function ExportDialog({ request, nodes, onClose }: ExportProps) {
  const [progress, setProgress] = useState<Progress>({ done: 0, total: 0 });
  const [report, setReport] = useState<CookReport>();
  const [failure, setFailure] = useState<string>();

  useEffect(() => {
    const cook = openRemoteCook(request);
    const stopListening = onEngineEvent('cook.activity', (activity) => {
      if (activity.cook === cook.id) setProgress(activity.progress);
    });
    cook.run(nodes).then(setReport, (error) => setFailure(messageOf(error)));
    return () => {
      stopListening();
      cook.close();
    };
  }, [request, nodes]);

  const isOver = report !== undefined || failure !== undefined;
  const outcome = report?.ok ? 'Exported' : 'The export failed';
  const footer = (
    <>
      {desktop && isOver && <Button onClick={() => desktop?.showInFolder(request.out)}>Show the folder</Button>}
      <Button tone={isOver ? 'primary' : 'plain'} data-autofocus onClick={() => onClose()}>
        {isOver ? 'Done' : 'Cancel'}
      </Button>
    </>
  );
  return (
    <Dialog title={isOver ? outcome : 'Exporting…'} className="export-dialog" footer={footer} onClose={onClose}>
      <p className="muted">To {request.out}</p>
      {!isOver && (
        <label className="muted">
          <progress value={progress.done} max={Math.max(progress.total, 1)} />
          Cooking {progress.node}
        </label>
      )}
      {failure && <p className="problem-text">{failure}</p>}
      <ul aria-label="Files">
        {report?.files.map(({ path, status }) => (
          <li key={path}>
            <FileCheck size={14} aria-hidden />
            <span>{path}</span>
            <small>{status}</small>
          </li>
        ))}
      </ul>
      {noticesOf([], report?.nodes ?? {}).map((notice) => (
        <NoticeRow key={`${notice.node} ${notice.message}`} notice={notice} onFollow={onClose} />
      ))}
    </Dialog>
  );
}

function writesFiles({ nodes }: Graph): boolean {
  return Object.values(nodes).some(
    ({ type, version, graph }) => getCatalogue().find(type, version)?.writesFiles || (graph && writesFiles(graph)),
  );
}

/** Cooks the given nodes, by path, or every node that writes files. */
export async function runExports(options: { nodes?: readonly string[]; chooseFolder?: boolean } = {}): Promise<void> {
  const { document: graph, file, folder } = useDocument.getState();
  if (!writesFiles(graph)) return toast('There is nothing to export yet: add an export node.');
  const mustAsk = options.chooseFolder || !file;
  const out = mustAsk
    ? await pickPath({ title: 'Export to a folder', mode: 'folder', folder: workingFolder() })
    : folder;
  if (!out) return;
  await showDialog((close) => <ExportDialog request={{ graph, folder, out }} nodes={options.nodes} onClose={close} />);
}
