/** Digging and building while walking. The dabs go to the nearest sculpting node, which is added if there is none. */
import { Ray } from 'three';
import { setDisplay, setNodeLayouts } from '../../../graph-runtime/document/edits/layout.ts';
import { addNode } from '../../../graph-runtime/document/edits/nodes.ts';
import { rewire, setWires } from '../../../graph-runtime/document/edits/wires.ts';
import type { Scope } from '../../../graph-runtime/document/params.ts';
import { type Graph, own } from '../../../graph-runtime/document/types.ts';
import { outputKinds } from '../../../graph-runtime/document/wiring.ts';
import { edit, pathOf, select, useDocument } from '../../state/document.ts';
import { currentScope } from '../../state/site.ts';
import { toast } from '../../state/toasts.ts';
import { stillUpstreamOf } from '../subjects.ts';
import type { View } from '../View.ts';
import { Stroke, touchAlong } from '../volume/Stroke.ts';
import { useWalk } from './state.ts';

/** In metres. */
const REACH = 40;
const STRENGTH = 0.35;
const SCULPTORS = { volume: 'sculpt', heightField: 'sculptHeight' };

type Kind = keyof typeof SCULPTORS;

const nameOf = (path: string): string => path.slice(pathOf('').length);

function gives(scope: Scope, name: string, kind: Kind): boolean {
  const node = own(scope.graph.nodes, name);
  return node !== undefined && node.type !== 'output' && outputKinds(scope, name, scope.catalogue).join() === kind;
}

/** The new node takes over the wires and the flags of `source`. */
function withNodeAfter(before: Graph, source: string, type: string) {
  const { graph: added, name } = addNode(before, { type });
  const rewired = rewire(added, ({ wire }) => (wire === source ? name : wire));
  let graph = setWires(rewired, name, 'in', [source]);
  if (graph.layout?.display === source) graph = setDisplay(graph, name);
  if (own(graph.layout?.nodes, source)?.template) {
    graph = setNodeLayouts(graph, [
      [source, { template: undefined }],
      [name, { template: true }],
    ]);
  }
  return { graph, name };
}

/** The path of the node that is to keep strokes on what `shown` shows. */
function sculptorOf(shown: string, kind: Kind): string | undefined {
  const scope = currentScope();
  const selected = useDocument.getState().selection.at(-1);
  const behind = stillUpstreamOf(scope, shown);
  const sculptors = behind.filter(({ node }) => node.type === SCULPTORS[kind]).map(({ path }) => path);
  if (sculptors.length > 0) return sculptors.find((path) => nameOf(path) === selected) ?? sculptors[0];
  const source = behind.map(({ path }) => nameOf(path)).find((name) => gives(scope, name, kind));
  if (source === undefined) {
    toast('Only volumes and height fields can be dug. Put this mesh through volumeFromMesh first.');
    return undefined;
  }
  const { graph, name } = withNodeAfter(scope.graph, source, SCULPTORS[kind]);
  edit('Sculpt', () => graph);
  if (selected === source) select([name]);
  toast(`Added ${name} after ${source}, to keep the strokes.`);
  return pathOf(name);
}

/** A volume behind the main subject is dug if there is one, and else the terrain, even if it is only a template. */
export function terraform(view: View, mode: 'dig' | 'add'): Stroke {
  const scope = currentScope();
  const [main = '', ...others] = view.state.getState().subjects.map(({ target }) => nameOf(target));
  const isVolume = stillUpstreamOf(scope, main).some(({ path }) => gives(scope, nameOf(path), 'volume'));
  const terrain = isVolume ? undefined : [main, ...others].find((name) => gives(scope, name, 'heightField'));
  function touch() {
    const { eye } = useWalk.getState();
    const drawings = [terrain === undefined ? view.cast.main : undefined, view.cast.terrain];
    const found = eye && touchAlong(drawings, new Ray(eye.position, eye.forward));
    return found && found.place.distanceTo(eye.position) < REACH ? found : undefined;
  }
  // A dab that fell between a terrain's samples would do nothing.
  const spacing = (terrain !== undefined && view.cast.terrain?.ground?.lattice.spacingX) || 0;
  const brush = { mode, radius: Math.max(useWalk.getState().radius, 2 * spacing), strength: STRENGTH };
  const node = () => sculptorOf(terrain ?? main, terrain === undefined ? 'volume' : 'heightField');
  return new Stroke(view, { brush, touch, node });
}
