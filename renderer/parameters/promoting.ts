import { ArrowUpFromLine } from 'lucide-react';
import { type Promotion, promoteParam } from '../../graph-runtime/document/edits/parameters.ts';
import { isExpression, type Json } from '../../graph-runtime/document/types.ts';
import type { MenuItem } from '../controls/Menu.tsx';
import { currentScope, currentSite, editSite } from '../state/site.ts';
import { evaluate } from './surroundings.ts';

/** The menu items that make a node's parameter one of the subnet's, or of the whole graph's. */
export function promoteItems(promotion: Omit<Promotion, 'value' | 'depth'>, saved: Json): MenuItem[] {
  const { spec } = promotion;
  const { path } = currentSite();
  const value = isExpression(saved) ? evaluate(currentScope(), spec, saved).value : saved;
  const isSource = spec.kind === 'code' && spec.language === 'expression';
  return [...new Set([path.length, 0])].map((depth) => ({
    title: depth === 0 ? 'Promote to the graph' : `Promote to ${path.at(-1)}`,
    icon: ArrowUpFromLine,
    disabled: value === undefined || value === null || isSource,
    run: () => editSite('Promote', (site) => promoteParam(site, { ...promotion, value: value as Json, depth })),
  }));
}
