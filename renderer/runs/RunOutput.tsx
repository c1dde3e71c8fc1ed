import { FileCheck } from 'lucide-react';
import type { Figures } from '../../engine/protocol/record.ts';
import type { CookReport } from '../../graph-runtime/api/cook.ts';
import { formatCount } from '../../graph-runtime/data/countText.ts';
import { CopyableFigures, CopyButton } from '../controls/Copyable.tsx';
import './runs.css';

const MOST_LISTED = 200;

export function OutputFolder({ path }: { path: string }) {
  return (
    <p className="run-folder">
      <span className="muted">To</span>
      <CopyButton label="the folder’s path" text={path} />
    </p>
  );
}

/** What an export reported, such as the numbers to type into an engine's importer. */
export function ExportFigures({ node, figures }: { node: string; figures: Figures }) {
  if (Object.keys(figures).length === 0) return null;
  return (
    <section className="run-figures" aria-label={`Numbers of ${node}`}>
      <h3>
        {node} <span className="muted">numbers for the importer</span>
      </h3>
      <CopyableFigures figures={figures} textOf={String} />
    </section>
  );
}

export function FileList({ files }: Pick<CookReport, 'files'>) {
  return (
    <ul className="run-files" aria-label="Files">
      {files.slice(0, MOST_LISTED).map(({ path, status }) => (
        <li key={path}>
          <FileCheck size={14} aria-hidden />
          <span>{path}</span>
          <small>{status}</small>
        </li>
      ))}
      {files.length > MOST_LISTED && (
        <li className="muted">
          <span />
          and {formatCount(files.length - MOST_LISTED)} more
        </li>
      )}
    </ul>
  );
}
