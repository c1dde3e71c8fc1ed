import { Handle, Position } from '@xyflow/react';
import { type MouseEvent, memo } from 'react';
import { KIND_WORDS } from '../../../graph-runtime/document/wiring.ts';
import { askForPreview, usePreview } from '../../pictures/previews.ts';
import { pathOf } from '../../state/document.ts';
import { portOffset } from './metrics.ts';
import { colourOfKinds, type Port, wireId } from './shapes.ts';
import { portId } from './state.ts';

interface PortHandleProps {
  readonly node: string;
  readonly port: Port;
  readonly row: number;
  readonly side: 'input' | 'output';
  readonly labelled: boolean;
}

function describe({ name, spec, kinds, wires }: Port, side: PortHandleProps['side'], summary?: string): string {
  const notes = [spec.optional && wires.length === 0 && 'optional', spec.many && 'any number of wires'];
  const heading = [`${name}: ${kinds.map((kind) => KIND_WORDS[kind]).join(' or ')}`, ...notes]
    .filter(Boolean)
    .join(', ');
  const from = side === 'input' && wires.length > 0 && `From ${wires.join(', ')}`;
  return [heading, spec.help, from, summary].filter(Boolean).join('\n');
}

/** Pressing an input that has a wire picks that wire up, through the grip that React Flow gives its end. */
function liftWire(event: MouseEvent, node: string, { name, wires }: Port): void {
  const id = wireId({ wire: wires[0], target: node, port: name });
  const grip = event.currentTarget
    .closest('.react-flow')
    ?.querySelector(`[data-id="${id}"] .react-flow__edgeupdater-target`);
  if (!grip || event.button !== 0) return;
  event.stopPropagation();
  grip.dispatchEvent(new window.MouseEvent('mousedown', event.nativeEvent));
}

export const PortHandle = memo(({ node, port, row, side, labelled }: PortHandleProps) => {
  const target = port.wires.length === 1 ? pathOf(port.wires[0]) : undefined;
  const summary = usePreview(target)?.summary;
  const isInput = side === 'input';
  const isOpen = isInput && port.wires.length === 0;
  const classes = ['port', isOpen && 'port-open', port.spec.many && 'port-many'];
  const top = portOffset(row);
  return (
    <>
      <Handle
        id={portId(port.name)}
        type={isInput ? 'target' : 'source'}
        position={isInput ? Position.Left : Position.Right}
        className={classes.filter(Boolean).join(' ')}
        style={{ top, color: colourOfKinds(port.kinds) }}
        data-port={`${side}:${port.name}`}
        data-tooltip={describe(port, side, summary)}
        onPointerEnter={() => target && askForPreview(target)}
        onMouseDownCapture={(event) => isInput && target && !port.spec.many && liftWire(event, node, port)}
      />
      {labelled && (
        <span
          className={`port-label port-label-${side} ${isOpen && port.spec.optional ? 'port-optional' : ''}`}
          style={{ top }}
        >
          {port.name}
        </span>
      )}
    </>
  );
});
