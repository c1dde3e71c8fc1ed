/**
 * The page. `?at=NAME` starts at a place, and `?range=METRES` shortens the view for a weak GPU.
 * With `?still` nothing runs by itself, and a script steps `sample.game` and calls `sample.draw`.
 */
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { Scene } from '@babylonjs/core/scene.js';
import { init as loadPhysics } from '@dimforge/rapier3d-compat';
import { loadLevel, type Place } from './level/manifest.ts';
import { placesIn } from './level/places.ts';
import { Game, TICK } from './play/Game.ts';
import { groundMaterial } from './view/groundMaterial.ts';
import { View } from './view/View.ts';

const options = new URLSearchParams(location.search);
const canvas = document.getElementsByTagName('canvas')[0];
const menu = document.getElementsByTagName('select')[0];
const status = document.getElementsByTagName('output')[0];
const nextFrame = () => new Promise<number>(requestAnimationFrame);

/** What the player has asked for. It is done between ticks, since it may have to wait for files. */
const requests: (() => Promise<void>)[] = [];

function listen(game: Game, places: Place[]): void {
  addEventListener('keydown', ({ code, repeat }) => {
    if (repeat) return;
    if (code === 'KeyE') requests.push(() => game.setMode(game.mode === 'drive' ? 'walk' : 'drive'));
    if (code === 'KeyF') requests.push(() => game.setMode(game.mode === 'fly' ? 'walk' : 'fly'));
    if (code === 'KeyR') requests.push(() => game.setMode(game.mode));
  });
  canvas.addEventListener('click', () => canvas.requestPointerLock());
  canvas.addEventListener('mousemove', ({ movementX, movementY }) => {
    if (document.pointerLockElement === canvas) game.look(-movementX / 400, movementY / 400);
  });
  menu.append(...places.map(({ Name }) => new Option(Name)));
  menu.addEventListener('change', () => {
    const place = places[menu.selectedIndex - 1];
    requests.push(() => game.goTo(place));
    menu.selectedIndex = 0;
    menu.blur();
  });
}

async function tick(game: Game): Promise<void> {
  for (const request of requests.splice(0)) await request();
  await game.step();
}

/** Physics, streaming and drawing each keep their own pace, so that no frame waits for a file. */
async function run(game: Game, view: View, engine: Engine): Promise<void> {
  async function simulate() {
    for (let reached = await nextFrame(); ; ) {
      const now = await nextFrame();
      // A slow machine gets a slow game, and not a debt of ticks that grows.
      for (reached = Math.max(reached, now - 100); reached < now; reached += 1000 * TICK) await tick(game);
      status.value = game.mode === 'drive' ? `${Math.abs(3.6 * game.car.speed).toFixed(0)} km/h` : '';
    }
  }
  async function stream() {
    for (; ; await nextFrame()) await view.stream();
  }
  await view.stream();
  engine.runRenderLoop(() => view.draw());
  await Promise.all([simulate(), stream()]);
}

async function start(): Promise<void> {
  const [level] = await Promise.all([loadLevel(), loadPhysics()]);
  const engine = new Engine(canvas, false, { stencil: false, preserveDrawingBuffer: options.has('still') });
  addEventListener('resize', () => engine.resize());
  const scene = new Scene(engine);
  // As glTF is, so the level's places and rotations are used as they stand.
  scene.useRightHandedSystem = true;

  const [game, places] = [new Game(level, scene), await placesIn(level)];
  await game.goTo(places.find(({ Name }) => Name === (options.get('at') ?? 'start')) ?? places[0]);
  listen(game, places);
  const range = Number(options.get('range')) || 9000;
  const view = new View({ scene, level, range, ground: await groundMaterial(scene, level) }, game);
  if (!options.has('still')) return run(game, view, engine);

  async function draw() {
    await view.stream();
    await scene.whenReadyAsync(true);
    view.draw();
  }
  status.value = '';
  Object.assign(window, { sample: { game, scene, draw, tick: () => tick(game) } });
}

start().catch((error: Error) => {
  status.value = error.message;
  throw error;
});
