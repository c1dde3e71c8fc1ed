import { useEffect, useRef, useState } from 'react';
import { usePanelVisible } from '../shell/panelVisibility.ts';
import { useDocument } from '../state/document.ts';
import { getCatalogue } from '../state/engine.ts';
import { offerSnapshots } from '../state/snapshot.ts';
import { navigate, zoomByWheel } from './camera/navigation.ts';
import { useOptions } from './options.ts';
import { subjectsOf } from './subjects.ts';
import { View } from './View.ts';

export function Pane() {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [view, setView] = useState<View>();
  const visible = usePanelVisible();
  useEffect(() => {
    const subjects = () => subjectsOf(useDocument.getState(), getCatalogue(), useOptions.getState().pinned);
    const opened = new View({ canvas: canvas.current as HTMLCanvasElement, subjects, leads: true });
    const withdraw = offerSnapshots(() => opened.draw());
    setView(opened);
    return () => {
      withdraw();
      opened.dispose();
    };
  }, []);
  useEffect(() => view?.setVisible(visible), [view, visible]);
  return (
    <div
      className="viewport-pane"
      onPointerDown={(event) => view && navigate(view, event)}
      onWheel={(event) => view && zoomByWheel(view, event)}
    >
      <canvas ref={canvas} className="viewport-picture" />
    </div>
  );
}
