import { CircleAlert, TriangleAlert } from 'lucide-react';
import type { Notice } from '../../../engine/protocol/record.ts';
import type { NodeReport } from '../../../graph-runtime/api/cook.ts';
import { revealNode } from '../../state/document.ts';
import { formatDuration } from '../../values/format.ts';

export function statusText(report: NodeReport | undefined): string {
  if (!report) return '';
  // What a freeze holds matters more than how long it took to read.
  const { state } = report.info;
  if (report.status !== 'failed' && (state === 'frozen' || state === 'stale')) return state;
  if (report.status === 'skipped') return '';
  return report.status === 'cooked' ? formatDuration(report.ms) : report.status;
}

/** The worst that is wrong in or under a node. A click goes to the node at fault. */
export function NoticeBadge({ path, notices }: { path: string; notices: readonly Notice[] }) {
  const [{ tone, node }] = notices;
  const Icon = tone === 'error' ? CircleAlert : TriangleAlert;
  const lines = notices
    .slice(0, 4)
    .map((notice) => (notice.node === path ? notice.message : `${notice.node}: ${notice.message}`));
  return (
    <button
      type="button"
      tabIndex={-1}
      className={`node-badge nodrag tone-${tone}`}
      aria-label={`Go to the ${tone}`}
      data-tooltip={lines.join('\n')}
      onClick={(event) => {
        event.stopPropagation();
        revealNode(node);
      }}
    >
      <Icon size={14} aria-hidden />
    </button>
  );
}
