import { useCallback, useMemo, useState } from 'react';
import { isDone, type LastRun, type Run } from '../../../engine/protocol/record.ts';
import type { TileReport } from '../../../graph-runtime/api/cook.ts';
import { formatCount } from '../../../graph-runtime/data/countText.ts';
import type { Graph } from '../../../graph-runtime/data/graph.ts';
import { own } from '../../../graph-runtime/data/json.ts';
import { type Tiling, tilingOf } from '../../../graph-runtime/data/tiling.ts';
import { nodeAt } from '../../../graph-runtime/document/structure.ts';
import { wiresOf } from '../../../graph-runtime/document/wiring.ts';
import { Button } from '../../controls/Button.tsx';
import { Gauge } from '../../controls/Figures.tsx';
import { Paragraph } from '../../controls/Message.tsx';
import { StaleNotice, Unavailable } from '../../controls/Unavailable.tsx';
import { readOverview } from '../../pictures/readLayer.ts';
import { runExports, useOnFarm } from '../../runs/exporting.tsx';
import { showRun } from '../../runs/RunDialog.tsx';
import { ExportFigures, OutputFolder } from '../../runs/RunOutput.tsx';
import { RunStateLabel } from '../../runs/RunState.tsx';
import { useWatching } from '../../runs/watching.ts';
import { useCook } from '../../state/cook.ts';
import { useDocument } from '../../state/document.ts';
import { useInspected } from '../../state/inspected.ts';
import { noticesOf } from '../../state/notices.ts';
import { usePanelVisible } from '../../state/panels.ts';
import { isRunning, lastExport, runWithId, stopRun, useRecord } from '../../state/record.ts';
import type { RemoteResult } from '../../state/remoteCook.ts';
import { tiledNodes } from '../../state/roles.ts';
import { setSetting, useSetting } from '../../state/settings.ts';
import { attempt } from '../../state/toasts.ts';
import { useResult } from '../../state/useResult.ts';
import { formatDuration, formatTimeLeft } from '../../values/format.ts';
import { previewTile } from '../../viewport/view/previewTile.ts';
import { TileMap } from './TileMap.tsx';
import { countByStatus, tileBounds, timeLeftMs } from './tiles.ts';
import '../../controls/inspect.css';
import './tiles.css';

const readGround = (result: RemoteResult, signal: AbortSignal) =>
  result.kind === 'heightField' ? readOverview(result, {}, signal) : undefined;

/** The output that is wired to a node's `in`. */
function inputOf(document: Graph, path: string): string | undefined {
  const node = nodeAt(document, path);
  const [wire] = node ? wiresOf(node, 'in') : [];
  return wire && [...path.split('/').slice(0, -1), wire].join('/');
}

function useTiling(node: string, input: string | undefined) {
  const cook = useCook((state) => state.cook);
  const read = useCallback(
    async (result: RemoteResult) => {
      const { tileSize } = (await cook?.values(node)) ?? {};
      if (result.kind !== 'heightField' || typeof tileSize !== 'number' || tileSize < 2) return undefined;
      return tilingOf(result.lattice, tileSize);
    },
    [cook, node],
  );
  return useResult(input, read);
}

/** The report, unless it is of another grid. What was cooking when a run stopped is waiting again. */
function tilesOf(run: Run | undefined, path: string, tiling: Tiling | undefined): TileReport | undefined {
  const tiles = own(run?.report?.nodes, path)?.tiles;
  if (!tiles || (tiling && (tiles.columns !== tiling.columns || tiles.rows !== tiling.rows))) return undefined;
  if (isRunning(run)) return tiles;
  return { ...tiles, status: tiles.status.map((status) => (status === 'cooking' ? 'waiting' : status)) };
}

/** A run of several exports may have failed for another's sake alone. */
function stateOf(run: Run, path: string): Run['state'] {
  const isWritten = run.failure === undefined && isDone(own(run.report?.nodes, path));
  return run.state === 'failed' && isWritten ? 'finished' : run.state;
}

/** Why this node's tiles were not all written, be the fault its own or upstream. */
function failureOf(run: Run, path: string): string | undefined {
  if (stateOf(run, path) !== 'failed') return undefined;
  const first = noticesOf(run.report).find(({ tone }) => tone === 'error');
  return run.failure ?? own(run.report?.nodes, path)?.error ?? (first && `${first.node}: ${first.message}`);
}

function RunFigures({ run, last, tiles }: { run: Run; last: LastRun; tiles?: TileReport }) {
  if (last.outdated && !isRunning(run)) {
    return (
      <section aria-label="Progress">
        <h3>Out of date</h3>
        <p className="muted">The graph has changed since the last export.</p>
      </section>
    );
  }
  const counts = countByStatus(tiles?.status ?? []);
  const finished = counts.cooked + counts.cached + counts.failed;
  const left = tiles && run.state === 'running' ? timeLeftMs(tiles) : undefined;
  const { node } = run.progress;
  const doing = run.notice ?? (finished === 0 && node && `Cooking ${node}`);
  return (
    <section aria-label="Progress" data-run={stateOf(run, last.path)}>
      <h3>
        <RunStateLabel kind={run.kind} state={stateOf(run, last.path)} />
        <small>{left === undefined ? formatDuration(run.elapsedMs) : `about ${formatTimeLeft(left)} left`}</small>
      </h3>
      <Gauge share={finished / Math.max(finished + counts.cooking + counts.waiting, 1)} />
      {run.state === 'running' && doing && <p className="muted">{doing}</p>}
      <ul className="tile-counts">
        {Object.entries(counts)
          .filter(([status, count]) => count > 0 || status !== 'skipped')
          .map(([status, count]) => (
            <li key={status} className="swatch" data-status={status}>
              {formatCount(count)} {status}
            </li>
          ))}
      </ul>
    </section>
  );
}

function TileFigures({ tile, tiling, tiles }: { tile: number; tiling: Tiling; tiles?: TileReport }) {
  const error = tiles?.errors[tile];
  const ms = tiles?.ms[tile];
  return (
    <section aria-label="Tile">
      <h3>
        Column {tile % tiling.columns}, row {Math.floor(tile / tiling.columns)}
        <small>
          {tiles?.status[tile]}
          {ms ? `, ${formatDuration(ms)}` : ''}
        </small>
      </h3>
      <Paragraph className="problem-text" text={error} />
    </section>
  );
}

function ExportControls({ node, run }: { node: string; run?: Run }) {
  const farm = useSetting<string>('farm', '');
  const onFarm = useOnFarm((state) => state.onFarm);
  const isBusy = useRecord((record) => isRunning(lastExport(record)));
  const start = () => attempt(() => runExports({ nodes: [node] }));
  return (
    <>
      <label>
        <input type="checkbox" checked={onFarm} onChange={() => useOnFarm.setState({ onFarm: !onFarm })} />
        On the farm
      </label>
      {onFarm && (
        <input
          aria-label="Farm address"
          placeholder="redis://host:6379"
          spellCheck={false}
          value={farm}
          onChange={(event) => setSetting('farm', event.target.value)}
        />
      )}
      {run && <Button onClick={() => showRun(run)}>Details</Button>}
      {run && isRunning(run) && <Button onClick={() => stopRun(run)}>Stop</Button>}
      <Button
        tone="primary"
        disabled={isBusy || (onFarm && farm.trim() === '')}
        onClick={({ detail }) => detail > 1 || start()}
      >
        Export tiles
      </Button>
    </>
  );
}

function Tiles({ node }: { node: string }) {
  const input = useDocument((state) => inputOf(state.document, node));
  const visible = usePanelVisible();
  const last = useRecord((record) => own(record.lastRuns, node));
  const run = useRecord((record) => (visible ? runWithId(last?.run, record) : undefined));
  const figures = useRecord((record) => own(record.exportedFigures, node));
  useWatching(run && last && stateOf(run, last.path) === run.state ? run.id : undefined);
  const loaded = useTiling(node, input);
  const ground = useResult(input, readGround).value;
  const tiling = loaded.value;
  const holds = run && last && (isRunning(run) || !last.outdated);
  const tiles = useMemo(() => (holds ? tilesOf(run, last.path, tiling) : undefined), [holds, run, last, tiling]);
  const [pointed, setPointed] = useState<number>();
  const [clicked, setClicked] = useState<number>();
  const chosen = tiling && clicked !== undefined && clicked < tiling.columns * tiling.rows ? clicked : undefined;
  const [firstFailed] = Object.keys(tiles?.errors ?? {}).map(Number);
  const described = pointed ?? chosen ?? firstFailed;
  const failure = holds && failureOf(run, last.path);
  // The map waits for the view's own cook, which may be slow or paused. The export is followed without it.
  if (!tiling && !run) return <Unavailable loaded={loaded} hint={`Wire a height field to ${node}.`} />;
  return (
    <>
      <div className="toolbar inspect-toolbar tiles-toolbar">
        <strong>{node}</strong>
        <span className="muted spacer">
          {tiling && `${tiling.columns} × ${tiling.rows} tiles of ${tiling.cells + 1}²`}
        </span>
        <ExportControls node={node} run={run} />
      </div>
      {tiling && <StaleNotice loaded={loaded} />}
      <Paragraph className="inspect-error" text={failure} />
      <div className="inspect-split">
        {tiling ? (
          <TileMap
            {...{ tiling, ground, chosen, pointed }}
            statuses={tiles?.status}
            onPoint={setPointed}
            onChoose={(tile) => {
              setClicked(tile);
              previewTile(node, tileBounds(tiling, tile), ground);
            }}
          />
        ) : (
          <Unavailable loaded={loaded} hint={`Wire a height field to ${node}.`} />
        )}
        <aside className="inspect-aside tiles-aside">
          {run && last ? (
            <RunFigures run={run} last={last} tiles={tiles} />
          ) : (
            <p>No export since the graph was opened.</p>
          )}
          {tiling && described === undefined && <p className="muted">Click a tile to see it in the viewport.</p>}
          {tiling && described !== undefined && <TileFigures tile={described} tiling={tiling} tiles={tiles} />}
          {run && <OutputFolder path={run.out} />}
          {figures && <ExportFigures node={node} figures={figures} />}
        </aside>
      </div>
    </>
  );
}

export function TilesPanel() {
  const inspected = useInspected();
  const visible = usePanelVisible();
  const document = useDocument((state) => visible && state.document);
  const [node, setNode] = useState<string>();
  if (document) {
    // It stays with its node while the user selects others.
    const nodes = tiledNodes(document);
    const wanted = [inspected, node, ...nodes].find((path) => path !== undefined && nodes.includes(path));
    if (wanted !== node) setNode(wanted);
  }
  if (node === undefined)
    return <p className="empty-state">End the graph with an exportTiles node to see its tiles.</p>;
  return <Tiles key={node} node={node} />;
}
