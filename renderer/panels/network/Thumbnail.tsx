import { useViewportStore } from '@xyflow/react';
import type { LucideIcon } from 'lucide-react';
import { memo, useEffect, useMemo } from 'react';
import { usePreview, watchPreview } from '../../pictures/previews.ts';
import { usePanelVisible } from '../../state/panels.ts';
import { useSetting } from '../../state/settings.ts';
import { READABLE_ZOOM } from './useView.ts';

/** Only nodes in view are mounted, so only those ask for a picture. */
export const Thumbnail = memo(({ path, icon: Icon }: { path: string; icon: LucideIcon }) => {
  const isNear = useViewportStore(({ transform }) => transform[2] >= READABLE_ZOOM);
  const isOn = useSetting('network.thumbnails', true);
  const isWanted = usePanelVisible() && isOn && isNear;
  const preview = usePreview(path);
  const picture = isWanted ? preview?.picture : undefined;
  // A canvas on the page would be a layer of its own, which the browser pays for at every frame.
  const source = useMemo(() => picture?.toDataURL(), [picture]);

  useEffect(() => (isWanted ? watchPreview(path) : undefined), [path, isWanted]);

  return (
    <div className="thumbnail">
      {source ? <img src={source} alt="" draggable={false} /> : isNear && <Icon size={22} aria-hidden />}
    </div>
  );
});
