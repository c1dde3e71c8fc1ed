import { Vector3 } from 'three';
import type { Vector2 } from '../../../graph-runtime/data/vector.ts';
import { onGround, surfaceUnder, tidy } from './editing.ts';
import { Rings, rotationOf, Spokes } from './gizmos.tsx';
import type { HandleProps } from './Handles.tsx';
import { Knob } from './Knob.tsx';

/** An [x, z] lies on the ground. An [x, y, z] also gets arrows. */
export function PositionHandle({ view, frame: { lens }, edited, handle: { position } }: HandleProps<'position'>) {
  const value = edited.value<number[]>(position);
  if (!value) return null;
  const { name } = edited;
  const isFlat = value.length === 2;
  const place = isFlat ? onGround(view, value[0], value[1]) : new Vector3(...value);
  const changesFor = (next: number[]) => ({ [position]: tidy(view, next) });
  const changesAt = (pixel: Vector2) => {
    const { x, y, z } = surfaceUnder(view, pixel, place.y);
    return changesFor(isFlat ? [x, z] : [x, y, z]);
  };
  return (
    <>
      {!isFlat && <Spokes verb="Move" centre={place} {...{ lens, name, value, changesFor }} />}
      <Knob label={position} caption={position} {...{ lens, place, name, changesAt }} />
    </>
  );
}

export function TransformHandle({ view, frame: { lens, options }, edited, handle }: HandleProps<'transform'>) {
  const [translate, rotate, scale, pivot = [0, 0, 0]] = [
    handle.translate,
    handle.rotate,
    handle.scale,
    handle.pivot,
  ].map((param) => edited.value<number[]>(param));
  const { name } = edited;
  const centre = new Vector3(...pivot).add(new Vector3(...(translate ?? [])));
  const common = { lens, name, centre };
  const setting = (param?: string) => (value: number[]) => ({ [param as string]: value });
  if (options.gizmo === 'rotate' && rotate)
    return <Rings {...common} value={rotate} changesFor={setting(handle.rotate)} />;
  if (options.gizmo === 'scale' && scale) {
    const rotation = rotationOf(rotate ?? [0, 0, 0]);
    return <Spokes {...common} verb="Scale" rotation={rotation} value={scale} changesFor={setting(handle.scale)} />;
  }
  if (!translate) return null;
  const changesFor = (value: number[]) => setting(handle.translate)(tidy(view, value));
  const changesAt = (pixel: Vector2) =>
    changesFor(
      lens
        .placeBeside(pixel, centre)
        .sub(new Vector3(...pivot))
        .toArray(),
    );
  return (
    <>
      <Spokes {...common} verb="Move" value={translate} changesFor={changesFor} />
      <Knob label={handle.translate} place={centre} {...{ lens, name, changesAt }} />
    </>
  );
}
