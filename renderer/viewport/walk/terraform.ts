/** Digging and building while walking. The dabs go to the nearest `sculpt` node, which is added if there is none. */
import { Ray } from 'three';
import { setDisplay } from '../../../graph-runtime/document/edits/layout.ts';
import { addNode } from '../../../graph-runtime/document/edits/nodes.ts';
import { rewire, setWires } from '../../../graph-runtime/document/edits/wires.ts';
import type { Scope } from '../../../graph-runtime/document/params.ts';
import type { Graph } from '../../../graph-runtime/document/types.ts';
import { outputKinds } from '../../../graph-runtime/document/wiring.ts';
import { edit, pathOf, select, useDocument } from '../../state/document.ts';
import { currentScope } from '../../state/site.ts';
import { toast } from '../../state/toasts.ts';
import { sculptsBehind, stillUpstreamOf } from '../subjects.ts';
import type { View } from '../View.ts';
import { Stroke, touchAlong } from '../volume/Stroke.ts';
import { useWalk } from './state.ts';

/** In metres. */
const REACH = 40;
const STRENGTH = 0.35;

/** Leads everything that read `source` through a new `sculpt` node. */
function withSculptAfter(before: Graph, source: string) {
  const { graph, name } = addNode(before, { type: 'sculpt' });
  const wired = setWires(
    rewire(graph, ({ wire }) => (wire === source ? name : wire)),
    name,
    'in',
    [source],
  );
  return { name, graph: wired.layout?.display === source ? setDisplay(wired, name) : wired };
}

function addSculpt(scope: Scope, shown: string): string | undefined {
  const names = stillUpstreamOf(scope, shown).map(({ path }) => path.slice(pathOf('').length));
  const source = names.find(
    (name) => !name.includes('/') && outputKinds(scope, name, scope.catalogue).join() === 'volume',
  );
  if (source === undefined) {
    toast('Only a volume can be dug. Put the ground through volumeFromHeightField or volumeFromMesh first.');
    return undefined;
  }
  const { graph, name } = withSculptAfter(scope.graph, source);
  edit('Sculpt', () => graph);
  if (useDocument.getState().selection.at(-1) === source) select([name]);
  toast(`Added ${name} after ${source}, to keep the strokes.`);
  return pathOf(name);
}

function sculptFor({ cast }: View): string | undefined {
  const [scope, shown] = [currentScope(), cast.showing?.split('/').at(-1) ?? ''];
  const behind = sculptsBehind(scope, shown);
  const selected = pathOf(useDocument.getState().selection.at(-1) ?? '');
  return behind.includes(selected) ? selected : (behind[0] ?? addSculpt(scope, shown));
}

export function terraform(view: View, mode: 'dig' | 'add'): Stroke {
  function touch() {
    const { eye } = useWalk.getState();
    const found = eye && touchAlong(view, new Ray(eye.position, eye.forward));
    return found && found.place.distanceTo(eye.position) < REACH ? found : undefined;
  }
  const brush = { mode, radius: useWalk.getState().radius, strength: STRENGTH };
  return new Stroke(view, { brush, touch, node: () => sculptFor(view) });
}
