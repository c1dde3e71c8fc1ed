import { lazy, Suspense, useContext, useMemo } from 'react';
import { isExpression, own } from '../../../../graph-runtime/data/json.ts';
import { namesInScope } from '../../../../graph-runtime/document/params.ts';
import { channelsOf } from '../../../../graph-runtime/language/channels.ts';
import type { RunOver } from '../../../../graph-runtime/language/emit/scope.ts';
import type { CodeEditorProps } from '../../../controls/code/CodeEditor.tsx';
import { useScope } from '../../../state/site.ts';
import { asRecord, asText } from '../../../values/params.ts';
import type { ControlProps } from './control.ts';
import { makeChannels } from './makeChannels.ts';
import { ShownNode, useInputNames, useShownNode } from './surroundings.ts';

// Fetched at the start, since the engine that serves it may be gone when it is first needed.
const loading = import('../../../controls/code/CodeEditor.tsx');
const CodeEditor = lazy(async () => ({ default: (await loading).CodeEditor }));

const RUN_OVER: Readonly<Record<string, RunOver>> = { corners: 'corner', primitives: 'primitive', detail: 'detail' };

/** The code editor, which knows the names in scope. */
export function ScopedEditor({ extraNames = [], ...props }: CodeEditorProps & { extraNames?: readonly string[] }) {
  const joined = [...namesInScope(useScope()), ...extraNames].join('\n');
  const names = useMemo(() => joined.split('\n').filter(Boolean), [joined]);
  return (
    <div className="scoped-editor">
      <Suspense>
        <CodeEditor names={names} {...props} />
      </Suspense>
    </div>
  );
}

export function CodeControl({ spec: { language }, label, value, onChange }: ControlProps<'code'>) {
  const name = useContext(ShownNode);
  const node = useShownNode((shown) => shown);
  const nested = useShownNode((_, type) => type?.nested);
  // A loop's expression reads what the loop makes, so what comes in says little.
  const first = useInputNames([0], !nested, own(node?.params, 'runOver') === 'instances');
  const [second, third, fourth] = [useInputNames([1], !nested), useInputNames([2]), useInputNames([3])];
  const attributes = useMemo(
    () =>
      [first, second, third, fourth].flatMap((names, input) => {
        const groups = names?.groups.map((group) => ({ name: `group_${group}`, type: 'int' as const })) ?? [];
        return [...(names?.attributes ?? []), ...groups].map((attribute) => ({ ...attribute, input }));
      }),
    [first, second, third, fourth],
  );
  const saved = own(node?.params, 'channels');
  const channels = language === 'wrangle' && !isExpression(saved) ? Object.keys(asRecord(saved ?? {})) : undefined;
  const isField = first?.attributes[0]?.domain === 'sample';
  return (
    <ScopedEditor
      label={label}
      language={language}
      singleLine={language === 'expression'}
      value={isExpression(value) ? value.expr : asText(value)}
      attributes={attributes}
      runOver={isField ? 'sample' : (own(RUN_OVER, asText(own(node?.params, 'runOver'))) ?? 'point')}
      extraNames={nested?.variables}
      channels={channels}
      onMakeChannel={(channel, code) =>
        makeChannels(
          name,
          channelsOf(code).filter((each) => each.name === channel),
        )
      }
      onCommit={onChange}
    />
  );
}
