/** The keys and buttons of walk mode. Keys go by their place, so WASD is the same four keys on any layout. */
import { hasKeys } from '../../commands/focus.ts';

// biome-ignore format: a table
export const ACTIONS = {
  forward: { title: 'Walk forward', shortcut: 'W', code: 'KeyW' },
  back: { title: 'Walk back', shortcut: 'S', code: 'KeyS' },
  left: { title: 'Step left', shortcut: 'A', code: 'KeyA' },
  right: { title: 'Step right', shortcut: 'D', code: 'KeyD' },
  run: { title: 'Run, while held', shortcut: 'Shift', code: 'Shift' },
  jump: { title: 'Jump', shortcut: 'Space', code: 'Space' },
  turnLeft: { title: 'Turn left', shortcut: 'ArrowLeft', code: 'ArrowLeft' },
  turnRight: { title: 'Turn right', shortcut: 'ArrowRight', code: 'ArrowRight' },
  lookUp: { title: 'Look up', shortcut: 'ArrowUp', code: 'ArrowUp' },
  lookDown: { title: 'Look down', shortcut: 'ArrowDown', code: 'ArrowDown' },
  dig: { title: 'Dig (left button)', shortcut: 'Q', code: 'KeyQ' },
  build: { title: 'Build (right button)', shortcut: 'E', code: 'KeyE' },
  smaller: { title: 'Dig and build less', shortcut: '[', code: 'BracketLeft' },
  larger: { title: 'Dig and build more', shortcut: ']', code: 'BracketRight' },
  throw: { title: 'Throw a light (middle button)', shortcut: 'T', code: 'KeyT' },
  gather: { title: 'Put out the lights', shortcut: 'X', code: 'KeyX' },
  leave: { title: 'Stop walking', shortcut: 'Escape', code: 'Escape' },
} as const;

export type Action = keyof typeof ACTIONS;

const BUTTONS: readonly Action[] = ['dig', 'throw', 'build'];
const DEGREES_PER_PIXEL = 0.14;

interface Controlled {
  press(action: Action): void;
  release(action: Action): void;
  releaseAll(): void;
  turn(right: number, up: number): void;
}

const actionOf = ({ code }: KeyboardEvent) =>
  (Object.keys(ACTIONS) as Action[]).find((action) => ACTIONS[action].code === code.replace(/^(Shift).*/, '$1'));

/** A click on the canvas captures the mouse, and the browser lets it go at Escape. */
export function listenToControls(canvas: HTMLCanvasElement, walk: Controlled, signal: AbortSignal): void {
  const isCaptured = () => document.pointerLockElement === canvas;
  const hasKeyboard = (event: KeyboardEvent) => isCaptured() || hasKeys('viewport', event);
  const on = <Name extends keyof DocumentEventMap>(name: Name, listener: (event: DocumentEventMap[Name]) => void) =>
    document.addEventListener(name, listener, { capture: true, signal });

  on('keydown', (event) => {
    const action = actionOf(event);
    if (!action || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || !hasKeyboard(event))
      return;
    event.preventDefault();
    if (!event.repeat) walk.press(action);
  });
  on('keyup', (event) => {
    const action = actionOf(event);
    if (action) walk.release(action);
  });
  on('mousedown', ({ target, button }) => {
    if (target !== canvas) return;
    // A browser may refuse, as it does just after an Escape. The arrow keys still turn.
    if (!isCaptured()) canvas.requestPointerLock()?.catch(() => {});
    else if (BUTTONS[button]) walk.press(BUTTONS[button]);
  });
  on('mouseup', ({ button }) => BUTTONS[button] && walk.release(BUTTONS[button]));
  on('mousemove', ({ movementX, movementY }) => {
    if (isCaptured()) walk.turn(movementX * DEGREES_PER_PIXEL, -movementY * DEGREES_PER_PIXEL);
  });
  window.addEventListener('blur', () => walk.releaseAll(), { signal });
  signal.addEventListener('abort', () => isCaptured() && document.exitPointerLock());
}
