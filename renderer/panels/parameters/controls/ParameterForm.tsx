import { useEffect } from 'react';
import type { GraphParameter } from '../../../../graph-runtime/data/graph.ts';
import { type Json, own } from '../../../../graph-runtime/data/json.ts';
import { changeValues } from '../../../../graph-runtime/document/edits/changeValues.ts';
import { renameParameter, setParameter } from '../../../../graph-runtime/document/edits/parameters.ts';
import { withEntry } from '../../../../graph-runtime/document/edits/records.ts';
import { graphAt } from '../../../../graph-runtime/document/nesting.ts';
import { type ParamSpecs, param } from '../../../../graph-runtime/node/param.ts';
import { Button } from '../../../controls/Button.tsx';
import { Dialog, showDialog } from '../../../controls/Dialog.tsx';
import { TextField } from '../../../controls/TextField.tsx';
import { useDocument } from '../../../state/document.ts';
import { editSite } from '../../../state/site.ts';
import { asList, asText } from '../../../values/params.ts';
import { ParamRow } from './ParamRow.tsx';

const WORDING: ParamSpecs = {
  label: param.text({ default: '', help: 'What the panel shows in place of the name.' }),
  help: param.text({ default: '', help: 'The tooltip.' }),
  section: param.text({ default: '', help: 'A heading to put it under, on the subnet.' }),
};

const RANGE: ParamSpecs = {
  unit: param.choice({
    default: 'none',
    options: ['none', 'metres', 'degrees', 'slope', 'percent'],
    help: 'A slope is in degrees, and may be typed in percent.',
  }),
  min: param.optional(param.float({ default: 0, help: 'Nothing lower is accepted.' })),
  max: param.optional(param.float({ default: 100, help: 'Nothing higher is accepted.' })),
  soft: param.optional(
    param.vector2({ default: [0, 10], components: ['from', 'to'], label: 'Slider', help: 'The span of the slider.' }),
  ),
};

interface ParameterFormProps {
  readonly name: string;
  readonly parameter: GraphParameter;
  onRename(name: string): void;
  onChange(parameter: GraphParameter): void;
  onClose(): void;
}

/** The declaration of a graph parameter. Every change applies at once. */
function ParameterForm({ name, parameter, onRename, onChange, onClose }: ParameterFormProps) {
  const isNumeric = ['float', 'int', 'vector', 'spacing'].includes(parameter.type);
  const set = (option: string, value: Json | undefined) =>
    onChange(withEntry(parameter, option, value) as GraphParameter);
  const setOptions = (text: string) => {
    const options = [...new Set(text.split(',').map((option) => option.trim()))].filter(Boolean);
    const value = options.includes(asText(parameter.value)) ? parameter.value : options[0];
    if (options.length > 0) onChange({ ...parameter, options, value });
  };
  const textRow = (label: string, value: string, onCommit: (text: string) => void) => (
    <div className="param">
      <span className="param-label">{label}</span>
      <div className="param-control control-line">
        <TextField label={label} value={value} onCommit={onCommit} onFocus={(event) => event.target.select()} />
      </div>
    </div>
  );
  const done = (
    <Button tone="primary" onClick={onClose}>
      Done
    </Button>
  );
  return (
    <Dialog title="Edit parameter" className="parameter-form" footer={done} onClose={onClose}>
      {textRow('Name', name, (text) => onRename(text.trim()))}
      {parameter.type === 'choice' && textRow('Choices', asList(parameter.options).join(', '), setOptions)}
      {Object.entries({ ...WORDING, ...(isNumeric && RANGE) }).map(([option, spec]) => (
        <ParamRow
          key={option}
          plain
          name={option}
          spec={spec}
          saved={own(parameter, option)}
          onSave={(value) => set(option, value)}
        />
      ))}
    </Dialog>
  );
}

export const declareParameter = (label: string, path: readonly string[], name: string, parameter: GraphParameter) =>
  editSite(label, (site) => changeValues(site, (graph) => setParameter(graph, name, parameter)), path);

interface LiveFormProps {
  readonly path: readonly string[];
  /** Its place in the list, which a rename keeps. */
  readonly index: number;
  onClose(): void;
}

/** Closes if undo takes the parameter away. */
function LiveForm({ path, index, onClose }: LiveFormProps) {
  const parameters = useDocument((state) => graphAt(state.document, path)?.parameters);
  const entry = Object.entries(parameters ?? {}).at(index);
  const isGone = entry === undefined;
  useEffect(() => {
    if (isGone) queueMicrotask(onClose);
  }, [isGone, onClose]);
  if (isGone) return null;
  const [name, parameter] = entry;
  return (
    <ParameterForm
      name={name}
      parameter={parameter}
      onRename={(to) => editSite('Rename parameter', (site) => renameParameter(site, name, to), path)}
      onChange={(changed) => declareParameter('Edit parameter', path, name, changed)}
      onClose={onClose}
    />
  );
}

/** Opens the declaration of a parameter of the graph at `path`: the newest, unless one is named. */
export function editParameter(path: readonly string[], name?: string): void {
  const names = Object.keys(graphAt(useDocument.getState().document, path)?.parameters ?? {});
  const index = name === undefined ? names.length - 1 : names.indexOf(name);
  showDialog((close) => <LiveForm path={path} index={index} onClose={close} />);
}
