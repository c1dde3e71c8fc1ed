import { ArrowDown, ArrowUp, X } from 'lucide-react';
import { portsIn, setWires } from '../../../graph-runtime/document/edits/wires.ts';
import { wiresOf } from '../../../graph-runtime/document/wiring.ts';
import { IconButton } from '../../controls/Button.tsx';
import { CopyableFigures } from '../../controls/Copyable.tsx';
import { useNodeReport } from '../../state/cook.ts';
import { edit, pathOf } from '../../state/document.ts';
import { useCatalogue } from '../../state/engine.ts';
import { describeValue, withMoved } from '../../values/params.ts';
import { useShownNode } from './controls/surroundings.ts';
import { Section } from './Section.tsx';

/** The wires of the inputs that take many, whose order matters to a merge or a switch. */
export function WireOrder({ name }: { name: string }) {
  const catalogue = useCatalogue();
  const node = useShownNode((shown) => shown);
  if (!node) return null;
  const ports = Object.entries(portsIn(node, catalogue).inputs).filter(
    ([port, { many }]) => many && wiresOf(node, port).length > 0,
  );
  return ports.map(([port]) => {
    const wires = wiresOf(node, port);
    const change = (changed: readonly string[]) =>
      edit('Change wires', (before) => setWires(before, name, port, changed));
    const rows = wires.map((wire, at) => ({ wire, at }));
    return (
      <Section key={port} title={`Wires into ${port}`}>
        {rows.map(({ wire, at }) => (
          <div key={at} className="control-line wire-row">
            <span className="row-number">{at}</span>
            <span className="spacer">{wire}</span>
            <IconButton
              icon={ArrowUp}
              label={`Move ${wire} up`}
              disabled={at === 0}
              onClick={() => change(withMoved(wires, at, at - 1))}
            />
            <IconButton
              icon={ArrowDown}
              label={`Move ${wire} down`}
              disabled={at === wires.length - 1}
              onClick={() => change(withMoved(wires, at, at + 1))}
            />
            <IconButton icon={X} label={`Disconnect ${wire}`} onClick={() => change(wires.toSpliced(at, 1))} />
          </div>
        ))}
      </Section>
    );
  });
}

/** What the node reported when it cooked. */
export function NodeFigures({ name }: { name: string }) {
  const figures = useNodeReport(pathOf(name))?.info ?? {};
  if (Object.keys(figures).length === 0) return null;
  return (
    <Section title="Result">
      <CopyableFigures className="figures" figures={figures} textOf={describeValue} />
    </Section>
  );
}
