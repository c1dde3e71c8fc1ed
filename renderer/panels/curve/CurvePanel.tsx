import { type KeyboardEvent, type PointerEvent, useCallback, useMemo, useRef, useState } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { Figures } from '../../controls/Figures.tsx';
import { useSize } from '../../controls/hooks.ts';
import { NumberField } from '../../controls/NumberField.tsx';
import { TextField } from '../../controls/TextField.tsx';
import { StaleNotice, Unavailable } from '../../controls/Unavailable.tsx';
import { useCook } from '../../state/cook.ts';
import { currentGraph, pathOf, useDocument } from '../../state/document.ts';
import { useInspected } from '../../state/inspected.ts';
import { pick } from '../../state/picked.ts';
import { useResult } from '../../state/useResult.ts';
import { percentOf, shownNumber } from '../../values/numbers.ts';
import { readNumber } from '../../values/typedNumbers.ts';
import { loadProfile, type Profile } from './loadProfile.ts';
import { layOut, ProfilePlot } from './ProfilePlot.tsx';
import { isTooSteep, lengthOf, type Station, summaryOf } from './profile.ts';
import '../../controls/inspect.css';
import './curve.css';

const USUAL_LIMIT = 15;
const SLOPE = { unit: 'slope', min: 0, max: 90 } as const;
const metres = (value: number) => `${value.toFixed(Math.abs(value) < 100 ? 2 : 1)} m`;

function ReadOut({ station, limit }: { station: Station; limit: number }) {
  const { distance, y, ground, slope, point } = station;
  const percent = Math.abs(slope) < 89 ? `, ${percentOf(slope).toFixed(1)}%` : '';
  const figures = {
    Along: metres(distance),
    Height: metres(y),
    ...(ground !== undefined && {
      Ground: metres(ground),
      [ground > y ? 'Cut' : 'Fill']: metres(Math.abs(ground - y)),
    }),
    Slope: (
      <span className={isTooSteep(station, limit) ? 'profile-warning' : ''}>{`${slope.toFixed(1)}°${percent}`}</span>
    ),
    Point: point,
  };
  return <Figures of={figures} />;
}

function Chart({ profile: { stations, source }, limit }: { profile: Profile; limit: number }) {
  const ref = useRef<HTMLDivElement>(null);
  const size = useSize(ref);
  const [pointed, setPointed] = useState<number>();
  const layout = useMemo(() => layOut(stations, limit, size), [stations, limit, size]);
  const station = pointed === undefined ? undefined : stations[pointed];
  const across = station ? layout.across(station.distance) : 0;
  const pickPointed = () => station && pick(source, 'point', [station.point]);

  function onPointerMove({ clientX, currentTarget }: PointerEvent) {
    const left = clientX - currentTarget.getBoundingClientRect().left;
    const gap = (index: number) => Math.abs(layout.across(stations[index].distance) - left);
    setPointed(stations.reduce((nearest, _, index) => (gap(index) < gap(nearest) ? index : nearest), 0));
  }

  function onKeyDown(event: KeyboardEvent) {
    const stride = event.shiftKey ? Math.ceil(stations.length / 20) : 1;
    const moves = { ArrowLeft: -stride, ArrowRight: stride, Home: -Infinity, End: Infinity };
    const move = (moves as Record<string, number>)[event.key];
    if (move) setPointed(Math.max(0, Math.min((pointed ?? 0) + move, stations.length - 1)));
    else if (event.key === 'Enter') pickPointed();
    else return;
    event.preventDefault();
  }

  return (
    <div
      ref={ref}
      className="inspect-stage profile"
      role="slider"
      aria-label="Distance along the curve"
      aria-valuenow={station?.distance ?? 0}
      aria-valuemax={layout.length}
      tabIndex={0}
      onPointerMove={onPointerMove}
      onPointerLeave={() => setPointed(undefined)}
      onClick={pickPointed}
      onKeyDown={onKeyDown}
    >
      <svg aria-hidden="true">
        {size.height > 80 && <ProfilePlot stations={stations} limit={limit} layout={layout} />}
        {station && (
          <g className="profile-cursor">
            <line x1={across} x2={across} y1={layout.top} y2={layout.bottom} />
            <circle cx={across} cy={layout.up(station.y)} r={3.5} />
          </g>
        )}
      </svg>
      {station && (
        <output style={across < size.width / 2 ? { left: across + 12 } : { right: size.width - across + 12 }}>
          <ReadOut station={station} limit={limit} />
        </output>
      )}
    </div>
  );
}

function Summary({ profile: { stations, ground }, limit }: { profile: Profile; limit: number }) {
  const { steepest, tooSteep, deepestCut, highestFill } = summaryOf(stations, limit);
  return (
    <footer className="inspect-footer profile-summary">
      <span>Length {metres(lengthOf(stations))}</span>
      <span>Steepest {steepest.toFixed(1)}°</span>
      {tooSteep > 0 ? (
        <span className="swatch profile-steep">Too steep for {metres(tooSteep)}</span>
      ) : (
        <span>Never too steep</span>
      )}
      {ground && <span className="swatch profile-cut">Cut up to {metres(deepestCut)}</span>}
      {ground && <span className="swatch profile-fill">Fill up to {metres(highestFill)}</span>}
    </footer>
  );
}

function useTemplated(): string[] {
  return useDocument(
    useShallow((state) =>
      Object.entries(currentGraph(state).layout?.nodes ?? {})
        .filter(([, { template }]) => template)
        .map(([name]) => pathOf(name, state)),
    ),
  );
}

export function CurvePanel() {
  const target = useInspected();
  const cook = useCook((state) => state.cook);
  const templated = useTemplated();
  const [curve, setCurve] = useState(0);
  const [typedLimit, setTypedLimit] = useState<number>();
  // The ground may change while the curve does not, so this is read again for every cook.
  const read = useCallback(
    async (_: unknown, signal: AbortSignal) =>
      cook && target !== undefined ? loadProfile(cook, { target, templated, curve }, signal) : undefined,
    [cook, target, templated, curve],
  );
  const loaded = useResult(target, read);
  const profile = loaded.value;
  if (!profile)
    return <Unavailable loaded={loaded} hint="Select a curve, or a node made from one, to see its profile." />;

  const graphLimit = profile.limit ?? USUAL_LIMIT;
  const limit = typedLimit ?? graphLimit;
  return (
    <>
      <div className="toolbar inspect-toolbar">
        <label htmlFor="profile-limit">
          Slope limit
          <TextField
            viewOnly
            id="profile-limit"
            label="Slope limit"
            inputMode="decimal"
            placeholder={`${shownNumber(graphLimit, SLOPE, false)}°`}
            value={typedLimit === undefined ? '' : `${shownNumber(typedLimit, SLOPE, false)}°`}
            onCommit={(text) => setTypedLimit(text.trim() === '' ? undefined : readNumber(text, SLOPE, limit))}
          />
        </label>
        {profile.curves > 1 && (
          <span className="control-line muted">
            Curve
            <NumberField
              plain
              viewOnly
              label="Curve"
              range={{ whole: true, min: 1, max: profile.curves }}
              value={Math.min(curve + 1, profile.curves)}
              onChange={(number) => setCurve(Number(number) - 1)}
            />
            of {profile.curves}
          </span>
        )}
        <span className="spacer" />
        <span className="muted">
          {profile.source}
          {profile.ground ? ` against ${profile.ground}` : '. Template a height field to see the ground.'}
        </span>
      </div>
      <StaleNotice loaded={loaded} />
      <Chart profile={profile} limit={limit} />
      <Summary profile={profile} limit={limit} />
    </>
  );
}
