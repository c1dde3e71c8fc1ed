import { useMemo } from 'react';
import { type CookState, useCook } from '../state/cook.ts';

export interface Notice {
  readonly tone: 'error' | 'warning';
  /** A node's path; empty for the graph as a whole. */
  readonly node: string;
  readonly message: string;
}

/** What the check and the cook have to say, errors first and each once. */
export function noticesOf(problems: CookState['problems'], reports: CookState['reports']): Notice[] {
  const notices = new Map<string, Notice>();
  const add = (tone: Notice['tone'], node: string, message: string) =>
    notices.set(JSON.stringify([node, message]), { tone, node, message });
  for (const { node, message, unfinished } of problems) add(unfinished ? 'warning' : 'error', node, message);
  for (const [node, { error, status, warnings }] of Object.entries(reports)) {
    for (const warning of warnings) add('warning', node, warning);
    if (status === 'failed' && error) add('error', node, error);
  }
  return [...notices.values()].sort((a, b) => a.tone.localeCompare(b.tone));
}

export function useProblems(): Notice[] {
  const problems = useCook((state) => state.problems);
  const reports = useCook((state) => state.reports);
  return useMemo(() => noticesOf(problems, reports), [problems, reports]);
}
