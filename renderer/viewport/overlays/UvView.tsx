import { formatCount } from '../../../graph-runtime/data/countText.ts';
import './uvView.css';
import { X } from 'lucide-react';
import { type PointerEvent, type SyntheticEvent, useEffect, useMemo, useRef, useState, type WheelEvent } from 'react';
import { MathUtils } from 'three';
import type { Geometry } from '../../../graph-runtime/data/geometry.ts';
import { IconButton } from '../../controls/Button.tsx';
import { Select } from '../../controls/Select.tsx';
import type { Bitmaps } from '../../state/images.ts';
import { usePicked } from '../../state/picked.ts';
import { uvMatrix } from '../geometry/Wardrobe.ts';
import { useOptions } from '../scene/options.ts';
import { drawLayout, layoutOf, MOST_FACES, type Sheet, sheetsOf, type UvWindow } from './uvLayout.ts';

const WHOLE: UvWindow = { x: 0.5, y: 0.5, span: 1.1 };

/** The 3D view below must not turn or zoom too. */
const keep = (event: SyntheticEvent) => event.stopPropagation();

function uvSetsOf({ attributes }: Geometry): string[] {
  const named = [...attributes.corner, ...attributes.point];
  return [
    ...new Set(named.flatMap(([name, { type }]) => (/^uv\d?$/.test(name) && type.startsWith('vector') ? name : []))),
  ].sort();
}

interface CanvasProps {
  readonly sheet: Sheet;
  readonly set: string;
  readonly bitmaps: Bitmaps;
  readonly picked?: ReadonlySet<number>;
}

function UvCanvas({ sheet, set, bitmaps, picked }: CanvasProps) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [shown, setShown] = useState(WHOLE);
  const colour = sheet.mesh.materials.get(sheet.material)?.maps.colour;
  const texture = colour?.uvSet === Number(set.slice(2) || 1) - 1 ? colour : undefined;
  const image = texture && bitmaps.get(texture.image.hash);
  const layout = useMemo(() => layoutOf(sheet, set, uvMatrix(texture ?? {}), picked), [sheet, set, texture, picked]);
  useEffect(() => drawLayout(canvas.current as HTMLCanvasElement, layout, image, shown), [layout, image, shown]);

  function zoom({ clientX, clientY, deltaY, currentTarget }: WheelEvent) {
    const { left, top, width } = currentTarget.getBoundingClientRect();
    const [across, down] = [(clientX - left) / width - 0.5, (clientY - top) / width - 0.5];
    setShown(({ x, y, span }) => {
      const next = MathUtils.clamp(span * Math.exp(deltaY / 600), 0.002, 2000);
      return { x: x + across * (span - next), y: y + down * (span - next), span: next };
    });
  }
  function pan({ movementX, movementY, pointerId, currentTarget }: PointerEvent) {
    if (!currentTarget.hasPointerCapture(pointerId)) return;
    const width = currentTarget.clientWidth;
    setShown(({ x, y, span }) => ({ x: x - (movementX * span) / width, y: y - (movementY * span) / width, span }));
  }
  return (
    <canvas
      ref={canvas}
      aria-label="UV layout"
      onWheel={zoom}
      onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
      onPointerMove={pan}
      onDoubleClick={() => setShown(WHOLE)}
    />
  );
}

export function UvView({ geometry, bitmaps, target }: { geometry: Geometry; bitmaps: Bitmaps; target: string }) {
  const sheets = useMemo(() => sheetsOf(geometry), [geometry]);
  const [chosen, setChosen] = useState({ sheet: 0, set: 'uv' });
  const picked = usePicked();
  const index = chosen.sheet < sheets.length ? chosen.sheet : 0;
  const sheet = sheets.at(index);
  const sets = sheet ? uvSetsOf(sheet.mesh) : [];
  const set = sets.includes(chosen.set) ? chosen.set : sets.at(0);
  const isPicked = picked.target === target && picked.domain === 'primitive' && sheet?.mesh === geometry;
  return (
    <section
      className="viewport-card uv-view"
      aria-label="UV view"
      onPointerDown={keep}
      onPointerMove={keep}
      onWheel={keep}
    >
      <header>
        {sheet && (
          <Select
            aria-label="Material"
            value={index}
            options={[...sheets.keys()]}
            titleOf={(at) => sheets[at].title}
            onChange={(at) => setChosen({ ...chosen, sheet: at })}
          />
        )}
        {set && (
          <Select
            aria-label="UV set"
            value={set}
            options={sets}
            onChange={(name) => setChosen({ ...chosen, set: name })}
          />
        )}
        <IconButton icon={X} label="Close the UV view" onClick={() => useOptions.setState({ uvView: false })} />
      </header>
      {sheet && set ? (
        <UvCanvas {...{ sheet, set, bitmaps }} picked={isPicked ? picked.elements : undefined} />
      ) : (
        <p className="muted">{sheet ? 'These faces have no UVs.' : 'There are no faces.'}</p>
      )}
      {sheet && sheet.faces.length > MOST_FACES && <p className="muted">The first {formatCount(MOST_FACES)} faces</p>}
    </section>
  );
}
