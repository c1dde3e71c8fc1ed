import type { NodeProps } from '@xyflow/react';
import { Ban, Eye, Layers, Link2, type LucideIcon } from 'lucide-react';
import { type CSSProperties, memo } from 'react';
import { useNodeReport } from '../../state/cook.ts';
import { useNodeNotices } from '../../state/notices.ts';
import { display, toggleBypass, toggleTemplate } from './actions.ts';
import { familyStyle } from './families.ts';
import type { NodeData, OperatorNode } from './flowElements.ts';
import { InlineName } from './InlineText.tsx';
import { NoticeBadge, statusText } from './NodeStatus.tsx';
import { PortHandle } from './PortHandle.tsx';
import { nodeId, useNetwork } from './state.ts';
import { Thumbnail } from './Thumbnail.tsx';

interface FlagProps {
  readonly label: 'Display' | 'Template' | 'Bypass';
  readonly icon: LucideIcon;
  readonly on: boolean;
  onToggle(): void;
}

function Flag({ label, icon: Icon, on, onToggle }: FlagProps) {
  return (
    <button
      type="button"
      tabIndex={-1}
      className={`flag flag-${label.toLowerCase()} nodrag`}
      aria-label={label}
      aria-pressed={on}
      data-tooltip={label}
      data-shortcut={label[0]}
      onDoubleClick={(event) => event.stopPropagation()}
      onClick={(event) => {
        event.stopPropagation();
        onToggle();
      }}
    >
      <Icon size={12} aria-hidden />
    </button>
  );
}

/** Kept apart, as the ports and the thumbnail are, from the status that changes many times a second. */
const Flags = memo(
  ({ name, bypass, template, displayed }: Pick<NodeData, 'name' | 'bypass' | 'template' | 'displayed'>) => (
    <div className="node-flags">
      <Flag label="Bypass" icon={Ban} on={bypass} onToggle={() => toggleBypass([name])} />
      <Flag label="Template" icon={Layers} on={template} onToggle={() => toggleTemplate([name])} />
      <Flag label="Display" icon={Eye} on={displayed} onToggle={() => display(name)} />
    </div>
  ),
);

const Operator = memo(
  ({ name, path, typeName, type, shape, colour, preset, displayed, template, bypass }: NodeData) => {
    const report = useNodeReport(path);
    const notices = useNodeNotices(path);
    const renaming = useNetwork((state) => state.renaming === nodeId(name));
    const family = familyStyle(type?.family);
    const classes = [
      'node',
      !type && 'node-unknown',
      type?.nested && 'node-nested',
      bypass && 'node-bypassed',
      colour && 'node-coloured',
      displayed && 'node-displayed',
      shape.outputs.length > 1 && 'node-outputs-named',
    ];
    return (
      <div
        className={classes.filter(Boolean).join(' ')}
        style={{ '--tint': colour ?? family.colour } as CSSProperties}
        data-node={name}
        data-status={report?.status}
        data-tone={notices[0]?.tone}
      >
        <header>
          {renaming ? <InlineName name={name} /> : <strong>{name}</strong>}
          {preset !== undefined && <Link2 size={12} aria-label={`Linked to ${preset}`} />}
          {notices.length > 0 && <NoticeBadge path={path} notices={notices} />}
        </header>
        <Flags {...{ name, bypass, template, displayed }} />
        <Thumbnail path={path} icon={family.Icon} />
        {shape.inputs.map((port, row) => (
          <PortHandle key={port.name} node={name} port={port} row={row} side="input" labelled />
        ))}
        {shape.outputs.map((port, row) => (
          <PortHandle
            key={port.name}
            node={name}
            port={port}
            row={row}
            side="output"
            labelled={shape.outputs.length > 1}
          />
        ))}
        <footer>
          <span data-tooltip={type?.summary}>{type ? typeName : `${typeName} (unknown)`}</span>
          <output aria-live="off">{bypass ? 'bypassed' : statusText(report)}</output>
        </footer>
      </div>
    );
  },
);

/** Passes on only the data, so that moving a node draws nothing in it again. */
export const OperatorView = ({ data }: NodeProps<OperatorNode>) => <Operator {...data} />;
