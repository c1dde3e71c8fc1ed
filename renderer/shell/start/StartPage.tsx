import { FilePlus, FolderOpen, History, Mountain, Trash2, X } from 'lucide-react';
import { useState } from 'react';
import type { Draft } from '../../../engine/protocol/recovery.ts';
import type { Example } from '../../../engine/protocol/session.ts';
import { Button, IconButton } from '../../controls/Button.tsx';
import { ask, Dialog, showDialog } from '../../controls/Dialog.tsx';
import { chooseAndOpen, mayDiscard, newGraph, openFile, recentFiles } from '../../files/graphFile.ts';
import { recover } from '../../files/recovery.ts';
import { engine, useEngine } from '../../state/engine.ts';
import { attempt } from '../../state/toasts.ts';
import logo from '../../theme/logo.svg';
import { formatTime } from '../../values/format.ts';
import { baseName, folderOf } from '../../values/paths.ts';
import './start.css';

export const FIRST_EXAMPLE = 'road';
const LEADING = [FIRST_EXAMPLE, 'level'];

/** Closes the page, and then does what was chosen. */
type Choose = (action?: () => Promise<void>) => void;

function Drafts({ found, choose }: { found: readonly Draft[]; choose: Choose }) {
  const [drafts, setDrafts] = useState(found);
  const open = async (draft: Draft) => {
    if (await mayDiscard()) await recover(draft);
  };
  const discard = async ({ id, name }: Draft) => {
    if (!(await ask(`Discard the unsaved changes to ${name}?`, 'This cannot be undone.', ['Discard']))) return;
    await engine.call('recovery.drop', { id });
    setDrafts(drafts.filter((draft) => draft.id !== id));
  };
  return drafts.map((draft) => (
    <div key={draft.id} className="banner">
      <History size={14} aria-hidden />
      <span className="spacer">
        <strong>{draft.name}</strong> has unsaved changes from {formatTime(draft.time)}.
      </span>
      <Button tone="primary" onClick={() => choose(() => open(draft))}>
        Recover
      </Button>
      <IconButton icon={Trash2} label="Discard" onClick={() => attempt(() => discard(draft))} />
    </div>
  ));
}

function Sidebar({ choose }: { choose: Choose }) {
  const version = useEngine((state) => state.greeting.version);
  const recent = recentFiles();
  return (
    <aside>
      <header>
        <img src={logo} alt="" width={40} height={40} />
        <div>
          <h2>Talus</h2>
          <small>Version {version}</small>
        </div>
      </header>
      <Button icon={FilePlus} onClick={() => choose(newGraph)}>
        New graph
      </Button>
      <Button icon={FolderOpen} onClick={() => choose(chooseAndOpen)}>
        Open…
      </Button>
      <h3>Recent</h3>
      {recent.length === 0 && <small>Graphs that you open or save will be listed here.</small>}
      {recent.map((path) => (
        <button
          key={path}
          type="button"
          className="recent-file"
          data-tooltip={path}
          onClick={() => choose(() => openFile(path))}
        >
          <span>{baseName(path)}</span>
          <small>{folderOf(path)}</small>
        </button>
      ))}
    </aside>
  );
}

function ExampleCard({ example, choose }: { example: Example; choose: Choose }) {
  const { path, title, description, thumbnail } = example;
  return (
    <button type="button" className="card" onClick={() => choose(() => openFile(path))}>
      <span className="card-picture">
        {thumbnail ? <img src={thumbnail} alt="" /> : <Mountain size={32} strokeWidth={1} />}
      </span>
      <strong>{title}</strong>
      <small data-tooltip={description}>{description}</small>
    </button>
  );
}

export async function showStartPage(): Promise<void> {
  const [examples, drafts] = await Promise.all([
    engine.call('session.examples', null),
    engine.call('recovery.list', null),
  ]);
  examples.sort((a, b) => Number(LEADING.includes(b.name)) - Number(LEADING.includes(a.name)));
  const action = await showDialog<() => Promise<void>>((choose) => (
    <Dialog title="Start" className="start-page" bare onClose={choose}>
      <Sidebar choose={choose} />
      <section>
        <Drafts found={drafts} choose={choose} />
        <header>
          <h3>Examples</h3>
          <IconButton icon={X} label="Close" onClick={() => choose()} />
        </header>
        <div className="cards">
          {examples.map((example) => (
            <ExampleCard key={example.name} example={example} choose={choose} />
          ))}
        </div>
      </section>
    </Dialog>
  ));
  await action?.();
}
