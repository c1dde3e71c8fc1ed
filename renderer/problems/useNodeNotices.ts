import { sameJson } from '../../graph-runtime/document/nesting.ts';
import { type CookState, useCook } from '../state/cook.ts';
import { type Notice, noticesOf } from './useProblems.ts';

const NONE: readonly Notice[] = [];

let index: Pick<CookState, 'problems' | 'reports'> & { byNode: Map<string, Notice[]> } = {
  problems: [],
  reports: {},
  byNode: new Map(),
};

function indexNotices({ problems, reports }: CookState): Map<string, Notice[]> {
  if (index.problems === problems && index.reports === reports) return index.byNode;
  const byNode = new Map<string, Notice[]>();
  for (const notice of noticesOf(problems, reports)) {
    const names = notice.node.split('/');
    for (let depth = 1; depth <= names.length; depth++) {
      const path = names.slice(0, depth).join('/');
      byNode.set(path, [...(byNode.get(path) ?? []), notice]);
    }
  }
  for (const [path, notices] of byNode) {
    const old = index.byNode.get(path);
    if (old && sameJson(old, notices)) byNode.set(path, old);
  }
  index = { problems, reports, byNode };
  return byNode;
}

/** What is wrong with a node and with the nodes inside it, errors first. */
export const useNodeNotices = (path: string): readonly Notice[] =>
  useCook((state) => indexNotices(state).get(path) ?? NONE);
