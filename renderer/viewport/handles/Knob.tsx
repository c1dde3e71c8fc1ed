import type { KeyboardEvent, PointerEvent } from 'react';
import type { Vector3 } from 'three';
import type { Vector2 } from '../../../graph-runtime/data/vector.ts';
import { pixelOf } from '../camera/drag.ts';
import type { Lens } from '../camera/lens.ts';
import { applyChanges, type Changes, dragToEdit } from './editing.ts';

interface KnobProps {
  readonly lens: Lens;
  readonly place: Vector3;
  readonly label: string;
  /** The node that it edits. */
  readonly name: string;
  readonly active?: boolean;
  /** Written beside it. */
  readonly caption?: string;
  changesAt(pixel: Vector2): Changes;
  onFocus?(): void;
  onDoubleClick?(): void;
}

const NUDGES: Record<string, Vector2> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** A dot that is moved with the pointer or the arrow keys. */
export function Knob({ lens, place, label, name, active, caption, changesAt, onFocus, onDoubleClick }: KnobProps) {
  const at = lens.project(place);
  if (!at) return null;
  const drag = (press: PointerEvent) => {
    const grabbed = pixelOf(press);
    const follow = ([x, y]: Vector2) => changesAt([x + at[0] - grabbed[0], y + at[1] - grabbed[1]]);
    dragToEdit(press, { label: `Move ${label.toLowerCase()}`, name, changesAt: follow });
  };
  const nudge = (event: KeyboardEvent) => {
    const step = NUDGES[event.key]?.map((sign) => sign * (event.shiftKey ? 20 : 4));
    if (!step) return;
    event.preventDefault();
    applyChanges(`Move ${label.toLowerCase()}`, name, changesAt([at[0] + step[0], at[1] + step[1]]));
  };
  return (
    <g transform={`translate(${at.join(' ')})`}>
      {/* biome-ignore lint/a11y/useSemanticElements: SVG has no button */}
      <circle
        className="handle-knob"
        r={active ? 6.5 : 5}
        role="button"
        tabIndex={0}
        aria-label={label}
        aria-pressed={active}
        onPointerDown={drag}
        onKeyDown={nudge}
        onFocus={onFocus}
        onDoubleClick={onDoubleClick}
      />
      {caption && (
        <text className="handle-caption" x={10} y={-8}>
          {caption}
        </text>
      )}
    </g>
  );
}
