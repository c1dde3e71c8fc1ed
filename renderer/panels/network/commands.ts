import { own } from '../../../graph-runtime/data/json.ts';
import { NODE_PITCH } from '../../../graph-runtime/document/edits/layout.ts';
import { isSubnet } from '../../../graph-runtime/document/structure.ts';
import type { Link } from '../../../graph-runtime/document/wiring.ts';
import type { Vector2 } from '../../../graph-runtime/maths/vector.ts';
import type { Command } from '../../commands/registry.ts';
import { currentGraph, useDocument } from '../../state/document.ts';
import { focusPanel } from '../../state/panels.ts';
import { getSetting, setSetting } from '../../state/settings.ts';
import { currentScope } from '../../state/site.ts';
import * as actions from './actions.ts';
import { HEADER_HEIGHT, NODE_WIDTH } from './metrics.ts';
import { boxesOf } from './placement.ts';
import { wiringOf } from './shapes.ts';
import { annotationId, nodeId, type Spot, selectOnly, showPopup, useNetwork } from './state.ts';
import type { View } from './useView.ts';

const NUDGE = 20;
const DIRECTIONS: Record<string, Vector2> = { Left: [-1, 0], Right: [1, 0], Up: [0, -1], Down: [0, 1] };

const { selectedNodes, hasPicked } = actions;
const hasNodes = () => selectedNodes().length > 0;
const current = () => selectedNodes().at(-1) as string;
const currentNode = () => (hasNodes() ? own(currentGraph().nodes, current()) : undefined);

/** With one wire selected, the new node goes on it. */
export function offerNodes(view: View, at: Spot = view.spot()): void {
  const [x, y] = view.position(at);
  const wires = hasNodes() ? [] : actions.selectedWires();
  showPopup({
    kind: 'add',
    at,
    attach: wires.length === 1 ? wires[0] : {},
    position: [x - NODE_WIDTH / 2, y - HEADER_HEIGHT / 2],
  });
}

/** The wires that leave the selected node. */
const leaving = () => wiringOf(currentScope()).runs.filter(({ source }) => source === current());

function offerNodesAfter(view: View, link?: Link): void {
  const scope = currentScope();
  const { x = 0, y = 0 } = boxesOf(scope).get(current()) ?? {};
  const position: Vector2 = [x + NODE_PITCH[0], y];
  const wire = wiringOf(scope).shapes.get(current())?.outputs[0]?.wires[0];
  showPopup({ kind: 'add', at: view.spotOf(position), attach: link ?? { wire }, position });
}

function startRenaming(view: View): void {
  if (hasNodes()) view.keepInView(current());
  useNetwork.setState({ renaming: hasNodes() ? nodeId(current()) : annotationId(actions.picked().annotations[0]) });
}

function layOut(view: View): void {
  actions.layOut();
  if (selectedNodes().length < 2) view.frame();
}

function selectNextAnnotation(): void {
  const names = Object.keys(currentGraph().layout?.annotations ?? {});
  const next = names[(names.indexOf(actions.picked().annotations[0]) + 1) % names.length];
  if (next !== undefined) selectOnly([], [next]);
}

function toggleSetting(name: string, initial: boolean): Pick<Command, 'checked' | 'run'> {
  return { checked: () => getSetting(name, initial), run: () => setSetting(name, !getSetting(name, initial)) };
}

const inMenu = (menu: Command['menu'], commands: readonly Command[]): Command[] =>
  commands.map((command) => ({ menu, ...command }));

function editing(view: View): Command[] {
  const hasAny = () => hasPicked() || actions.selectedWires().length > 0;
  const popup = (kind: 'wire' | 'colour') => () => showPopup({ kind, at: view.spot() });
  const pasteHere = async () => actions.paste(await navigator.clipboard.readText(), view.position());
  return [
    ...inMenu('Edit/clipboard', [
      { id: 'cut', title: 'Cut', shortcut: 'Mod+X', enabled: hasPicked, run: actions.cutSelection },
      { id: 'copy', title: 'Copy', shortcut: 'Mod+C', enabled: hasPicked, run: actions.copySelection },
      { id: 'paste', title: 'Paste', shortcut: 'Mod+V', run: pasteHere },
      {
        id: 'duplicate',
        title: 'Duplicate',
        shortcut: ['Mod+D', 'Shift+D'],
        enabled: hasPicked,
        run: actions.duplicateSelection,
      },
      {
        id: 'delete',
        title: 'Delete',
        shortcut: ['Delete', 'Backspace'],
        enabled: hasAny,
        run: () => actions.deleteSelection(),
      },
      {
        id: 'selectAll',
        title: 'Select all nodes',
        shortcut: 'Mod+A',
        run: () => selectOnly(Object.keys(currentGraph().nodes), Object.keys(currentGraph().layout?.annotations ?? {})),
      },
    ]),
    ...inMenu('Edit/nodes', [
      { id: 'add', title: 'Add a node…', shortcut: ['Tab', 'Shift+A'], run: () => offerNodes(view) },
      { id: 'rename', title: 'Rename', shortcut: 'F2', enabled: hasPicked, run: () => startRenaming(view) },
      {
        id: 'collapse',
        title: 'Collapse to a subnet',
        shortcut: ['Mod+G', 'Shift+C'],
        enabled: hasNodes,
        run: actions.collapseSelection,
      },
      {
        id: 'expand',
        title: 'Expand subnet',
        shortcut: 'Mod+Shift+G',
        enabled: () => isSubnet(currentNode()),
        run: () => actions.expand(current()),
      },
      { id: 'layOut', title: 'Lay out', shortcut: 'L', run: () => layOut(view) },
    ]),
    {
      id: 'addAfter',
      title: 'Add a node after this one…',
      shortcut: 'A',
      enabled: hasNodes,
      run: () => offerNodesAfter(view),
    },
    {
      id: 'splice',
      title: 'Insert a node after this one…',
      shortcut: 'S',
      enabled: () => leaving().length > 0,
      run: () => offerNodesAfter(view, leaving()[0]),
    },
    { id: 'wire', title: 'Wire an input…', shortcut: 'W', enabled: hasNodes, run: popup('wire') },
    {
      id: 'deleteWithWires',
      title: 'Delete without healing',
      shortcut: 'Shift+Delete',
      enabled: hasNodes,
      run: () => actions.deleteSelection(false),
    },
    {
      id: 'knife',
      title: 'Cut wires',
      shortcut: 'Y',
      checked: () => useNetwork.getState().cutting,
      run: () => useNetwork.setState(({ cutting }) => ({ cutting: !cutting })),
    },
    { id: 'display', title: 'Display', shortcut: ['D', 'R'], enabled: hasNodes, run: () => actions.display(current()) },
    {
      id: 'template',
      title: 'Template',
      shortcut: ['T', 'E'],
      enabled: hasNodes,
      run: () => actions.toggleTemplate(selectedNodes()),
    },
    {
      id: 'bypass',
      title: 'Bypass',
      shortcut: 'B',
      enabled: hasNodes,
      run: () => actions.toggleBypass(selectedNodes()),
    },
    { id: 'colour', title: 'Colour…', shortcut: 'C', enabled: hasPicked, run: popup('colour') },
    { id: 'addFrame', title: 'Add a frame', shortcut: 'Shift+F', run: () => actions.addFrame(view.position()) },
    { id: 'addNote', title: 'Add a note', shortcut: 'Shift+N', run: () => actions.addNote(view.position()) },
  ];
}

function moving(view: View): Command[] {
  const walk = (direction: Vector2, extend: boolean) => () => view.keepInView(actions.walk(direction, extend) ?? '');
  return [
    {
      id: 'enter',
      title: 'Go inside',
      shortcut: ['Enter', 'I'],
      enabled: () => currentNode()?.graph !== undefined,
      run: () => actions.enter(current()),
    },
    {
      id: 'leave',
      title: 'Go up',
      shortcut: 'U',
      enabled: () => useDocument.getState().path.length > 0,
      run: () => actions.leave(),
    },
    { id: 'parameters', title: 'Go to the parameters', shortcut: 'P', run: () => focusPanel('parameters') },
    { id: 'frame', title: 'Show the selected nodes', shortcut: 'F', run: () => view.frame(actions.selectedBox()) },
    { id: 'frameAll', title: 'Show all nodes', shortcut: ['H', 'Home'], run: () => view.frame() },
    { id: 'zoomIn', title: 'Zoom the network in', shortcut: ['+', '='], run: () => view.zoomBy(1.25) },
    { id: 'zoomOut', title: 'Zoom the network out', shortcut: '-', run: () => view.zoomBy(0.8) },
    { id: 'selectNone', title: 'Select nothing', shortcut: 'Escape', run: () => selectOnly([]) },
    { id: 'nextAnnotation', title: 'Select the next frame or note', shortcut: 'N', run: selectNextAnnotation },
    { id: 'minimap', title: 'Minimap', shortcut: 'M', ...toggleSetting('network.minimap', true) },
    { id: 'thumbnails', title: 'Node thumbnails', ...toggleSetting('network.thumbnails', true) },
    ...Object.entries(DIRECTIONS).flatMap(([key, [x, y]]) => {
      const way = key.toLowerCase();
      return [
        { id: `walk${key}`, title: `Select the next node ${way}`, shortcut: `Arrow${key}`, run: walk([x, y], false) },
        {
          id: `extend${key}`,
          title: `Extend the selection ${way}`,
          shortcut: `Shift+Arrow${key}`,
          run: walk([x, y], true),
        },
        {
          id: `nudge${key}`,
          title: `Move the selection ${way}`,
          shortcut: `Mod+Arrow${key}`,
          enabled: hasPicked,
          run: () => actions.nudgeSelection([x * NUDGE, y * NUDGE]),
        },
      ];
    }),
  ];
}

export function networkCommands(view: View): Command[] {
  return [...editing(view), ...moving(view)].map((command) => ({
    ...command,
    id: `network.${command.id}`,
    scope: 'network',
  }));
}
