import { Check } from 'lucide-react';
import { memo } from 'react';
import type { VariationResult } from '../../../engine/protocol/batch.ts';
import { isDone, type RunState } from '../../../engine/protocol/record.ts';
import { counted } from '../../../graph-runtime/data/countText.ts';
import { nodeAt } from '../../../graph-runtime/document/structure.ts';
import { Button } from '../../controls/Button.tsx';
import { Paragraph } from '../../controls/Message.tsx';
import { ExportFigures, FileList, OutputFolder } from '../../runs/RunOutput.tsx';
import { useCatalogue } from '../../state/engine.ts';
import { noticesOf } from '../../state/notices.ts';
import { formatDuration } from '../../values/format.ts';
import { applyVariation, type Card, useBatch } from './batch.ts';

/** What a card with no result says, by how its batch stands. */
const UNCOOKED: Record<RunState, string> = {
  running: 'Waiting…',
  stopped: 'Stopped',
  failed: 'Not cooked',
  finished: 'Not cooked',
};

function Written({ result: { files, out, ms, nodes } }: { result: VariationResult }) {
  const varied = useBatch((state) => state.varied);
  const catalogue = useCatalogue();
  if (files.length === 0) return null;
  const exported = Object.entries(nodes).filter(([path, report]) => {
    const { type = '' } = nodeAt(varied, path) ?? {};
    const { writesFiles, onRequest } = catalogue.find(type) ?? {};
    return writesFiles && !onRequest && isDone(report);
  });
  return (
    <>
      <OutputFolder path={out} />
      <details>
        <summary className="muted">
          {counted(files.length, 'file')}, {formatDuration(ms)}
        </summary>
        {exported.map(([path, { info }]) => (
          <ExportFigures key={path} node={path} figures={info} />
        ))}
        <FileList files={files} />
      </details>
    </>
  );
}

function Notices({ result }: { result: VariationResult }) {
  const notices = noticesOf(result).map(({ tone, node, message }) => ({ tone, text: `${node}: ${message}` }));
  if (result.error !== undefined) notices.unshift({ tone: 'error', text: result.error });
  return notices.map(({ tone, text }) => (
    <Paragraph key={text} className={tone === 'error' ? 'problem-text' : 'variation-warning'} text={text} />
  ));
}

export const VariationCard = memo(({ card: { settings, result }, batch }: { card: Card; batch: RunState }) => {
  const title = settings.map(({ name, text }) => `${name} = ${text}`).join(', ') || 'As it is';
  const hasFailed = result?.ok === false;
  const blank = result ? (hasFailed ? 'Failed' : 'Nothing to draw') : UNCOOKED[batch];
  return (
    <li className="variation" aria-label={title} aria-busy={!result && batch === 'running'} data-failed={hasFailed}>
      {result?.picture ? <img src={result.picture} alt="" /> : <div className="variation-blank">{blank}</div>}
      <header>
        <strong className="spacer">{title}</strong>
        <Button icon={Check} tone="quiet" onClick={() => applyVariation(settings)}>
          Apply
        </Button>
      </header>
      {result && <Notices result={result} />}
      {result && <Written result={result} />}
    </li>
  );
});
