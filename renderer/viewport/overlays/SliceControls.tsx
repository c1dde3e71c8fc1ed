import { Select } from '../../controls/Select.tsx';
import { formatNumber } from '../../values/format.ts';
import { type Options, useOptions } from '../scene/options.ts';
import type { VolumeDrawing } from '../volume/VolumeDrawing.ts';

const { setState } = useOptions;

export function SliceControls({ volume }: { volume: VolumeDrawing }) {
  const { slice, sliceAxis, sliceAt } = useOptions();
  const { min, max } = volume.extent;
  const choose = (value: string) =>
    setState(value === 'surface' ? { slice: false } : { slice: true, sliceAxis: value as Options['sliceAxis'] });
  return (
    <div className="viewport-card viewport-slider volume-slice" onPointerDown={(event) => event.stopPropagation()}>
      <Select
        aria-label="Show the volume as"
        value={slice ? sliceAxis : 'surface'}
        options={['surface', 'x', 'y', 'z']}
        titleOf={(axis) => (axis === 'surface' ? 'Surface' : `Slice across ${axis.toUpperCase()}`)}
        onChange={choose}
      />
      {slice && (
        <>
          <input
            type="range"
            aria-label="Place of the slice"
            min={0}
            max={1}
            step={0.002}
            value={sliceAt}
            onChange={({ target }) => setState({ sliceAt: target.valueAsNumber })}
          />
          <output>{formatNumber(min[sliceAxis] + sliceAt * (max[sliceAxis] - min[sliceAxis]))} m</output>
        </>
      )}
    </div>
  );
}
