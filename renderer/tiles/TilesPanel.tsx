import { useCallback, useMemo, useState } from 'react';
import type { TileReport } from '../../graph-runtime/cook/api.ts';
import { type Tiling, tilingOf } from '../../graph-runtime/data/tiling.ts';
import { type Graph, own } from '../../graph-runtime/document/types.ts';
import { wiresOf } from '../../graph-runtime/document/wiring.ts';
import { Button } from '../controls/Button.tsx';
import { runExports, showExport } from '../files/exporting.tsx';
import { Figures, Gauge } from '../inspect/Figures.tsx';
import { formatCount, formatDuration, formatTimeLeft } from '../inspect/format.ts';
import { nodeAt, useInspected } from '../inspect/inspected.ts';
import { readOverview } from '../inspect/layer/readLayer.ts';
import { StaleNotice, Unavailable } from '../inspect/Unavailable.tsx';
import { usePanelVisible } from '../shell/panelVisibility.ts';
import { useCook } from '../state/cook.ts';
import { useDocument } from '../state/document.ts';
import { type ExportRun, useExport } from '../state/exportRun.ts';
import type { RemoteResult } from '../state/remoteCook.ts';
import { setSetting, useSetting } from '../state/settings.ts';
import { attempt } from '../state/toasts.ts';
import { useResult } from '../state/useResult.ts';
import { previewTile } from './previewTile.ts';
import { TileMap } from './TileMap.tsx';
import { countByStatus, tileBounds, tiledNodes, timeLeftMs } from './tiles.ts';
import '../inspect/inspect.css';
import './tiles.css';

const OUTCOMES = { running: 'Exporting', done: 'Exported', failed: 'Failed', cancelled: 'Cancelled' };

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

/** The report, if it is of this grid. What was cooking when a run stopped is waiting again. */
function tilesOf(run: ExportRun | undefined, node: string, tiling: Tiling | undefined): TileReport | undefined {
  const tiles = own(run?.report.nodes, node)?.tiles;
  if (!tiles || tiles.columns !== tiling?.columns || tiles.rows !== tiling.rows) return undefined;
  if (run?.state === 'running') return tiles;
  return { ...tiles, status: tiles.status.map((status) => (status === 'cooking' ? 'waiting' : status)) };
}

function RunFigures({ run, tiles }: { run: ExportRun; tiles?: TileReport }) {
  const counts = countByStatus(tiles?.status ?? []);
  const finished = counts.cooked + counts.cached + counts.failed;
  const left = tiles && run.state === 'running' ? timeLeftMs(tiles) : undefined;
  return (
    <section aria-label="Progress">
      <h3>
        {OUTCOMES[run.state]}
        <span>{left === undefined ? formatDuration(run.elapsedMs) : `about ${formatTimeLeft(left)} left`}</span>
      </h3>
      <Gauge share={finished / Math.max(finished + counts.cooking + counts.waiting, 1)} />
      {run.state === 'running' && run.notice && <p className="muted">{run.notice}</p>}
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
  return (
    <section aria-label="Tile">
      <h3>
        Column {tile % tiling.columns}, row {Math.floor(tile / tiling.columns)}
      </h3>
      <Figures
        of={{ Status: tiles?.status[tile], Time: tiles?.ms[tile] ? formatDuration(tiles.ms[tile]) : undefined }}
      />
      {error && <p className="problem-text">{error}</p>}
    </section>
  );
}

function ExportControls({ node, run }: { node: string; run?: ExportRun }) {
  const farm = useSetting<string>('farm', '');
  const onFarm = useExport((state) => state.onFarm);
  const start = () => attempt(() => runExports({ nodes: [node] }));
  return (
    <>
      <label>
        <input type="checkbox" checked={onFarm} onChange={() => useExport.setState({ onFarm: !onFarm })} />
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
      {run && <Button onClick={showExport}>Details</Button>}
      {run?.state === 'running' ? (
        <Button onClick={run.cancel}>Cancel</Button>
      ) : (
        <Button tone="primary" disabled={onFarm && farm.trim() === ''} onClick={start}>
          Export tiles
        </Button>
      )}
    </>
  );
}

function Tiles({ node }: { node: string }) {
  const input = useDocument((state) => inputOf(state.document, node));
  const opened = useDocument((state) => state.opened);
  const visible = usePanelVisible();
  const run = useExport(({ run }) => (visible && run?.opened === opened ? run : undefined));
  const loaded = useTiling(node, input);
  const ground = useResult(input, readGround).value;
  const tiling = loaded.value;
  const tiles = useMemo(() => tilesOf(run, node, tiling), [run, node, tiling]);
  const [pointed, setPointed] = useState<number>();
  const [clicked, setClicked] = useState<number>();
  if (!tiling) return <Unavailable loaded={loaded} hint={`Wire a height field to ${node}.`} />;

  const { columns, rows, cells } = tiling;
  const chosen = clicked !== undefined && clicked < columns * rows ? clicked : undefined;
  const [firstFailed] = Object.keys(tiles?.errors ?? {}).map(Number);
  const described = pointed ?? chosen ?? firstFailed;
  const failure = run?.failure ?? (tiles ? undefined : own(run?.report.nodes, node)?.error);
  const choose = (tile: number) => {
    setClicked(tile);
    previewTile(node, tileBounds(tiling, tile), ground);
  };
  return (
    <>
      <div className="toolbar inspect-toolbar tiles-toolbar">
        <strong>{node}</strong>
        <span className="muted spacer">
          {columns} × {rows} tiles of {cells + 1}²
        </span>
        <ExportControls node={node} run={run} />
      </div>
      <StaleNotice loaded={loaded} />
      {failure && <p className="inspect-error">{failure}</p>}
      <div className="inspect-split">
        <TileMap
          {...{ tiling, ground, chosen, pointed }}
          statuses={tiles?.status}
          onPoint={setPointed}
          onChoose={choose}
        />
        <aside className="inspect-aside tiles-aside">
          {run && <RunFigures run={run} tiles={tiles} />}
          {described === undefined ? (
            <p className="muted">Click a tile to see it in the viewport.</p>
          ) : (
            <TileFigures tile={described} tiling={tiling} tiles={tiles} />
          )}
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
