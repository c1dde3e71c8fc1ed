/** Everything that the viewport does by name. The toolbar is made of these. */

import { Box3, MathUtils, Vector3 } from 'three';
import type { Command } from '../commands/registry.ts';
import { clearPicked, usePicked } from '../state/picked.ts';
import { getSetting, setSetting } from '../state/settings.ts';
import { pickableIn } from '../values/pickedPatterns.ts';
import { type Orbit, panned, turned, useOrbit, VIEWS, zoomed } from './camera/orbit.ts';
import { GeometryDrawing } from './geometry/GeometryDrawing.ts';
import { pointsOfElement } from './geometry/picking.ts';
import { type Options, QUALITIES, QUALITY_SETTING, type Tool, useOptions } from './scene/options.ts';
import { currentBrush, resizeBrush } from './tools/brush.ts';
import { deletePoint, editedCurve } from './tools/curveEdits.ts';
import { editedNode, handleOf } from './tools/editing.ts';
import { useActivePoint } from './tools/toolState.ts';
import type { View } from './view/View.ts';
import { walkCommand } from './walk/commands.ts';

type Toggle = { [Name in keyof Options]-?: Options[Name] extends boolean ? Name : never }[keyof Options];

const { getState: options, setState: setOptions } = useOptions;

function toggle(option: Toggle, title: string, shortcut?: string): Command {
  const checked = () => options()[option];
  return { id: option, title, shortcut, checked, run: () => setOptions({ [option]: !checked() }) };
}

function choice<Name extends keyof Options>(
  option: Name,
  value: Options[Name],
  title: string,
  shortcut?: string,
): Command {
  const checked = () => options()[option] === value;
  return { id: `${option}.${value}`, title, shortcut, checked, run: () => setOptions({ [option]: value }) };
}

/** Asking for the tool in hand puts it down. */
function tool(value: Tool, title: string, shortcut: string): Command {
  return {
    ...choice('tool', value, title, shortcut),
    run: () => setOptions({ tool: options().tool === value ? 'view' : value }),
  };
}

function move(
  id: string,
  title: string,
  shortcut: Command['shortcut'],
  change: (orbit: Orbit) => Partial<Orbit>,
): Command {
  return { id, title, shortcut, run: () => useOrbit.setState(change) };
}

function moveSun(view: View, id: string, title: string, shortcut: string, around: number, up: number): Command {
  const run = () =>
    setOptions(({ sunBearing }) => ({
      sunBearing: (sunBearing + around + 360) % 360,
      sunHeight: MathUtils.clamp(view.frame.options.sunHeight + up, view.lowestSun, 89),
    }));
  return { id, title, shortcut, run };
}

function moveSlice(id: string, title: string, shortcut: string, steps: number): Command {
  const run = () => setOptions(({ sliceAt }) => ({ sliceAt: MathUtils.clamp(sliceAt + steps / 32, 0, 1) }));
  return { id, title, shortcut, enabled: () => options().slice, run };
}

/** What is picked, or else the selected node. */
function frameShown(view: View): void {
  const { main, showing } = view.cast;
  const { target, domain, elements } = usePicked.getState();
  const box = new Box3();
  if (main instanceof GeometryDrawing && target === showing) {
    const { positions } = pickableIn(main.geometry, domain);
    const points = [...elements].flatMap((element) => pointsOfElement(main.geometry, domain, element));
    for (const point of points)
      if (point * 3 < positions.length) box.expandByPoint(new Vector3().fromArray(positions, point * 3));
    box.expandByScalar(main.bounds.getSize(new Vector3()).length() / 50);
  }
  // A curve that leads to the node on show is drawn only as its handles.
  const curve = editedCurve(view);
  if (box.isEmpty() && curve && curve.places.length > 1 && editedNode()?.path !== showing) {
    box.setFromPoints(curve.places).expandByScalar(box.getSize(new Vector3()).length() / 20);
  }
  view.framer.frame(box.isEmpty() ? view.cast.selected?.bounds : box);
}

function stepPoint(view: View, step: number): void {
  const count = editedCurve(view)?.points.length ?? 0;
  const next = ((useActivePoint.getState().index ?? -Math.max(step, 0)) + step + count) % count;
  document.querySelector<SVGElement>(`.viewport-handles [aria-label="Point ${next}"]`)?.focus();
}

const CAMERA: readonly Command[] = [
  move('perspective', 'Perspective view', '0', () => VIEWS.perspective),
  move('top', 'Top view', '7', () => VIEWS.top),
  move('front', 'Front view', '1', () => VIEWS.front),
  move('side', 'Side view', '3', () => VIEWS.side),
  move('orbitLeft', 'Orbit left', 'ArrowLeft', (orbit) => turned(orbit, -15, 0)),
  move('orbitRight', 'Orbit right', 'ArrowRight', (orbit) => turned(orbit, 15, 0)),
  move('orbitUp', 'Orbit up', 'ArrowUp', (orbit) => turned(orbit, 0, 10)),
  move('orbitDown', 'Orbit down', 'ArrowDown', (orbit) => turned(orbit, 0, -10)),
  move('panLeft', 'Pan left', 'Shift+ArrowLeft', (orbit) => panned(orbit, -0.1, 0)),
  move('panRight', 'Pan right', 'Shift+ArrowRight', (orbit) => panned(orbit, 0.1, 0)),
  move('panUp', 'Pan up', 'Shift+ArrowUp', (orbit) => panned(orbit, 0, 0.1)),
  move('panDown', 'Pan down', 'Shift+ArrowDown', (orbit) => panned(orbit, 0, -0.1)),
  move('zoomIn', 'Zoom the view in', ['+', '='], (orbit) => zoomed(orbit, 0.8)),
  move('zoomOut', 'Zoom the view out', '-', (orbit) => zoomed(orbit, 1.25)),
];

const LOOK: readonly Command[] = [
  choice('mode', 'shaded', 'Shaded', 'S'),
  choice('mode', 'wireframe', 'Wireframe', 'Shift+W'),
  choice('mode', 'contours', 'Contours', 'Shift+C'),
  choice('colourBy', 'natural', 'Natural colours', 'Shift+N'),
  choice('colourBy', 'clay', 'Plain clay'),
  choice('colourBy', 'checker', 'UV checker', 'Shift+K'),
  choice('colourBy', 'slope', 'Slope colours', 'Shift+S'),
  toggle('points', 'Show points', 'P'),
  toggle('pointNumbers', 'Show point numbers', 'Shift+P'),
  toggle('primitiveNumbers', 'Show primitive numbers'),
  toggle('normals', 'Show normals', 'N'),
  toggle('collision', 'Show collision meshes'),
  toggle('uvView', 'Show the UV view', 'Shift+U'),
  toggle('grid', 'Show grid', 'G'),
  toggle('shadows', 'Shadows'),
  toggle('occlusion', 'Ambient occlusion'),
  toggle('sky', 'Sky and haze'),
  toggle('slice', 'Show volumes as a slice', 'X'),
  moveSlice('sliceBack', 'Move the slice back', 'PageDown', -1),
  moveSlice('sliceOn', 'Move the slice on', 'PageUp', 1),
  toggle('pinned', 'Keep the displayed node on screen', 'K'),
  ...['automatic', ...Object.keys(QUALITIES)].map((quality) => ({
    id: `quality.${quality}`,
    title: `${quality[0].toUpperCase()}${quality.slice(1)} picture quality`,
    checked: () => getSetting(QUALITY_SETTING, 'automatic') === quality,
    run: () => setSetting(QUALITY_SETTING, quality),
  })),
];

function toolCommands(view: View): Command[] {
  const hasPoints = () => handleOf('points') !== undefined;
  const hasBrush = () => currentBrush() !== undefined;
  const putDown = () => {
    clearPicked();
    useActivePoint.setState({ index: undefined });
    setOptions({ tool: 'view' });
  };
  return [
    choice('tool', 'view', 'Move the camera and handles', 'V'),
    tool('points', 'Pick points', 'Q'),
    tool('edges', 'Pick edges', 'Shift+E'),
    tool('primitives', 'Pick primitives', 'Shift+Q'),
    { ...tool('draw', 'Draw points', 'D'), enabled: hasPoints },
    choice('gizmo', 'move', 'Move gizmo', 'W'),
    choice('gizmo', 'rotate', 'Rotate gizmo', 'E'),
    choice('gizmo', 'scale', 'Scale gizmo', 'R'),
    { id: 'putDown', title: 'Put down the tool and pick nothing', shortcut: 'Escape', run: putDown },
    { id: 'nextPoint', title: 'Next point', shortcut: '.', enabled: hasPoints, run: () => stepPoint(view, 1) },
    { id: 'previousPoint', title: 'Previous point', shortcut: ',', enabled: hasPoints, run: () => stepPoint(view, -1) },
    {
      id: 'deletePoint',
      title: 'Delete point',
      shortcut: ['Delete', 'Backspace'],
      enabled: hasPoints,
      run: () => deletePoint(view),
    },
    { id: 'smallerBrush', title: 'Smaller brush', shortcut: '[', enabled: hasBrush, run: () => resizeBrush(0.8) },
    { id: 'largerBrush', title: 'Larger brush', shortcut: ']', enabled: hasBrush, run: () => resizeBrush(1.25) },
  ];
}

/** One command for each way of showing each attribute or layer of the node on show. */
function attributeCommands(view: View): Command[] {
  const { main } = view.cast;
  const onPoints = (name: string) => !(main instanceof GeometryDrawing) || main.geometry.attributes.point.has(name);
  const flip = (option: 'markers' | 'vectors', name: string, title: string): Command => ({
    ...choice(option, name, title),
    run: () => setOptions({ [option]: options()[option] === name ? undefined : name }),
  });
  return [...(main?.names ?? [])].flatMap(([name, components]) => [
    {
      id: `colour.${name}`,
      title: `Colour by ${name}`,
      checked: () => JSON.stringify(options().colourBy) === JSON.stringify({ name }),
      run: () => setOptions({ colourBy: { name } }),
    },
    ...(onPoints(name) ? [flip('markers', name, `Mark the values of ${name}`)] : []),
    ...(onPoints(name) && components === 3 ? [flip('vectors', name, `Draw ${name} as vectors`)] : []),
  ]);
}

function detailCommands({ cast: { main } }: View): Command[] {
  const { levels = [], instances = [] } = main instanceof GeometryDrawing ? main.geometry : {};
  const lowest = Math.max(
    levels.length,
    options().detailLevel,
    ...instances.map(({ prototype }) => prototype.levels.length),
  );
  return Array.from({ length: lowest && lowest + 1 }, (_, level) =>
    choice('detailLevel', level, `Show level of detail ${level}`),
  );
}

/** Those that depend on the node on show. */
export const shownCommands = (view: View): Command[] => [...attributeCommands(view), ...detailCommands(view)];

export function viewportCommands(view: View): Command[] {
  const compare: Command = {
    id: 'compare',
    title: 'Compare: hold this node in a second view',
    shortcut: 'C',
    checked: () => options().compared !== undefined,
    run: () => setOptions(({ compared }) => ({ compared: compared === undefined ? view.cast.showing : undefined })),
  };
  return [
    { id: 'frame', title: 'Frame the view', shortcut: 'F', run: () => frameShown(view) },
    {
      id: 'frameAll',
      title: 'Frame the view with its templates',
      shortcut: 'A',
      run: () => view.framer.frame(view.cast.bounds),
    },
    compare,
    walkCommand(view),
    {
      id: 'animate',
      title: 'Move waves and clouds',
      checked: () => view.animates,
      run: () => setOptions({ animate: !view.animates }),
    },
    ...CAMERA,
    ...LOOK,
    moveSun(view, 'sunLeft', 'Turn the sun anticlockwise', 'Shift+L', -15, 0),
    moveSun(view, 'sunRight', 'Turn the sun clockwise', 'L', 15, 0),
    moveSun(view, 'sunUp', 'Raise the sun', 'H', 0, 5),
    moveSun(view, 'sunDown', 'Lower the sun', 'Shift+H', 0, -5),
    ...toolCommands(view),
    ...shownCommands(view),
  ].map((command) => ({ ...command, id: `viewport.${command.id}`, scope: 'viewport' }));
}
