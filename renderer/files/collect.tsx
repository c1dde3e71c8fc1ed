import { counted } from '../../graph-runtime/data/countText.ts';
import { Button } from '../controls/Button.tsx';
import { Dialog, showDialog } from '../controls/Dialog.tsx';
import { finishEdits, useDocument } from '../state/document.ts';
import { engine } from '../state/engine.ts';
import { fileName } from './graphFile.ts';
import { pickPath, workingFolder } from './pickPath.tsx';

/** The open graph stays as it is, and where it is. */
export async function collect(): Promise<void> {
  finishEdits();
  const name = `${fileName().replace(/\.talus$/, '')} collected`;
  const to = await pickPath({ title: 'Collect into a new folder', mode: 'save', folder: workingFolder(), name });
  if (!to) return;
  const { document: graph, folder } = useDocument.getState();
  const { file, files, notes, faults } = await engine.call('presets.collect', { graph, folder, name: fileName(), to });
  const beside = files === 0 ? 'It reads no other file.' : `Beside it: ${counted(files, 'file')} that it reads.`;
  const written = `The graph is at ${file}. ${beside}`;
  await showDialog((close) => (
    <Dialog
      title={faults.length > 0 ? 'Collected, but not whole' : 'Collected'}
      onClose={close}
      footer={
        <Button tone="primary" data-autofocus onClick={() => close()}>
          Close
        </Button>
      }
    >
      {[written, ...faults, ...notes].map((line) => (
        <p key={line}>{line}</p>
      ))}
    </Dialog>
  ));
}
