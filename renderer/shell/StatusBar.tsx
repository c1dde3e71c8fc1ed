import { CircleAlert, TriangleAlert } from 'lucide-react';
import { isBatch, type Notice, type Run } from '../../engine/protocol/record.ts';
import { counted } from '../../graph-runtime/data/countText.ts';
import { Message } from '../controls/Message.tsx';
import { showRun } from '../runs/RunDialog.tsx';
import { RunStateLabel } from '../runs/RunState.tsx';
import { pauseCooking, useCook } from '../state/cook.ts';
import { currentGraph, revealNode, useDocument } from '../state/document.ts';
import { useEngine } from '../state/engine.ts';
import { useMapPlace } from '../state/mapPlace.ts';
import { useProblems } from '../state/notices.ts';
import { showPanel } from '../state/panels.ts';
import { isRunning, useRecord } from '../state/record.ts';

function Activity() {
  const connected = useEngine((state) => state.connected);
  const busy = useCook((state) => state.busy);
  const { done, total, node } = useCook((state) => state.progress);
  const paused = useCook((state) => state.paused);
  if (connected && paused) {
    return (
      <button type="button" className="activity" data-state="paused" onClick={() => pauseCooking(false)}>
        Cooking is paused. Click to resume.
      </button>
    );
  }
  const state = connected ? (busy ? 'cooking' : 'ready') : 'lost';
  const words = { lost: 'Waiting for the engine…', cooking: `Cooking ${node ?? ''}`, ready: 'Ready' };
  return (
    <span className="activity" data-state={state}>
      {words[state]}
      {state === 'cooking' && <progress aria-label="Cook progress" value={done} max={Math.max(total, 1)} />}
    </span>
  );
}

function RunButton({ run }: { run: Run }) {
  const { done, total } = run.progress.tiles ?? run.progress;
  return (
    <button
      type="button"
      data-tooltip="Show the details"
      onClick={() => (isBatch(run) ? showPanel('batch') : showRun(run))}
    >
      <RunStateLabel kind={run.kind} state={run.state} />
      {isRunning(run) && (
        <progress
          aria-label={isBatch(run) ? 'Batch progress' : 'Export progress'}
          value={done}
          max={Math.max(total, 1)}
        />
      )}
      {/* Until there are tiles to count, the bar knows only the jobs so far, and looks nearly full. */}
      {isRunning(run) && !run.progress.tiles && run.progress.node}
    </button>
  );
}

/** The last run, and any other that is still going. */
function Runs() {
  const runs = useRecord((record) => record.runs);
  return runs.filter((run, at) => at === 0 || isRunning(run)).map((run) => <RunButton key={run.id} run={run} />);
}

function Problems() {
  const notices = useProblems();
  const ofTone = (tone: Notice['tone']) => notices.filter((notice) => notice.tone === tone);
  const [errors, warnings] = [ofTone('error'), ofTone('warning')];
  const [first] = errors;
  return (
    <>
      {first && (
        <button type="button" className="first-error" onClick={() => first.node && revealNode(first.node)}>
          {first.node && `${first.node}: `}
          <Message text={first.message} />
        </button>
      )}
      <span className="spacer" />
      <MapPlace />
      <button
        type="button"
        aria-label={`${counted(errors.length, 'error')}, ${counted(warnings.length, 'warning')}`}
        data-tooltip="Show the problems"
        onClick={() => showPanel('problems')}
      >
        <span className={first ? 'tone-error' : ''}>
          <CircleAlert size={12} /> {errors.length}
        </span>
        <span className={warnings.length > 0 ? 'tone-warning' : ''}>
          <TriangleAlert size={12} /> {warnings.length}
        </span>
      </button>
    </>
  );
}

/** Five decimals are about a metre. */
function MapPlace() {
  const degrees = useMapPlace((state) => state.degrees);
  if (!degrees) return null;
  const [east, north] = ['EW', 'NS'].map(
    (letters, axis) => `${Math.abs(degrees[axis]).toFixed(5)}° ${letters[Number(degrees[axis] < 0)]}`,
  );
  return <span className="map-place">{`${east}, ${north}`}</span>;
}

export function StatusBar() {
  const nodes = useDocument((state) => Object.keys(currentGraph(state).nodes).length);
  const selected = useDocument((state) => state.selection.length);
  const threads = useEngine((state) => state.greeting.threads);
  return (
    <footer className="status-bar">
      <Activity />
      <Runs />
      <Problems />
      <span>
        {selected > 0 && `${selected} of `}
        {counted(nodes, 'node')}
      </span>
      <span>{counted(threads, 'thread')}</span>
    </footer>
  );
}
