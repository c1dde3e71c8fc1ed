import { EllipsisVertical, RotateCcw, SquareFunction } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import { isExpression, type Json } from '../../../../graph-runtime/data/json.ts';
import { sameJson } from '../../../../graph-runtime/document/nesting.ts';
import type { ParamSpec } from '../../../../graph-runtime/node/param.ts';
import { isInMidText } from '../../../commands/focus.ts';
import { IconButton } from '../../../controls/Button.tsx';
import { Menu, type MenuItem } from '../../../controls/Menu.tsx';
import { Paragraph } from '../../../controls/Message.tsx';
import type { Anchor } from '../../../controls/Popover.tsx';
import { isTrial } from '../../../state/document.ts';
import { ShowsInherited } from '../../../state/useTyping.ts';
import { unitSuffix } from '../../../values/numbers.ts';
import { describeValue, expressionFor, isExpressionSource, labelOf } from '../../../values/params.ts';
import { AnyControl } from './AnyControl.tsx';
import { ScopedEditor } from './CodeControls.tsx';
import { useEvaluated } from './evaluating.ts';

interface ParamRowProps {
  readonly name: string;
  readonly spec: ParamSpec & { readonly whenSet?: Json };
  /** Undefined while it has its default. */
  readonly saved: Json | undefined;
  /** Takes no expression. */
  readonly plain?: boolean;
  /** Has no default to differ from, as a graph parameter does not. */
  readonly required?: boolean;
  /** A value that equals the default is saved all the same, since the default may change. */
  readonly keepsDefault?: boolean;
  /** The path of the graph whose names its expression uses, if that is not the one that the user is in. */
  readonly writtenIn?: readonly string[];
  onSave(value: Json | undefined): void;
  /** More for its menu, given its value with any expression worked out. */
  items?(value: Json | undefined): MenuItem[];
}

const isWide = (spec: ParamSpec): boolean => ['ramp', 'rows', 'list', 'code', 'channels'].includes(spec.kind);

/** One parameter: its label, its control or its expression, and its menu. */
export function ParamRow({
  name,
  spec,
  saved,
  plain,
  required,
  keepsDefault,
  writtenIn,
  onSave,
  items,
}: ParamRowProps) {
  const [menuAt, setMenuAt] = useState<Anchor>();
  /** An expression is being written for a value that has none to start from. */
  const [drafting, setDrafting] = useState(false);
  /** The control is being swapped for another, which is to take the focus. */
  const [justSwitched, setJustSwitched] = useState(false);
  const row = useRef<HTMLFieldSetElement>(null);
  const label = labelOf(name, spec);
  const value = saved === undefined ? spec.default : saved;
  const isSource = isExpressionSource(spec);
  const hasExpression = isExpression(value) && !isSource;
  const showsExpression = hasExpression || drafting;
  // An optional file needs no switch: its field is empty.
  const hasSwitch = spec.default === null && spec.kind !== 'inputFile';
  const isChanged = !required && (keepsDefault ? saved !== undefined : !sameJson(value, spec.default));
  const { value: result, error } = useEvaluated(spec, value, writtenIn);
  useEffect(() => {
    if (justSwitched && !showsExpression) row.current?.querySelector<HTMLElement>('input:not([type])')?.focus();
  }, [justSwitched, showsExpression]);
  const save = (changed: Json) => {
    if (plain && [changed].flat().some(isExpression)) throw new Error('This takes a value, not an expression.');
    const isSwapped = !isSource && isExpression(changed) !== showsExpression;
    if (isSwapped && !isTrial() && isInMidText(row.current?.querySelector(':focus') ?? null)) setJustSwitched(true);
    onSave(!required && !keepsDefault && sameJson(changed, spec.default) ? undefined : changed);
  };

  if (spec.kind === 'channels' && !hasExpression)
    return <AnyControl param={name} spec={spec} label={label} value={value} onChange={save} />;

  const stopDrafting = () => isTrial() || setDrafting(false);
  const toValue = () => {
    stopDrafting();
    const isEvenSpacing = spec.kind === 'spacing' && Array.isArray(result) && result[0] === result[1];
    if (hasExpression) save(isEvenSpacing ? result[0] : (result ?? (isExpression(spec.default) ? 0 : spec.default)));
  };
  const toExpression = () => {
    const expr = expressionFor(value);
    setJustSwitched(true);
    if (expr === '') setDrafting(true);
    else save({ expr });
  };
  const setExpression = (expr: string) => {
    if (expr.trim() === '') return toValue();
    stopDrafting();
    save({ expr: expr.trim() });
  };
  const reset = () => {
    setDrafting(false);
    onSave(undefined);
  };
  const menu = (): MenuItem[] => [
    ...(required ? [] : [{ title: 'Reset to default', icon: RotateCcw, disabled: !isChanged, run: reset }]),
    {
      title: showsExpression ? 'Use a value' : 'Use an expression',
      icon: SquareFunction,
      disabled: isSource || plain,
      run: showsExpression ? toValue : toExpression,
    },
    ...(items ? ['separator' as const, ...items(hasExpression ? result : value)] : []),
  ];
  const sign = 'unit' in spec ? unitSuffix(spec) : '';

  return (
    <fieldset
      ref={row}
      className={`param ${isWide(spec) && !showsExpression ? 'param-wide' : ''}`}
      tabIndex={-1}
      data-param={name}
      data-changed={isChanged || undefined}
      onFocus={({ target }) => isInMidText(target) && setJustSwitched(false)}
      onContextMenu={(event) => {
        if (event.defaultPrevented || (event.target as Element).closest('.cm-editor, .popover')) return;
        event.preventDefault();
        setMenuAt({ x: event.clientX, y: event.clientY });
      }}
    >
      <span
        className="param-label"
        data-tooltip={[spec.help, required ? name : `${name}, by default ${describeValue(spec.default)}`]
          .filter(Boolean)
          .join('\n')}
      >
        {label}
      </span>
      <div className="param-control control-line">
        {hasSwitch && !showsExpression && (
          <input
            type="checkbox"
            aria-label={`Set ${label}`}
            checked={value !== null}
            onChange={(event) => save(event.target.checked ? (spec.whenSet ?? 0) : null)}
          />
        )}
        {showsExpression && (
          <>
            <ScopedEditor
              language="expression"
              singleLine
              autoFocus={justSwitched}
              label={`${label} expression`}
              placeholder="An expression"
              value={hasExpression ? value.expr : ''}
              onCommit={setExpression}
            />
            {hasExpression && result !== undefined && (
              <output className="param-result">{`= ${describeValue(result)}${sign}`}</output>
            )}
          </>
        )}
        {!showsExpression && value === null && hasSwitch && <span className="param-hint">Not set</span>}
        {!showsExpression && (value !== null || !hasSwitch) && (
          <ShowsInherited value={Boolean(keepsDefault) && saved === undefined}>
            <AnyControl param={name} spec={spec} label={label} value={value} onChange={save} />
          </ShowsInherited>
        )}
      </div>
      <div className="param-buttons">
        {!isSource && !plain && (
          <IconButton
            icon={SquareFunction}
            tabIndex={-1}
            label={`${label} as an expression`}
            pressed={showsExpression}
            onClick={showsExpression ? toValue : toExpression}
          />
        )}
        <IconButton
          icon={EllipsisVertical}
          label={`${label} menu`}
          aria-haspopup="menu"
          onClick={(event) => setMenuAt(menuAt ? undefined : event.currentTarget)}
        />
      </div>
      {isChanged && (
        <button
          type="button"
          tabIndex={-1}
          className="param-mark"
          aria-label={`Reset ${label}`}
          data-tooltip={`Reset to ${describeValue(spec.default)}`}
          onClick={reset}
        />
      )}
      {error && spec.kind !== 'list' && (
        <Paragraph className="param-error" text={/^[a-z]/.test(error) ? `It ${error}` : error} />
      )}
      {menuAt && <Menu anchor={menuAt} items={menu()} onClose={() => setMenuAt(undefined)} />}
    </fieldset>
  );
}
