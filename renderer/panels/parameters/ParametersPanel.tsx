import { Download, LogIn, Snowflake } from 'lucide-react';
import { memo } from 'react';
import type { GraphNode } from '../../../graph-runtime/data/graph.ts';
import { isExpression, type Json, own } from '../../../graph-runtime/data/json.ts';
import { changeParam } from '../../../graph-runtime/document/edits/changeValues.ts';
import { setParam } from '../../../graph-runtime/document/edits/nodes.ts';
import { paramSpecsOf } from '../../../graph-runtime/document/params.ts';
import type { NodeType } from '../../../graph-runtime/node/defineNode.ts';
import type { ParamSpec } from '../../../graph-runtime/node/param.ts';
import { Button } from '../../controls/Button.tsx';
import { Paragraph } from '../../controls/Message.tsx';
import { NoticeRow } from '../../controls/NoticeRow.tsx';
import { TextField } from '../../controls/TextField.tsx';
import { bake } from '../../runs/baking.ts';
import { runExports } from '../../runs/exporting.tsx';
import { useNodeReport } from '../../state/cook.ts';
import { edit, pathOf, useDocument } from '../../state/document.ts';
import { useCatalogue } from '../../state/engine.ts';
import { useNodeNotices } from '../../state/notices.ts';
import { editSite } from '../../state/site.ts';
import { attempt } from '../../state/toasts.ts';
import { enter, rename } from '../network/actions.ts';
import { familyStyle } from '../network/families.ts';
import { statusText } from '../network/NodeStatus.tsx';
import { PresetMenu } from '../presets/PresetMenu.tsx';
import { useNodeValues } from './controls/evaluating.ts';
import { ParamRow } from './controls/ParamRow.tsx';
import { GraphPanel } from './GraphPanel.tsx';
import { NodeFigures, WireOrder } from './NodeDetails.tsx';
import './parameters.css';
import './controls/controls.css';
import { labelOf, savedOr, shownSpecs } from '../../values/params.ts';
import { promoteItems } from './controls/promoting.ts';
import { ShownNode, useShownNode } from './controls/surroundings.ts';
import { Section } from './Section.tsx';

interface NodeParamProps {
  readonly node: string;
  readonly param: string;
  readonly spec: ParamSpec;
  readonly saved: Json | undefined;
  /** Its default belongs to a graph that can change. */
  readonly isPromoted: boolean;
}

/** While a slider is dragged, the other rows are left alone. */
const NodeParam = memo(({ node, param, spec, saved, isPromoted }: NodeParamProps) => {
  const path = useDocument((state) => state.path);
  return (
    <ParamRow
      name={param}
      spec={spec}
      saved={saved}
      onSave={(value) => editSite(`Set ${labelOf(param, spec)}`, (site) => changeParam(site, node, param, value), path)}
      keepsDefault={isPromoted}
      items={(value) => promoteItems({ node, param, spec }, value)}
    />
  );
});

function NodeParams({ name, type }: { name: string; type: NodeType | undefined }) {
  const node = useShownNode((shown) => shown);
  if (node && type) return <KnownParams name={name} node={node} type={type} />;
  return <pre className="node-help">{JSON.stringify(node?.params ?? {}, null, 2)}</pre>;
}

function KnownParams({ name, node, type }: { name: string; node: GraphNode; type: NodeType }) {
  const specs = paramSpecsOf(node, type);
  const conditions = Object.values(specs).flatMap(({ showIf = {} }) => Object.keys(showIf));
  const evaluated = useNodeValues(
    pathOf(name),
    conditions.some((param) => isExpression(own(node.params, param))),
  );
  const shown = shownSpecs(specs, (param) => {
    const saved = savedOr(node.params, param, own(specs, param));
    return isExpression(saved) ? own(evaluated, param) : saved;
  });
  const rowsOf = (section: string | undefined) =>
    shown
      .filter(([, spec]) => spec.section === section)
      .map(([param, spec]) => (
        <NodeParam
          key={param}
          node={name}
          param={param}
          spec={spec}
          saved={own(node.params, param)}
          isPromoted={!own(type.params, param) && !node.graph?.builtIn}
        />
      ));
  const sections = [...new Set(shown.flatMap(([, { section }]) => section ?? []))];
  const strangers = Object.keys(node.params ?? {}).filter((param) => !own(specs, param));
  return (
    <>
      {rowsOf(undefined)}
      {sections.map((section) => (
        <Section key={section} title={section}>
          {rowsOf(section)}
        </Section>
      ))}
      {strangers.map((param) => (
        <Button
          key={param}
          tone="danger"
          onClick={() => edit('Remove parameter', (graph) => setParam(graph, name, param, undefined))}
        >
          Remove the unknown parameter “{param}”
        </Button>
      ))}
    </>
  );
}

const Status = ({ path }: { path: string }) => <output aria-live="off">{statusText(useNodeReport(path))}</output>;

function Notices({ path }: { path: string }) {
  return useNodeNotices(path).map((notice) => <NoticeRow key={`${notice.node} ${notice.message}`} notice={notice} />);
}

function NodePanel({ name, path }: { name: string; path: string }) {
  const typeName = useShownNode((node) => node.type) ?? '';
  const hasGraph = useShownNode((node) => node.graph !== undefined);
  const type = useCatalogue().find(typeName);
  const { Icon, colour } = familyStyle(type?.family);
  return (
    <>
      <header className="toolbar node-heading">
        <Icon size={16} color={colour} aria-hidden />
        <TextField label="Node name" value={name} onCommit={(text) => rename(name, text)} />
        <Status path={path} />
        <PresetMenu name={name} type={typeName} />
        {hasGraph && (
          <Button icon={LogIn} onClick={() => enter(name)}>
            Go inside
          </Button>
        )}
        {type?.onRequest && (
          <Button tone="primary" icon={Snowflake} onClick={() => attempt(() => bake(path))}>
            Bake
          </Button>
        )}
        {type?.writesFiles && !type.onRequest && (
          <Button tone="primary" icon={Download} onClick={() => attempt(() => runExports({ nodes: [path] }))}>
            Export
          </Button>
        )}
      </header>
      {/* The heading stays when the node is renamed, and so its field keeps the focus. */}
      <div key={path} className="params">
        <Paragraph className="node-help" text={`\`${typeName}\` ${type?.summary ?? ''}`} />
        <NodeParams name={name} type={type} />
        <WireOrder name={name} />
        <NodeFigures name={name} />
        {type?.help && (
          <Section title="Help">
            <Paragraph className="node-help" text={type.help} />
          </Section>
        )}
      </div>
      {/* Below the controls, so that a warning that comes and goes does not move a slider under the hand. */}
      <div className="node-notices">
        <Notices path={path} />
      </div>
    </>
  );
}

/** The parameters of the node that was selected last, or the graph's own when there is none. */
export function ParametersPanel() {
  const node = useDocument((state) => state.selection.at(-1));
  const path = useDocument((state) => state.path);
  const opened = useDocument((state) => state.opened);
  if (node === undefined) return <GraphPanel />;
  return (
    <ShownNode value={node}>
      <NodePanel key={opened} name={node} path={[...path, node].join('/')} />
    </ShownNode>
  );
}
