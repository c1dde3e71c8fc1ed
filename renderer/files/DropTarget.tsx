import { useEffect, useState } from 'react';
import { attempt } from '../state/toasts.ts';
import { receiveFiles } from './dropping.ts';

const carriesFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes('Files') ?? false;

/** Takes files dropped anywhere on the window. */
export function DropTarget() {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const listen = (type: 'dragover' | 'dragleave' | 'drop', handle: (event: DragEvent) => void) => {
      const forFiles = (event: DragEvent) => {
        if (!carriesFiles(event)) return;
        // The browser would leave the editor to show the file.
        event.preventDefault();
        if (!document.querySelector('dialog[open]')) handle(event);
      };
      window.addEventListener(type, forFiles, { signal: listening.signal, capture: true });
    };
    listen('dragover', () => setOver(true));
    listen('dragleave', (event) => event.relatedTarget || setOver(false));
    listen('drop', (event) => {
      setOver(false);
      const files = [...(event.dataTransfer?.files ?? [])];
      attempt(() => receiveFiles(files));
    });
    return () => listening.abort();
  }, []);
  return isOver && <div className="drop-target">Drop a graph to open it, or a file to import it</div>;
}
