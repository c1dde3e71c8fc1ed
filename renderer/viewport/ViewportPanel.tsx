import './viewport.css';
import { useOrbit } from './camera/orbit.ts';
import { useOptions } from './options.ts';
import { Pane } from './Pane.tsx';
import { usePicked } from './picked.ts';

// For the browser's console, for tests and for scripts/screenshots.js.
Object.assign(window, { talusViewport: { orbit: useOrbit, options: useOptions, picked: usePicked } });

export function ViewportPanel() {
  return (
    <div className="viewport-panes">
      <Pane />
    </div>
  );
}
