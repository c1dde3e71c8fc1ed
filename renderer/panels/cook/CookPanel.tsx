import { useEffect, useState } from 'react';
import type { CacheUse, NodeReport } from '../../../graph-runtime/api/cook.ts';
import { formatCount } from '../../../graph-runtime/data/countText.ts';
import { Gauge } from '../../controls/Figures.tsx';
import { useCook } from '../../state/cook.ts';
import { revealNode } from '../../state/document.ts';
import { engine } from '../../state/engine.ts';
import { useInspected } from '../../state/inspected.ts';
import { usePanelVisible } from '../../state/panels.ts';
import { lastExport, useRecord } from '../../state/record.ts';
import { formatBytes, formatDuration } from '../../values/format.ts';
import '../../controls/inspect.css';
import './cook.css';

const CACHE_POLL_MS = 1000;

function CacheSizes() {
  const [use, setUse] = useState<CacheUse>();
  useEffect(() => {
    const ask = () => engine.call('cook.cacheUse', null).then(setUse, () => {});
    ask();
    const timer = setInterval(ask, CACHE_POLL_MS);
    return () => clearInterval(timer);
  }, []);
  const size = (title: string, bytes = 0, budget = 0) => (
    <div>
      <p className="muted">{title}</p>
      <p>
        {formatBytes(bytes)} <span className="muted">of {formatBytes(budget)}</span>
      </p>
      <Gauge share={bytes / budget} />
    </div>
  );
  return (
    <footer className="cache-sizes">
      {size('Cache in memory', use?.memoryBytes, use?.memoryBudget)}
      {size('Cache on disk', use?.diskBytes, use?.diskBudget)}
    </footer>
  );
}

function NodeRow({ path, report, longest }: { path: string; report: NodeReport; longest: number }) {
  const { status, ms, cooks, blocks, error } = report;
  const allBlocks = blocks.cooked + blocks.cached;
  const jobs = `${formatCount(cooks)} jobs; ${formatCount(blocks.cooked)} blocks cooked, ${formatCount(blocks.cached)} cached`;
  return (
    <button
      type="button"
      className="cook-row"
      data-status={status}
      aria-current={useInspected() === path}
      data-tooltip={`${path}\n${error ?? jobs}`}
      onClick={() => revealNode(path)}
    >
      <span>{path}</span>
      <Gauge share={ms / longest} />
      <span>{cooks > 0 ? formatDuration(ms) : '–'}</span>
      <span className="muted">{allBlocks > 0 ? `${blocks.cooked} / ${allBlocks}` : '–'}</span>
      <span className="swatch muted">{status}</span>
    </button>
  );
}

function Profile({ ofExport, onChoose }: { ofExport: boolean; onChoose(ofExport: boolean): void }) {
  const previewed = useCook((state) => state.reports);
  const exported = useRecord((record) => lastExport(record)?.report?.nodes);
  const rows = Object.entries((ofExport && exported) || previewed)
    .filter(([, { status }]) => status !== 'skipped')
    .sort(([, a], [, b]) => b.ms - a.ms);
  const total = rows.reduce((sum, [, { ms }]) => sum + ms, 0);
  const cooked = rows.filter(([, { cooks }]) => cooks > 0).length;
  return (
    <>
      <div className="toolbar inspect-toolbar">
        <select aria-label="Cook" value={Number(ofExport)} onChange={(event) => onChoose(event.target.value === '1')}>
          <option value={0}>Since the last edit</option>
          <option value={1} disabled={!exported}>
            The last export
          </option>
        </select>
        <span className="spacer" />
        <span className="muted" role="status">
          {formatDuration(total)} in {cooked} of {rows.length} nodes
        </span>
      </div>
      <div className="cook-rows">
        <div className="cook-row cook-heading">
          <span>Node</span>
          <span />
          <span>Time</span>
          <span data-tooltip="Blocks cooked, of those needed">Blocks</span>
          <span>Status</span>
        </div>
        {rows.map(([path, report]) => (
          <NodeRow key={path} path={path} report={report} longest={rows[0][1].ms} />
        ))}
        {rows.length === 0 && <p className="empty-state">Nothing has cooked yet.</p>}
      </div>
      <CacheSizes />
    </>
  );
}

export function CookPanel() {
  const [ofExport, setOfExport] = useState(false);
  return usePanelVisible() && <Profile ofExport={ofExport} onChoose={setOfExport} />;
}
