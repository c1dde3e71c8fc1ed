import { Images, Play, Square, Terminal } from 'lucide-react';
import type { Run } from '../../../engine/protocol/record.ts';
import { Button } from '../../controls/Button.tsx';
import { Paragraph } from '../../controls/Message.tsx';
import { RunStateLabel } from '../../runs/RunState.tsx';
import { isRunning, runWithId, useRecord } from '../../state/record.ts';
import { attempt, toast } from '../../state/toasts.ts';
import { formatDuration } from '../../values/format.ts';
import { BatchSetup } from './BatchSetup.tsx';
import { type Card, currentForm, graphName, startBatch, stopBatch, useBatch } from './batch.ts';
import { commandLine } from './commandLine.ts';
import { VariationCard } from './VariationCard.tsx';
import './batch.css';

async function copyCommand(): Promise<void> {
  await navigator.clipboard.writeText(commandLine(graphName(), currentForm(), navigator.userAgent.includes('Windows')));
  toast('Copied. Save the graph, and run the command in its folder.');
}

function Outcome({ run, cards }: { run: Run; cards: readonly Card[] }) {
  const count = (ok: boolean) => cards.filter(({ result }) => result?.ok === ok).length;
  const [good, failed] = [count(true), count(false)];
  return (
    <section className="batch-outcome" aria-label="Progress">
      <header>
        <RunStateLabel kind={run.kind} state={run.state} />
        {isRunning(run) && (
          <Button icon={Square} onClick={stopBatch}>
            Stop
          </Button>
        )}
      </header>
      {isRunning(run) && <progress value={good + failed} max={Math.max(cards.length, 1)} />}
      <p className="muted">
        {good} of {cards.length} {run.kind === 'batch' ? 'cooked' : 'drawn'}
        {failed > 0 && `, ${failed} failed`}
        {!isRunning(run) && `, in ${formatDuration(run.elapsedMs)}`}
      </p>
      {isRunning(run) && run.notice && <p className="muted">{run.notice}</p>}
    </section>
  );
}

export function BatchPanel() {
  const { cards, run: id, refusal } = useBatch();
  const run = useRecord((record) => runWithId(id, record));
  const isWriting = isRunning(run) && run?.kind === 'batch';
  const error = refusal ?? run?.failure;
  return (
    <div className="batch">
      <form className="batch-setup" onSubmit={(event) => event.preventDefault()}>
        <BatchSetup />
        <div className="batch-actions">
          <Button type="submit" icon={Images} disabled={isWriting} onClick={() => startBatch(false)}>
            Preview
          </Button>
          <Button
            icon={Play}
            tone="primary"
            disabled={isWriting}
            onClick={({ detail }) => detail > 1 || startBatch(true)}
          >
            Cook all
          </Button>
          <Button icon={Terminal} tone="quiet" onClick={() => attempt(copyCommand)}>
            Copy command
          </Button>
        </div>
        {run && refusal === undefined && <Outcome run={run} cards={cards} />}
        <Paragraph className="problem-text" role="alert" text={error} />
      </form>
      {run && cards.length > 0 ? (
        <ul className="contact-sheet" aria-label="Variations">
          {cards.map((card, index) => (
            <VariationCard key={index} card={card} batch={run.state} />
          ))}
        </ul>
      ) : (
        <p className="empty-state">
          Choose a parameter and its values, then preview the variations or cook their files.
        </p>
      )}
    </div>
  );
}
