import { ArrowDown, ArrowUp } from 'lucide-react';
import { type KeyboardEvent, type MouseEvent, useEffect, useRef, useState } from 'react';
import { formatCount } from '../../../graph-runtime/data/countText.ts';
import type { PickMode } from '../../state/picked.ts';
import { attempt, toast } from '../../state/toasts.ts';
import { formatExactly, formatFloat } from '../../values/format.ts';
import type { Sort } from './order.ts';
import type { Column, Table } from './table.ts';
import { useRowScroll } from './useRowScroll.ts';

interface GridProps {
  readonly table: Table;
  readonly order?: Uint32Array;
  readonly sort?: Sort;
  readonly picked?: ReadonlySet<number>;
  onSort(sort: Sort | undefined): void;
  onPick?(elements: readonly number[], mode: PickMode): void;
  /** Told of the first row in view. */
  onTop?(row: number): void;
}

const MOST_COPIED = 100_000;

function Cell({ column, element }: { column: Column; element: number }) {
  const value = column.valueAt(element);
  const isFloat = column.kind === 'float' && typeof value === 'number';
  const text = column.kind === 'member' ? (value ? '●' : '·') : isFloat ? formatFloat(value) : value;
  const inFull = isFloat ? formatExactly(value) : column.kind === 'text' && String(value).length > 16 && value;
  return (
    <td data-kind={column.kind} data-tooltip={inFull || undefined}>
      {text}
    </td>
  );
}

function Heading({ column: { title, kind }, sort, onSort }: { column: Column } & Pick<GridProps, 'sort' | 'onSort'>) {
  const direction = sort?.title === title ? (sort.descending ? 'descending' : 'ascending') : undefined;
  const Arrow = direction === 'descending' ? ArrowDown : ArrowUp;
  const next = direction === 'descending' ? undefined : { title, descending: direction === 'ascending' };
  return (
    <th scope="col" aria-sort={direction} data-kind={kind}>
      <button type="button" onClick={() => onSort(next)}>
        {direction && <Arrow size={11} aria-hidden />}
        {title}
      </button>
    </th>
  );
}

function asText({ columns }: Table, elements: readonly number[]): string {
  const cell = ({ kind, valueAt }: Column, element: number) => {
    const value = valueAt(element);
    return kind === 'float' && typeof value === 'number' ? formatExactly(value) : value;
  };
  const rows = elements.map((element) => columns.map((column) => cell(column, element)));
  return [columns.map(({ title }) => title), ...rows].map((row) => row.join('\t')).join('\n');
}

async function copy(table: Table, elements: readonly number[]): Promise<void> {
  await navigator.clipboard.writeText(asText(table, elements.slice(0, MOST_COPIED)));
  if (elements.length > MOST_COPIED) toast(`Only the first ${formatCount(MOST_COPIED)} rows were copied.`);
}

/** Draws only the rows in view. */
export function Grid({ table, order, sort, picked, onSort, onPick, onTop }: GridProps) {
  const ref = useRef<HTMLDivElement>(null);
  const rows = order?.length ?? table.count;
  const { top, fitting, height, contentHeight, onScroll, reveal } = useRowScroll(ref, rows);
  const [chosenRow, setCursor] = useState(-1);
  const cursor = Math.min(chosenRow, rows - 1);
  const anchor = useRef(0);
  const pickedHere = useRef(false);
  const elementAt = (row: number) => order?.[row] ?? row;
  const between = (from: number, to: number) =>
    Array.from({ length: Math.abs(to - from) + 1 }, (_, step) => elementAt(Math.min(from, to) + step));

  useEffect(() => onTop?.(top), [top, onTop]);
  useEffect(() => {
    const fromViewport = !pickedHere.current;
    pickedHere.current = false;
    if (!fromViewport || !picked?.size) return;
    const row = order ? order.findIndex((element) => picked.has(element)) : (picked.values().next().value as number);
    if (row < 0) return;
    anchor.current = row;
    setCursor(row);
    reveal(row);
  }, [picked, height > 0]);

  const pickRows = (from: number, to: number, mode: PickMode = 'replace') => {
    pickedHere.current = onPick !== undefined;
    onPick?.(between(from, to), mode);
  };

  function goTo(wanted: number, { shiftKey }: MouseEvent | KeyboardEvent, toggles = false) {
    const row = Math.max(0, Math.min(wanted, rows - 1));
    anchor.current = shiftKey ? Math.min(anchor.current, rows - 1) : row;
    setCursor(row);
    reveal(row);
    if (toggles) pickRows(anchor.current, row, picked?.has(elementAt(row)) ? 'remove' : 'add');
    else pickRows(anchor.current, row);
  }

  function onKeyDown(event: KeyboardEvent) {
    const moves = { ArrowDown: 1, ArrowUp: -1, PageDown: fitting, PageUp: -fitting, End: rows, Home: -rows };
    const move = (moves as Record<string, number>)[event.key];
    const chord = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
    if (rows === 0) return;
    if (move) goTo(cursor + move, event);
    else if (chord === 'a') pickRows(0, rows - 1);
    else if (chord === 'c') {
      const elements = picked?.size ? [...picked].filter((at) => at < table.count) : [elementAt(Math.max(cursor, 0))];
      attempt(() => copy(table, elements));
    } else if (event.key === 'Escape' && picked?.size) onPick?.([], 'replace');
    else return;
    event.preventDefault();
  }

  const shown = Array.from({ length: Math.min(fitting + 1, rows - top) }, (_, index) => top + index);
  return (
    // biome-ignore lint/a11y/useSemanticElements: a table cannot be the element that scrolls
    <div
      ref={ref}
      className="sheet"
      role="grid"
      aria-label="Rows"
      aria-rowcount={rows + 1}
      aria-multiselectable
      tabIndex={0}
      onScroll={onScroll}
      onKeyDown={onKeyDown}
    >
      <div className="sheet-extent" style={{ height: contentHeight }}>
        <div className="sheet-window" style={{ height }}>
          <table>
            <thead>
              <tr>
                {table.columns.map((column, index) => (
                  <Heading key={`${index} ${column.title}`} column={column} sort={sort} onSort={onSort} />
                ))}
              </tr>
            </thead>
            <tbody>
              {shown.map((row) => (
                <tr
                  key={row}
                  aria-rowindex={row + 2}
                  aria-selected={picked?.has(elementAt(row)) ?? false}
                  data-cursor={row === cursor || undefined}
                  data-odd={row % 2 === 1 || undefined}
                  onClick={(event) => goTo(row, event, event.ctrlKey || event.metaKey)}
                >
                  {table.columns.map((column, index) => (
                    <Cell key={`${index} ${column.title}`} column={column} element={elementAt(row)} />
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      </div>
    </div>
  );
}
