import { Check, Images, Play, Square, Terminal } from 'lucide-react';
import { memo } from 'react';
import { Button } from '../controls/Button.tsx';
import { attempt, toast } from '../state/toasts.ts';
import { BatchSetup } from './BatchSetup.tsx';
import { applyVariation, type Card, currentForm, graphName, startBatch, stopBatch, useBatch } from './batch.ts';
import { commandLine } from './commandLine.ts';
import './batch.css';

const VariationCard = memo(({ card: { settings, result } }: { card: Card }) => {
  const title = settings.map(({ name, text }) => `${name} = ${text}`).join(', ') || 'As it is';
  const nodes = Object.entries(result?.nodes ?? {});
  const errors = [result?.error ?? [], ...nodes.map(([name, { error }]) => (error ? `${name}: ${error}` : []))].flat();
  const warnings = nodes.flatMap(([name, node]) => node.warnings.map((warning) => `${name}: ${warning}`));
  const files = result?.files.length
    ? `${result.files.length} ${result.files.length === 1 ? 'file' : 'files'}, ${(result.ms / 1000).toFixed(1)} s`
    : '';
  return (
    <li className="variation" aria-label={title} aria-busy={!result}>
      {result?.picture ? <img src={result.picture} alt="" /> : <div className="variation-blank" />}
      <header>
        <strong>{title}</strong>
        <span className="muted spacer">{result ? files : 'Waiting…'}</span>
        <Button icon={Check} tone="quiet" disabled={settings.length === 0} onClick={() => applyVariation(settings)}>
          Apply
        </Button>
      </header>
      {errors.map((text) => (
        <p key={text} className="problem-text">
          {text}
        </p>
      ))}
      {warnings.map((text) => (
        <p key={text} className="variation-warning">
          {text}
        </p>
      ))}
    </li>
  );
});

async function copyCommand(): Promise<void> {
  await navigator.clipboard.writeText(commandLine(graphName(), currentForm(), navigator.userAgent.includes('Windows')));
  toast('Copied. Save the graph, and run the command in its folder.');
}

export function BatchPanel() {
  const { cards, running, error } = useBatch();
  return (
    <div className="batch">
      <form className="batch-setup" onSubmit={(event) => event.preventDefault()}>
        <BatchSetup />
        <div className="batch-actions">
          <Button type="submit" icon={Images} onClick={() => attempt(() => startBatch(false))}>
            Preview
          </Button>
          {running ? (
            <Button icon={Square} onClick={stopBatch}>
              Stop
            </Button>
          ) : (
            <Button icon={Play} tone="primary" onClick={() => attempt(() => startBatch(true))}>
              Cook all
            </Button>
          )}
          <Button icon={Terminal} tone="quiet" onClick={() => attempt(copyCommand)}>
            Copy command
          </Button>
        </div>
        {running && <progress value={cards.filter(({ result }) => result).length} max={Math.max(cards.length, 1)} />}
        {error && (
          <p className="problem-text" role="alert">
            {error}
          </p>
        )}
      </form>
      {cards.length === 0 ? (
        <p className="empty-state">
          Choose a parameter and its values, then preview the variations or cook their files.
        </p>
      ) : (
        <ul className="contact-sheet" aria-label="Variations">
          {cards.map((card, index) => (
            <VariationCard key={index} card={card} />
          ))}
        </ul>
      )}
    </div>
  );
}
