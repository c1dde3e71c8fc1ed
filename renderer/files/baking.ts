import { own } from '../../graph-runtime/document/types.ts';
import { recook } from '../state/cook.ts';
import { useDocument } from '../state/document.ts';
import { startExport, useExport } from '../state/exportRun.ts';
import { toast } from '../state/toasts.ts';
import { showExport } from './exporting.tsx';

/** Has a node that writes only on request, such as `freeze`, write its files beside the graph. */
export async function bake(path: string): Promise<void> {
  if (useExport.getState().run?.state === 'running') return showExport();
  const { document: graph, file, folder } = useDocument.getState();
  if (!file || !folder) return toast('Save the graph first: the baked files go beside it.');
  const { state, report } = await startExport({ graph, folder, out: folder }, [path]);
  // The document is as it was, so nothing else would have the new files read.
  recook();
  if (state === 'done') toast(`Baked ${path}.`, { tone: 'success' });
  if (state === 'failed') {
    const reason = own(report.nodes, path)?.error ?? `${path} was not baked.`;
    toast(reason, { tone: 'error', action: { title: 'Details', run: showExport } });
  }
}
