import { SquareDashedMousePointer } from 'lucide-react';
import { type ReactNode, useCallback, useEffect, useMemo, useState } from 'react';
import { formatCount } from '../../../graph-runtime/data/countText.ts';
import type { FieldInfo } from '../../../graph-runtime/data/field.ts';
import type { Geometry, GroupDomain } from '../../../graph-runtime/data/geometry.ts';
import { memberIndices } from '../../../graph-runtime/data/subset.ts';
import { messageOf } from '../../../graph-runtime/errors.ts';
import { IconButton } from '../../controls/Button.tsx';
import { useRested } from '../../controls/hooks.ts';
import { Select } from '../../controls/Select.tsx';
import { StaleNotice, Unavailable } from '../../controls/Unavailable.tsx';
import { useInspected } from '../../state/inspected.ts';
import { type PickMode, pick, usePicked } from '../../state/picked.ts';
import { type Reader, useResult } from '../../state/useResult.ts';
import { formatSpacing } from '../../values/format.ts';
import { fieldTable, type Run, readRun, readToSort } from './fieldTable.ts';
import { Grid } from './Grid.tsx';
import { orderOf, type Sort } from './order.ts';
import { GEOMETRY_SHEETS, type GeometrySheet, groupsOf, TABLES, type Table } from './table.ts';
import '../../controls/inspect.css';
import './spreadsheet.css';

const TYPING_MS = 150;
/** A field is read two pages at a time, which is more than any screen shows. */
const PAGE_ROWS = 128;
const DOMAINS: Partial<Record<GeometrySheet, GroupDomain>> = { Points: 'point', Primitives: 'primitive' };

const readContents: Reader<Geometry | FieldInfo> = (result, signal) =>
  result.kind === 'geometry' ? result.read(signal) : result;

interface SheetProps {
  readonly target: string;
  readonly pattern: string;
  readonly sort?: Sort;
  onSort(sort: Sort | undefined): void;
}

function useOrder(table: Table, pattern: string, sort: Sort | undefined, only?: ReadonlySet<number>) {
  return useMemo(() => {
    let kept: Uint8Array | undefined;
    let problem: string | undefined;
    try {
      kept = table.select(pattern);
    } catch (error) {
      problem = messageOf(error);
    }
    if (only) {
      const both = new Uint8Array(table.count);
      for (const element of only) both[element] = kept?.[element] ?? 1;
      kept = both;
    }
    return { order: orderOf(table, kept, sort), problem };
  }, [table, pattern, sort, only]);
}

interface FooterProps extends ReturnType<typeof useOrder> {
  readonly target: string;
  readonly table: Table;
  readonly children?: ReactNode;
}

function Footer({ target, table: { count }, order, problem, children }: FooterProps) {
  return (
    <>
      {problem && <p className="inspect-error">{problem}</p>}
      <footer className="inspect-footer">
        <strong>{target}</strong>
        <span role="status">
          {order && order.length < count && `${formatCount(order.length)} of `}
          {formatCount(count)} {count === 1 ? 'row' : 'rows'}
        </span>
        <span className="spacer" />
        {children}
      </footer>
    </>
  );
}

function GeometryRows(props: SheetProps & { geometry: Geometry; sheet: GeometrySheet; onlyPicked: boolean }) {
  const { target, geometry, sheet, pattern, sort, onSort, onlyPicked } = props;
  const table = useMemo(() => TABLES[sheet](geometry), [geometry, sheet]);
  const domain = DOMAINS[sheet];
  const picked = usePicked((state) =>
    state.target === target && state.domain === domain ? state.elements : undefined,
  );
  const arranged = useOrder(table, pattern, sort, onlyPicked && picked?.size ? picked : undefined);
  const pickGroup = ([row]: readonly number[]) => {
    const group = groupsOf(geometry)[row];
    if (group) pick(target, group.domain, memberIndices(group.members));
  };
  const pickElements =
    domain && ((elements: readonly number[], mode: PickMode) => pick(target, domain, elements, mode));
  const onPick = sheet === 'Groups' ? pickGroup : pickElements;
  return (
    <>
      <Grid table={table} order={arranged.order} sort={sort} picked={picked} onSort={onSort} onPick={onPick} />
      <Footer target={target} table={table} {...arranged}>
        {picked?.size ? `${formatCount(picked.size)} picked` : undefined}
      </Footer>
    </>
  );
}

function FieldRows({ target, field, pattern, sort, onSort }: SheetProps & { field: FieldInfo }) {
  const [top, setTop] = useState(0);
  const titles = useMemo(() => fieldTable(field, undefined).columns.map(({ title }) => title), [field]);
  const needsAll = pattern.trim() !== '' || (sort !== undefined && titles.includes(sort.title));
  const first = needsAll ? 0 : top - (top % PAGE_ROWS);
  const read: Reader<(Run & { isAll: boolean }) | undefined> = useCallback(
    async (result, signal) => {
      if (result.kind === 'geometry') return undefined;
      const run = await (needsAll ? readToSort(result, signal) : readRun(result, first, 2 * PAGE_ROWS, signal));
      return { ...run, isAll: needsAll };
    },
    [needsAll, first],
  );
  const loaded = useResult(target, read);
  const run = loaded.value;
  const table = useMemo(() => fieldTable(field, run), [field, run]);
  const arranged = useOrder(table, run?.isAll ? pattern : '', run?.isAll ? sort : undefined);
  const { columns, rows, slices, spacingX } = run?.lattice ?? field.lattice;
  const isCoarse = spacingX !== field.lattice.spacingX;
  return (
    <>
      <StaleNotice loaded={loaded} />
      <Grid table={table} order={arranged.order} sort={sort} onSort={onSort} onTop={setTop} />
      <Footer target={target} table={table} {...arranged}>
        {isCoarse
          ? `A preview at ${formatSpacing(spacingX)}`
          : [columns, rows, ...(slices > 1 ? [slices] : [])].join(' × ')}
      </Footer>
    </>
  );
}

export function SpreadsheetPanel() {
  const target = useInspected();
  const loaded = useResult(target, readContents);
  const [chosenSheet, setSheet] = useState<GeometrySheet>();
  const [typed, setTyped] = useState('');
  const [sort, onSort] = useState<Sort>();
  const [onlyPicked, setOnlyPicked] = useState(false);
  const pattern = useRested(typed, TYPING_MS);
  const { elements, domain } = usePicked();
  useEffect(() => {
    if (elements.size === 0 || domain === 'edge') return;
    setSheet((now) => (DOMAINS[now ?? 'Points'] ? (domain === 'point' ? undefined : 'Primitives') : now));
  }, [elements, domain]);

  const contents = loaded.value;
  if (!contents || !target) return <Unavailable loaded={loaded} hint="Select a node to see its data." />;
  const isGeometry = contents.kind === 'geometry';
  const isAllCopies = isGeometry && contents.positions.length === 0 && contents.instances.length > 0;
  const sheet = chosenSheet ?? (isAllCopies ? 'Copies' : 'Points');
  const isList = isGeometry && (sheet === 'Whole' || sheet === 'Groups');
  const shared = { target, pattern, sort, onSort };
  return (
    <>
      <div className="toolbar inspect-toolbar">
        <Select
          aria-label="Sheet"
          value={isGeometry ? sheet : 'Layers'}
          options={isGeometry ? GEOMETRY_SHEETS : ['Layers']}
          onChange={(chosen) => {
            setSheet(chosen as GeometrySheet);
            setTyped('');
          }}
        />
        <input
          className="spacer"
          type="search"
          aria-label="Filter"
          placeholder={isList ? 'Filter by name' : `Filter, such as @${isGeometry ? 'slope' : contents.layers[0]}>15`}
          spellCheck={false}
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
        {isGeometry && (
          <IconButton
            icon={SquareDashedMousePointer}
            label="Show only what is picked"
            pressed={onlyPicked}
            onClick={() => setOnlyPicked(!onlyPicked)}
          />
        )}
      </div>
      <StaleNotice loaded={loaded} />
      {isGeometry ? (
        <GeometryRows key={sheet} {...shared} geometry={contents} sheet={sheet} onlyPicked={onlyPicked} />
      ) : (
        <FieldRows {...shared} field={contents} />
      )}
    </>
  );
}
