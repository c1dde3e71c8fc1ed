/** Lets the viewport lend its picture to others, such as a preset's thumbnail, without their knowing it. */

/** Draws the view afresh and gives its canvas, which holds the picture only until the present task ends. */
type Source = () => HTMLCanvasElement;

let source: Source | undefined;

export function offerSnapshots(offered: Source): () => void {
  source = offered;
  return () => {
    if (source === offered) source = undefined;
  };
}

/** The middle of the view as a PNG data address, or all of `standIn` when no viewport is in sight. */
export function takeSnapshot(width: number, height: number, standIn?: HTMLCanvasElement): string | undefined {
  const view = source?.() ?? standIn;
  if (!view?.width || !view.height) return undefined;
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  const scale = (source ? Math.max : Math.min)(width / view.width, height / view.height);
  const [drawnWidth, drawnHeight] = [view.width * scale, view.height * scale];
  context.imageSmoothingQuality = 'high';
  context.drawImage(view, (width - drawnWidth) / 2, (height - drawnHeight) / 2, drawnWidth, drawnHeight);
  return canvas.toDataURL('image/png');
}
