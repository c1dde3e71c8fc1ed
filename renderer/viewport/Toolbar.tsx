import {
  Axis3d,
  Box,
  Columns2,
  Eye,
  Focus,
  Footprints,
  Grip,
  type LucideIcon,
  MousePointer2,
  Move3d,
  Palette,
  PenTool,
  Pin,
  Rotate3d,
  Scale3d,
  Slash,
  Sun,
  Triangle,
} from 'lucide-react';
import { useState } from 'react';
import { useStore } from 'zustand';
import { useCommands } from '../commands/registry.ts';
import { IconButton } from '../controls/Button.tsx';
import { itemOf, MenuButton, separated } from '../controls/Menu.tsx';
import { Popover } from '../controls/Popover.tsx';
import { useDocument } from '../state/document.ts';
import { useSetting } from '../state/settings.ts';
import { shownCommands, viewportCommands } from './commands.ts';
import { Slider } from './overlays/Slider.tsx';
import { QUALITY_SETTING, useOptions } from './scene/options.ts';
import { editedNode } from './tools/editing.ts';
import type { View } from './view/View.ts';
import { useWalk } from './view/walking.ts';
import { WALK_COMMANDS } from './walk/commands.ts';

function SunButton({ view }: { view: View }) {
  const [anchor, setAnchor] = useState<Element>();
  const { sunBearing, sunHeight } = useOptions();
  const { setState } = useOptions;
  return (
    <>
      <IconButton icon={Sun} label="Sun" onClick={(event) => setAnchor(anchor ? undefined : event.currentTarget)} />
      {anchor && (
        <Popover anchor={anchor} label="Sun" className="viewport-sun" onClose={() => setAnchor(undefined)}>
          <Slider
            label="Bearing"
            unit="°"
            range={[0, 360]}
            value={sunBearing}
            onChange={(value) => setState({ sunBearing: value })}
          />
          <Slider
            label="Height"
            unit="°"
            range={[view.lowestSun, 89]}
            value={sunHeight}
            onChange={(value) => setState({ sunHeight: value })}
          />
        </Popover>
      )}
    </>
  );
}

export function Toolbar({ view }: { view: View }) {
  // Between them, these change whenever a command's title, tick or availability does.
  const { mode, colourBy } = useOptions();
  const kinds = useDocument(
    (state) =>
      editedNode(state)
        ?.handles.map(({ kind }) => kind)
        .join() ?? '',
  );
  useStore(view.state, () =>
    shownCommands(view)
      .map(({ id }) => id)
      .join(),
  );
  useSetting(QUALITY_SETTING, '');
  useWalk(({ walker }) => walker !== undefined);
  const commands = viewportCommands(view);
  useCommands(commands);
  useCommands(WALK_COMMANDS);

  /** A name that ends with a dot stands for every command that starts with it. */
  const named = (name: string) =>
    commands.filter(({ id }) => (name.endsWith('.') ? id.startsWith(`viewport.${name}`) : id === `viewport.${name}`));
  const menu = (...groups: string[][]) => separated(groups.map((group) => group.flatMap(named).map(itemOf)));
  const button = (name: string, icon: LucideIcon) => {
    const { title, shortcut, checked, disabled, run } = itemOf(named(name)[0]);
    return <IconButton {...{ icon, shortcut, disabled }} label={title} pressed={checked} onClick={run} />;
  };

  return (
    <div className="toolbar viewport-toolbar">
      {button('tool.view', MousePointer2)}
      {button('tool.points', Grip)}
      {button('tool.edges', Slash)}
      {button('tool.primitives', Triangle)}
      {button('tool.draw', PenTool)}
      {/points|transform/.test(kinds) && (
        <>
          <hr />
          {button('gizmo.move', Move3d)}
          {button('gizmo.rotate', Rotate3d)}
          {kinds.includes('transform') && button('gizmo.scale', Scale3d)}
        </>
      )}
      <hr />
      {button('frame', Focus)}
      <MenuButton
        label="Camera"
        icon={Axis3d}
        items={menu(['perspective', 'top', 'front', 'side'], ['frame', 'frameAll'])}
      />
      {button('walk', Footprints)}
      {button('pinned', Pin)}
      {button('compare', Columns2)}
      <span className="spacer" />
      <MenuButton
        label="Shading"
        icon={Box}
        items={menu(['mode.'], ['shadows', 'occlusion', 'sky', 'animate'], ['quality.'])}
      >
        <span className="viewport-word">{mode}</span>
      </MenuButton>
      <MenuButton label="Colour" icon={Palette} items={menu(['colourBy.'], ['colour.'])}>
        {typeof colourBy === 'object' ? colourBy.name : <span className="viewport-word">{colourBy}</span>}
      </MenuButton>
      <MenuButton
        label="Show"
        icon={Eye}
        items={menu(
          ['grid', 'points', 'pointNumbers', 'primitiveNumbers', 'normals'],
          ['uvView', 'collision'],
          ['detailLevel.'],
          ['vectors.'],
          ['markers.'],
        )}
      />
      <SunButton view={view} />
    </div>
  );
}
