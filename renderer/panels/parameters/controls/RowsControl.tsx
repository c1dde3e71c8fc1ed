import { useVirtualizer } from '@tanstack/react-virtual';
import { CornerDownRight, Plus, X } from 'lucide-react';
import { useRef } from 'react';
import type { Json } from '../../../../graph-runtime/data/json.ts';
import { Button, IconButton } from '../../../controls/Button.tsx';
import { NumberField } from '../../../controls/NumberField.tsx';
import { asList, asNumber } from '../../../values/params.ts';
import type { ControlProps } from './control.ts';

const ROW_HEIGHT = 26;
/** The columns that hold a coordinate. */
const PLACES = ['x', 'y', 'z'];
const LENGTH = { unit: 'metres' } as const;

/** A row to follow row `at`: half-way to the next, or as far beyond the last as that is beyond the one before. */
function rowAfter(rows: readonly (readonly Json[])[], at: number, components: readonly string[]): number[] {
  return components.map((_, column) => {
    const [before, here, next] = [at - 1, at, at + 1].map((row) => rows[row] && asNumber(rows[row][column]));
    const value = next === undefined ? 2 * (here ?? 0) - (before ?? here ?? 0) : (here + next) / 2;
    return Number(value.toPrecision(7));
  });
}

/** A table of numbers. Only the rows in view are drawn, as a stroke may have thousands. */
export function RowsControl({ spec: { components }, label, value, onChange }: ControlProps<'rows'>) {
  const rows = asList(value).map(asList);
  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 4,
  });
  const insertAfter = (at: number) => onChange(rows.toSpliced(at + 1, 0, rowAfter(rows, at, components)));
  const setCell = (at: number, column: number, cell: Json) =>
    onChange(
      rows.with(
        at,
        components.map((_, other) => (other === column ? cell : (rows[at][other] ?? 0))),
      ),
    );
  return (
    <div className="rows">
      <div ref={scroller} className="rows-scroller">
        <div style={{ height: list.getTotalSize() }}>
          {list.getVirtualItems().map(({ index, start }) => (
            <div key={index} className="control-line" style={{ top: start }}>
              <span className="row-number">{index}</span>
              {components.map((axis, column) => (
                <NumberField
                  key={axis}
                  label={`${label} ${index} ${axis}`}
                  axis={axis}
                  range={PLACES.includes(axis) ? LENGTH : undefined}
                  value={rows[index][column]}
                  onChange={(cell) => setCell(index, column, cell)}
                />
              ))}
              <IconButton
                icon={CornerDownRight}
                label={`Insert a row after ${index}`}
                onClick={() => insertAfter(index)}
              />
              <IconButton icon={X} label={`Remove row ${index}`} onClick={() => onChange(rows.toSpliced(index, 1))} />
            </div>
          ))}
        </div>
      </div>
      <div className="control-line">
        <Button
          tone="quiet"
          icon={Plus}
          onClick={() => {
            insertAfter(rows.length - 1);
            requestAnimationFrame(() => list.scrollToIndex(rows.length));
          }}
        >
          Add a row
        </Button>
        {rows.length > 1 && (
          <Button tone="quiet" icon={X} onClick={() => onChange([])}>
            Remove all
          </Button>
        )}
      </div>
    </div>
  );
}
