import { Check, Copy } from 'lucide-react';
import { useEffect, useState } from 'react';
import { attempt } from '../state/toasts.ts';
import { labelOf } from '../values/params.ts';
import './copyable.css';

const TICK_MS = 1500;

interface CopyableProps {
  /** What the text is, for a screen reader. */
  readonly label: string;
  readonly text: string;
}

/** Text that a click copies. */
export function CopyButton({ label, text }: CopyableProps) {
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(false), TICK_MS);
    return () => clearTimeout(timer);
  }, [copied]);
  const copy = () => attempt(() => navigator.clipboard.writeText(text).then(() => setCopied(true)));
  const Icon = copied ? Check : Copy;
  return (
    <button type="button" className="copyable" aria-label={`Copy ${label}`} data-copied={copied} onClick={copy}>
      <span>{text}</span>
      <Icon size={12} aria-hidden />
    </button>
  );
}

/** A figure to type into another program. That has a field for each number of a vector, so each is copied by itself. */
function Copyable({ label, text }: CopyableProps) {
  const parts = text.split(', ').map((part, at) => ({ part, at }));
  const isVector = parts.length > 1 && parts.every(({ part }) => Number.isFinite(Number(part)));
  return (
    <span className="copyables">
      {isVector ? (
        parts.map(({ part, at }) => <CopyButton key={at} label={`${label} ${at + 1}`} text={part} />)
      ) : (
        <CopyButton label={label} text={text} />
      )}
    </span>
  );
}

interface CopyableFiguresProps<Value> {
  readonly figures: Readonly<Record<string, Value>>;
  readonly className?: string;
  textOf(value: Value): string;
}

export function CopyableFigures<Value>({ figures, className, textOf }: CopyableFiguresProps<Value>) {
  return (
    <dl className={className}>
      {Object.entries(figures).map(([name, value]) => (
        <div key={name}>
          <dt>{labelOf(name)}</dt>
          <dd>
            <Copyable label={labelOf(name)} text={textOf(value)} />
          </dd>
        </div>
      ))}
    </dl>
  );
}
