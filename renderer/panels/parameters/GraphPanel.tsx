import { ArrowDown, ArrowUp, Pencil, Plus, Trash2 } from 'lucide-react';
import type { GraphParameter } from '../../../graph-runtime/data/graph.ts';
import { type Json, own } from '../../../graph-runtime/data/json.ts';
import { changeParam } from '../../../graph-runtime/document/edits/changeValues.ts';
import { isNameTaken, moveParameter, removeParameter } from '../../../graph-runtime/document/edits/parameters.ts';
import { freeName, withFields } from '../../../graph-runtime/document/edits/records.ts';
import { specOfParameter } from '../../../graph-runtime/document/params.ts';
import type { Scope } from '../../../graph-runtime/document/wiring.ts';
import { defaultRamp } from '../../../graph-runtime/language/functions/channels.ts';
import { MenuButton, type MenuItem } from '../../controls/Menu.tsx';
import { TextArea, TextField } from '../../controls/TextField.tsx';
import { edit, editDocument, useDocument } from '../../state/document.ts';
import { editSite, useScope } from '../../state/site.ts';
import { declareParameter, editParameter } from './controls/ParameterForm.tsx';
import { ParamRow } from './controls/ParamRow.tsx';
import { Section } from './Section.tsx';

const NEW_PARAMETERS: Readonly<Record<string, GraphParameter>> = {
  Number: { type: 'float', value: 1 },
  'Whole number': { type: 'int', value: 1 },
  Toggle: { type: 'toggle', value: false },
  Text: { type: 'text', value: '' },
  Choice: { type: 'choice', value: 'first', options: ['first', 'second'] },
  Vector: { type: 'vector', value: [0, 0, 0] },
  Colour: { type: 'colour', value: [0.5, 0.5, 0.5] },
  Ramp: { type: 'ramp', value: defaultRamp(false) },
  'Colour ramp': { type: 'ramp', value: defaultRamp(true), colours: true },
  File: { type: 'file', value: '' },
};

/** The parameters of the graph at `path`. */
function GraphParameters({ scope, path }: { scope: Scope; path: readonly string[] }) {
  const parameters = Object.entries(scope.graph.parameters ?? {});
  const holder = scope.outer?.place.graph.nodes[scope.outer.name];
  const add = (parameter: GraphParameter) => {
    const name = freeName('value', (candidate) => isNameTaken(scope, candidate));
    if (declareParameter('Add parameter', path, name, parameter)) editParameter(path, name);
  };
  // What is shown is what cooks: the subnet's own setting where it has one, or else the default.
  const save = (name: string, parameter: GraphParameter, value: Json) =>
    own(holder?.params, name) === undefined
      ? declareParameter(`Set ${name}`, path, name, { ...parameter, value })
      : editSite(`Set ${name}`, (site) => changeParam(site, path[path.length - 1], name, value), path.slice(0, -1));
  const itemsFor = (name: string, at: number): MenuItem[] => {
    const move = (by: number) => () => edit('Move parameter', (graph) => moveParameter(graph, name, by), path);
    return [
      { title: 'Edit…', icon: Pencil, run: () => editParameter(path, name) },
      { title: 'Move up', icon: ArrowUp, disabled: at === 0, run: move(-1) },
      { title: 'Move down', icon: ArrowDown, disabled: at === parameters.length - 1, run: move(1) },
      {
        title: 'Delete',
        icon: Trash2,
        run: () => editSite('Delete parameter', (site) => removeParameter(site, name), path),
      },
    ];
  };
  return (
    <Section title={path.length === 0 ? 'Graph parameters' : `Parameters of ${path.at(-1)}`}>
      {parameters.length === 0 && (
        <p className="node-help">
          None yet. Add one here, or promote one from a node’s menu, and use its name in expressions.
        </p>
      )}
      {parameters.map(([name, parameter], at) => (
        <ParamRow
          key={name}
          required
          name={name}
          spec={specOfParameter(parameter)}
          saved={own(holder?.params, name)}
          writtenIn={own(holder?.params, name) === undefined ? path : path.slice(0, -1)}
          onSave={(value) => save(name, parameter, value as Json)}
          items={() => itemsFor(name, at)}
        />
      ))}
      <MenuButton
        label="Add a parameter"
        icon={Plus}
        items={Object.entries(NEW_PARAMETERS).map(([title, parameter]) => ({ title, run: () => add(parameter) }))}
      >
        Add a parameter
      </MenuButton>
    </Section>
  );
}

function About() {
  const title = useDocument((state) => state.document.title ?? '');
  const description = useDocument((state) => state.document.description ?? '');
  const set = (field: 'title' | 'description', text: string) =>
    editDocument(`Set ${field}`, (document) => withFields(document, { [field]: text || undefined }));
  return (
    <Section title="About this graph">
      <div className="graph-about">
        <TextField label="Title" placeholder="Title" value={title} onCommit={(text) => set('title', text)} />
        <TextArea
          label="Description"
          placeholder="Description"
          value={description}
          onCommit={(text) => set('description', text)}
        />
      </div>
    </Section>
  );
}

/** The parameters of the graph that the user is in, and of each graph around it. */
export function GraphPanel() {
  const path = useDocument((state) => state.path);
  const opened = useDocument((state) => state.opened);
  const levels: { scope: Scope; path: readonly string[] }[] = [];
  const innermost = useScope();
  for (let scope: Scope | undefined = innermost; scope; scope = scope.outer?.place) {
    levels.push({ scope, path: path.slice(0, path.length - levels.length) });
  }
  return (
    <div key={opened} className="params">
      {levels.map((level) => (
        <GraphParameters key={level.path.join('/')} {...level} />
      ))}
      <About />
    </div>
  );
}
