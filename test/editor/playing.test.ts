// The example level, played in the Babylon.js sample. Physics is stepped with no clock, and only one frame is drawn.
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { packageRoot } from '../../graph-runtime/packageRoot.ts';
import { scratchFolder } from '../support/scratch.ts';
import { follow } from './playing/autopilot.ts';
import { gapBetween, routeBetween } from './playing/route.ts';
import { PLAY, serve } from './playing/serve.ts';
import { launchChromium } from './support/browser.ts';

test('the server gives the level’s files to this machine, and nothing else', async () => {
  const outer = scratchFolder();
  const folder = join(outer, 'my level');
  mkdirSync(folder);
  expect(spawnSync(process.execPath, [PLAY, folder], { encoding: 'utf8' }).stderr).toContain('has no map.json');
  for (const file of ['my level/map.json', 'my level/é 1.csv', 'private.txt']) writeFileSync(join(outer, file), '{}');
  symlinkSync(outer, join(folder, 'link'), 'junction');
  const { address, stop } = await serve(folder);
  onTestFinished(stop);
  const { hostname, port } = new URL(address);
  const statusOf = async (path, headers) =>
    (await once(get({ hostname, port, path, headers }), 'response'))[0].resume().statusCode;

  expect(hostname).toBe('127.0.0.1');
  for (const path of ['/?at=start', '/main.js', '/level/map.json', '/level/%C3%A9%201.csv']) {
    expect(await statusOf(path), path).toBe(200);
  }
  for (const path of [
    '/level/../private.txt',
    '/level/%2e%2e/private.txt',
    '/level/link/private.txt',
    '/level/%',
    '/serve.js',
  ]) {
    expect(await statusOf(path), path).toBe(404);
  }
  expect(await statusOf('/level/map.json', { host: `elsewhere.test:${port}` })).toBe(403);
});

describe('the example level', () => {
  const out = mkdtempSync(join(tmpdir(), 'talus-test-'));
  const folder = join(out, 'out', 'level');
  const read = (file) => JSON.parse(readFileSync(join(folder, file), 'utf8'));
  const placeOf = (name) => read('map.json').Places.find(({ Name }) => Name === name).Position;
  const faults = [];
  let [server, browser, page] = [];

  beforeAll(async () => {
    const coarse = ['--set', 'spacing=8', '--set', 'woods=0.2'];
    const cook = ['cook', join(packageRoot, 'examples', 'level.talus'), ...coarse, '--out', out, '--no-cache'];
    const { status, stderr } = spawnSync(process.execPath, [join(packageRoot, 'bin', 'talus.js'), ...cook], {
      encoding: 'utf8',
    });
    expect(status, stderr).toBe(0);
    [server, browser] = await Promise.all([serve(folder), launchChromium()]);
    page = await browser.newPage({ viewport: { width: 320, height: 180 } });
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
    await page.goto(`${server.address}?still&range=300`);
    await page.locator('output', { hasNotText: 'Loading' }).waitFor({ state: 'attached', timeout: 120_000 });
    expect(await page.locator('output').textContent()).toBe('');
  }, 600_000);

  afterEach(() => expect(faults.splice(0)).toEqual([]));

  afterAll(async () => {
    await browser?.close();
    server?.stop();
    rmSync(out, { recursive: true, force: true, maxRetries: 3 });
  });

  /** The car must keep to the road's level all the way. Gives its state at each point of the route. */
  async function drive(route) {
    const [from, to] = [route[0].at, route[2].at];
    const half = Math.atan2(to[0] - from[0], to[2] - from[2]) / 2;
    const parked = { Position: from, Rotation: [0, Math.sin(half), 0, Math.cos(half)] };
    await page.evaluate((place) => window.sample.game.goTo(place), parked);
    const { passed, end } = await page.evaluate(
      follow,
      route.map(({ at }) => at),
    );
    expect(passed.length, `the car stopped at ${end}`).toBe(route.length);
    const offLevel = passed.filter(({ at }, index) => Math.abs(at[1] - 0.7 - route[index].at[1]) > 2);
    expect(offLevel).toEqual([]);
    return passed;
  }

  test('the car drives through the tunnel, and out of its other end', async () => {
    const traffic = read('roads.json');
    const { id, points } = traffic.roads.find(({ tunnel }) => tunnel);
    const beyond = (end, other) => end.map((at, axis) => at + (50 * (at - other[axis])) / gapBetween(end, other));
    const route = routeBetween(traffic, beyond(points[0], points.at(-1)), beyond(points.at(-1), points[0]));
    const passed = await drive(route);
    const inside = passed.filter((_, index) => route[index].road === id).slice(10, -10);
    expect(inside.length).toBeGreaterThan(100);
    expect(inside.filter(({ wheels, isUnderground }) => wheels < 4 || !isUnderground)).toEqual([]);
    expect([passed[0].isUnderground, passed.at(-1).isUnderground]).toEqual([false, false]);
  });

  test('the car drives from one village to another, over the bridge', async () => {
    const traffic = read('roads.json');
    const route = routeBetween(traffic, placeOf('Saltby'), placeOf('Millford'));
    const passed = await drive(route);
    expect(gapBetween(passed.at(-1).at, placeOf('Millford'))).toBeLessThan(10);

    // The bridge itself must carry the car: the ground is well below it.
    const map = read('map.json');
    const groundAt = ([x, , z]) => {
      const [column, row] = [x, z].map((at, axis) => Math.round((at - map.Origin[axis]) / map.Spacing));
      const cells = map.TileSize - 1;
      const file = map.Heights.replace('{x}', Math.floor(column / cells)).replace('{y}', Math.floor(row / cells));
      const value = readFileSync(join(folder, file)).readUInt16LE(
        2 * ((row % cells) * map.TileSize + (column % cells)),
      );
      return map.MinHeight + (value / 65535) * (map.MaxHeight - map.MinHeight);
    };
    const bridges = traffic.roads.filter(({ bridge }) => bridge).map(({ id }) => id);
    const aloft = passed.filter(({ at }, index) => bridges.includes(route[index].road) && at[1] - groundAt(at) > 3.5);
    expect(aloft.length).toBeGreaterThan(5);
    expect(aloft.filter(({ wheels }) => wheels < 4)).toEqual([]);
  });

  test('the level is drawn, with sky above the road and the red car on it', async () => {
    const { sky, ground, car } = await page.evaluate(async () => {
      await window.sample.draw();
      const picture = new OffscreenCanvas(320, 180).getContext('2d');
      picture.drawImage(document.querySelector('canvas'), 0, 0);
      const rows = (from, to) => {
        const { data } = picture.getImageData(0, from, 320, to - from);
        return Array.from({ length: data.length / 4 }, (_, pixel) => [...data.subarray(4 * pixel, 4 * pixel + 3)]);
      };
      const share = (pixels, is) => pixels.filter(is).length / pixels.length;
      const isSky = ([red, , blue]) => blue > 170 && blue >= red;
      return {
        sky: share(rows(0, 30), isSky),
        ground: share(rows(120, 180), (pixel) => !isSky(pixel) && pixel[1] > 10),
        car: share(rows(90, 150), ([red, green]) => red > 40 && red > 2 * green),
      };
    });
    expect(sky).toBeGreaterThan(0.2);
    expect(ground).toBeGreaterThan(0.85);
    expect(car).toBeGreaterThan(0.01);
  });

  test('after a click the mouse looks round, from the car and on foot', async () => {
    await page.mouse.click(160, 60);
    await page.waitForFunction(() => document.pointerLockElement, null, { polling: 50 });
    const turnsOf = async (head) => {
      const pose = () =>
        page.evaluate((name) => ['heading', 'pitch'].map((angle) => window.sample.game[name][angle]), head);
      await page.mouse.move(160, 60);
      const before = await pose();
      await page.mouse.move(200, 80);
      return (await pose()).map((angle, index) => Math.sign(angle - before[index]));
    };
    const swapSeat = async () => {
      await page.keyboard.press('KeyE');
      await page.evaluate(() => window.sample.tick());
    };
    expect(await turnsOf('glance')).toEqual([-1, 1]);
    await swapSeat();
    expect(await turnsOf('walker')).toEqual([-1, 1]);
    await swapSeat();
    await page.evaluate(() => document.exitPointerLock());
  });

  test('the player gets out, and walks through the hole in the ground into the cave', async () => {
    const hall = placeOf('caveInside');
    const pointsOf = ({ Points }) =>
      Array.from({ length: Points.length / 3 }, (_, at) => Points.slice(3 * at, 3 * at + 3));
    const passage = read('splines.json')
      .Splines.map(pointsOf)
      .find((points) => points.some((at) => gapBetween(at, hall) < 1));
    await page.keyboard.press('KeyE');
    await page.getByLabel('Go to a place').selectOption('caveMouth');
    await page.evaluate(() => window.sample.tick());
    const surroundings = () =>
      page.evaluate(() => {
        const { mode, walker, world } = window.sample.game;
        const ray = {
          origin: { x: walker.position.x, y: walker.position.y + 1, z: walker.position.z },
          dir: { x: 0, y: 1, z: 0 },
        };
        return { mode, isRoofed: world.castRay(ray, 100, true) !== null };
      });
    expect(await surroundings()).toEqual({ mode: 'walk', isRoofed: false });

    const { end } = await page.evaluate(
      follow,
      passage.slice(0, passage.findIndex((at) => gapBetween(at, hall) < 1) + 1),
    );
    expect(gapBetween(end, hall), `the walker stopped at ${end}`).toBeLessThan(2);
    expect(Math.abs(end[1] - hall[1])).toBeLessThan(1.5);
    expect(await surroundings()).toEqual({ mode: 'walk', isRoofed: true });
  });
});
