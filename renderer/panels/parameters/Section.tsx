import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { setSetting, useSetting } from '../../state/settings.ts';

const CHEVRON = <ChevronRight size={12} aria-hidden />;

/** A heading that folds what is under it. Those that are folded stay so, from node to node. */
export function Section({ title, children }: { title: string; children: ReactNode }) {
  const folded = useSetting<string[]>('parameters.folded', []);
  const isOpen = !folded.includes(title);
  const toggle = () =>
    setSetting('parameters.folded', isOpen ? [...folded, title] : folded.filter((other) => other !== title));
  return (
    <section className="param-section">
      <button type="button" className="disclosure" aria-expanded={isOpen} onClick={toggle}>
        {CHEVRON}
        {title}
      </button>
      {isOpen && children}
    </section>
  );
}
