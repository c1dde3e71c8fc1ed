import { ArrowUpFromLine } from 'lucide-react';
import type { Json } from '../../../../graph-runtime/data/json.ts';
import { type Promotion, promoteParam } from '../../../../graph-runtime/document/edits/parameters.ts';
import type { MenuItem } from '../../../controls/Menu.tsx';
import { currentSite, editSite } from '../../../state/site.ts';
import { isExpressionSource } from '../../../values/params.ts';
import { editParameter } from './ParameterForm.tsx';

/** The form opens at once, since a node's word for a thing, such as `strength`, is seldom the graph's. */
function promote(promotion: Promotion): void {
  const isDone = editSite('Promote', (site) => promoteParam(site, promotion));
  if (isDone) editParameter(currentSite().path.slice(0, promotion.depth));
}

/** The menu items that make a node's parameter one of the subnet's, or of the whole graph's. */
export function promoteItems(promotion: Omit<Promotion, 'value' | 'depth'>, value: Json | undefined): MenuItem[] {
  const { spec } = promotion;
  const { path } = currentSite();
  const isSource = isExpressionSource(spec);
  return [...new Set([path.length, 0])].map((depth) => ({
    title: depth === 0 ? 'Promote to the graph' : `Promote to ${path.at(-1)}`,
    icon: ArrowUpFromLine,
    disabled: value === undefined || value === null || isSource,
    run: () => promote({ ...promotion, value: value as Json, depth }),
  }));
}
