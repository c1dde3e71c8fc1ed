import type { Notice } from '../../engine/protocol/record.ts';
import type { CookReport } from '../../graph-runtime/api/cook.ts';
import { addToList } from '../../graph-runtime/data/bins.ts';
import { sameJson } from '../../graph-runtime/document/nesting.ts';
import { type RecordState, useRecord } from './record.ts';

const NONE: readonly Notice[] = [];

let index = { notices: NONE, byNode: new Map<string, Notice[]>() };

function indexNotices({ notices: all }: RecordState): Map<string, Notice[]> {
  if (index.notices === all) return index.byNode;
  const byNode = new Map<string, Notice[]>();
  for (const notice of all) {
    const names = notice.node.split('/');
    for (let depth = 1; depth <= names.length; depth++) {
      const path = names.slice(0, depth).join('/');
      addToList(byNode, path, notice);
    }
  }
  for (const [path, notices] of byNode) {
    const old = index.byNode.get(path);
    if (old && sameJson(old, notices)) byNode.set(path, old);
  }
  index = { notices: all, byNode };
  return byNode;
}

/** What is wrong with a node and with the nodes inside it, errors first. */
export const useNodeNotices = (path: string): readonly Notice[] =>
  useRecord((state) => indexNotices(state).get(path) ?? NONE);

/** What is wrong anywhere in the graph, errors first. */
export const useProblems = (): readonly Notice[] => useRecord((state) => state.notices);

/** What went wrong in one run, errors first. */
export function noticesOf(report: CookReport | undefined): Notice[] {
  const notices = Object.entries(report?.nodes ?? {}).flatMap(([node, { error, warnings }]): Notice[] => [
    ...(error === undefined ? [] : [{ tone: 'error' as const, node, message: error }]),
    ...warnings.filter((message) => message !== error).map((message) => ({ tone: 'warning' as const, node, message })),
  ]);
  return notices.sort((a, b) => a.tone.localeCompare(b.tone));
}
