import { Compartment } from '@codemirror/state';
import { EditorView, placeholder as showPlaceholder } from '@codemirror/view';
import { useEffect, useRef, useState } from 'react';
import type { Diagnostic } from '../../graph-runtime/language/diagnostics.ts';
import './code.css';
import { editingExtensions, languageExtensions } from './extensions.ts';
import type { Surroundings } from './surroundings.ts';

export type { KnownAttribute } from './surroundings.ts';

export interface CodeEditorProps extends Surroundings {
  readonly value: string;
  /** Called with changed text on Ctrl+Enter, on leaving the editor, and in a single line on Enter. */
  readonly onCommit: (value: string) => void;
  readonly singleLine?: boolean;
  /** The accessible name. */
  readonly label?: string;
  readonly placeholder?: string;
  readonly autoFocus?: boolean;
}

const configuration = new Compartment();

function showText(view: EditorView, insert: string): void {
  if (view.state.doc.toString() !== insert) view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } });
}

/** Give it a `key` per node and parameter: it keeps an undo history and unsaved text of its own. */
export function CodeEditor(props: CodeEditorProps) {
  const { value, language, attributes, runOver, names, singleLine = false, label = 'Code', placeholder = '' } = props;
  const parent = useRef<HTMLDivElement>(null);
  const [view, setView] = useState<EditorView>();
  const [problem, setProblem] = useState<Diagnostic>();
  const latest = useRef(props);
  useEffect(() => {
    latest.current = props;
  });

  useEffect(() => {
    const commit = ({ state }: EditorView): void => {
      const text = state.doc.toString();
      if (text === state.toText(latest.current.value).toString()) return;
      latest.current = { ...latest.current, value: text };
      latest.current.onCommit(text);
    };
    const revert = (editor: EditorView): void => {
      showText(editor, latest.current.value);
      editor.contentDOM.blur();
    };
    const extensions = [editingExtensions(singleLine, { commit, revert }), configuration.of([])];
    const editor = new EditorView({ parent: parent.current ?? undefined, doc: latest.current.value, extensions });
    if (latest.current.autoFocus) {
      editor.dispatch({ selection: { anchor: editor.state.doc.length } });
      editor.focus();
    }
    setView(editor);
    return () => {
      // Selecting another node removes the editor without a blur, and what was typed must not be lost.
      commit(editor);
      editor.destroy();
    };
  }, [singleLine]);

  useEffect(() => view && showText(view, value), [view, value]);

  // Compared by content, so that a parent's new arrays do not close an open list of completions.
  const surroundings = JSON.stringify({ language, attributes, runOver, names });
  useEffect(() => {
    const effects = configuration.reconfigure([
      languageExtensions(JSON.parse(surroundings), setProblem),
      EditorView.contentAttributes.of({ 'aria-label': label }),
      placeholder ? showPlaceholder(placeholder) : [],
    ]);
    view?.dispatch({ effects });
  }, [view, surroundings, label, placeholder]);

  return (
    <div className={singleLine ? 'code-editor single-line' : 'code-editor'}>
      <div ref={parent} />
      {problem && (
        <p className="code-problem" role="status">
          Line {problem.line}, column {problem.column}: {problem.message}
        </p>
      )}
    </div>
  );
}
