import { Mountain, Scan } from 'lucide-react';
import { useCallback, useMemo, useState } from 'react';
import { layerOf } from '../../../graph-runtime/data/field.ts';
import { type Lattice, xAt, yAt, zAt } from '../../../graph-runtime/data/lattice.ts';
import type { Ramp } from '../../../graph-runtime/maths/ramp.ts';
import { fromSrgb } from '../../../graph-runtime/maths/srgb.ts';
import type { Vector2 } from '../../../graph-runtime/maths/vector.ts';
import { runCommand } from '../../commands/registry.ts';
import { IconButton } from '../../controls/Button.tsx';
import { Figures } from '../../controls/Figures.tsx';
import { Select } from '../../controls/Select.tsx';
import { StaleNotice, Unavailable } from '../../controls/Unavailable.tsx';
import { type Choice, type Overview, readOverview } from '../../pictures/readLayer.ts';
import { type Look, paletteOf } from '../../pictures/shading.ts';
import { useInspected } from '../../state/inspected.ts';
import type { RemoteResult } from '../../state/remoteCook.ts';
import { useResult } from '../../state/useResult.ts';
import { formatFloat, formatNumber } from '../../values/format.ts';
import { VALUE_RAMP } from '../../values/legend.ts';
import { Histogram } from './Histogram.tsx';
import { LayerMap } from './LayerMap.tsx';
import '../../controls/inspect.css';
import './layer.css';

const GREY_RAMP: Ramp = [0, 0.25, 0.5, 0.75, 1].map((at) => [at, ...Array(3).fill(fromSrgb(at))]);
const PALETTES: Record<string, Uint8ClampedArray> = { Colour: paletteOf(VALUE_RAMP), Grey: paletteOf(GREY_RAMP) };

function nearestSample(lattice: Lattice, [x, z]: Vector2) {
  const column = Math.round((x - lattice.originX) / lattice.spacingX);
  const row = Math.round((z - lattice.originZ) / lattice.spacingZ);
  return column >= 0 && column < lattice.columns && row >= 0 && row < lattice.rows ? { column, row } : undefined;
}

/** Every layer at one sample of the full lattice, whatever level the map is drawn at. */
function useProbe(target: string, { field, slice }: Overview, place: Vector2 | undefined) {
  const { column, row } = (place && nearestSample(field.lattice, place)) ?? {};
  const read = useCallback(
    (result: RemoteResult, signal: AbortSignal) =>
      result.kind === 'geometry' || column === undefined || row === undefined
        ? undefined
        : result.read({ window: { column, row, slice, columns: 1, rows: 1, slices: 1 }, signal }),
    [column, row, slice],
  );
  const { value } = useResult(target, read);
  return column === undefined ? undefined : value;
}

function LayerView({ target, overview, look }: { target: string; overview: Overview; look: Look }) {
  const [place, setPlace] = useState<Vector2>();
  const probe = useProbe(target, overview, place);
  const { layer, samples, low, high, mean, level } = overview;
  const about = (value: number) => `${level > 0 ? '≈ ' : ''}${formatNumber(value)}`;
  return (
    <div className="inspect-split">
      <LayerMap target={target} overview={overview} look={look} onPoint={setPlace} />
      <aside className="inspect-aside">
        <Histogram values={layerOf(samples, layer)} look={look} marked={probe?.layers.get(layer)?.[0]} />
        <Figures of={{ Lowest: about(low), Mean: about(mean), Highest: about(high) }} />
        {probe ? (
          <section aria-label="Under the cursor">
            <h3>
              x {formatNumber(xAt(probe.lattice, probe.window.column))}, z{' '}
              {formatNumber(zAt(probe.lattice, probe.window.row))}
            </h3>
            <Figures of={Object.fromEntries([...probe.layers].map(([name, [value]]) => [name, formatFloat(value)]))} />
          </section>
        ) : (
          <p className="layer-hint">Point at the map to read it. Drag to pan, and scroll to zoom.</p>
        )}
      </aside>
    </div>
  );
}

export function LayerPanel() {
  const target = useInspected();
  const [choice, setChoice] = useState<Partial<Choice>>({});
  const [colours, setColours] = useState('Colour');
  const [logarithmic, setLogarithmic] = useState(false);
  const [chosenRelief, setRelief] = useState<boolean>();
  const read = useCallback(
    (result: RemoteResult, signal: AbortSignal) =>
      result.kind === 'geometry' ? undefined : readOverview(result, choice, signal),
    [choice],
  );
  const loaded = useResult(target, read);
  const overview = loaded.value;
  const relief = chosenRelief ?? overview?.layer === 'height';
  const look = useMemo(() => {
    if (!overview) return undefined;
    const { layer, low, high } = overview;
    return { layer, relief, scale: { low, high, logarithmic }, palette: PALETTES[colours] };
  }, [overview, relief, logarithmic, colours]);

  if (!overview || !look || !target) {
    return <Unavailable loaded={loaded} hint="Select a height field or a volume to see its layers." />;
  }
  const { kind, layers, lattice } = overview.field;
  return (
    <>
      <div className="toolbar inspect-toolbar">
        <Select
          aria-label="Layer"
          value={overview.layer}
          options={layers}
          onChange={(layer) => setChoice({ ...choice, layer })}
        />
        <Select aria-label="Colours" value={colours} options={Object.keys(PALETTES)} onChange={setColours} />
        <label>
          <input type="checkbox" checked={logarithmic} onChange={() => setLogarithmic(!logarithmic)} />
          Logarithmic
        </label>
        <hr />
        {kind === 'volume' ? (
          <label>
            <input
              type="range"
              aria-label="Slice"
              max={lattice.slices - 1}
              value={choice.slice ?? overview.slice}
              onChange={(event) => setChoice({ ...choice, slice: event.target.valueAsNumber })}
            />
            y {formatNumber(yAt(lattice, overview.slice))} m
          </label>
        ) : (
          <IconButton icon={Mountain} label="Relief" pressed={relief} onClick={() => setRelief(!relief)} />
        )}
        <IconButton icon={Scan} label="Fit" shortcut="F" onClick={() => runCommand('layer.fit')} />
        <span className="spacer" />
        <span className="muted">{target}</span>
      </div>
      <StaleNotice loaded={loaded} />
      <LayerView target={target} overview={overview} look={look} />
    </>
  );
}
