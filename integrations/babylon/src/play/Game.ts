/** The simulation. It draws nothing and knows no clock: each `step` is one tick. */
import { Clamp, NormalizeRadians } from '@babylonjs/core/Maths/math.scalar.functions.js';
import { Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { QueryFilterFlags, Ray, World } from '@dimforge/rapier3d-compat';
import type { Level, Place } from '../level/manifest.ts';
import { Car } from './Car.ts';
import { Controls } from './Controls.ts';
import { SOLID_REACH, Solids } from './Solids.ts';
import { Walker } from './Walker.ts';

/** In seconds. */
export const TICK = 1 / 60;

export type Mode = 'drive' | 'walk' | 'fly';

export class Game {
  readonly world = new World({ x: 0, y: -9.81, z: 0 });
  readonly car = new Car(this.world);
  readonly walker = new Walker(this.world);
  /** Where the driver looks, in radians from straight ahead: to the left, and down. */
  readonly glance = { heading: 0, pitch: 0 };
  readonly #controls = new Controls();
  readonly #level: Level;
  readonly #solids: Solids;
  #surrounded = Vector3.Zero();
  #place?: Place;
  mode: Mode = 'drive';

  constructor(level: Level, scene: Scene) {
    this.#level = level;
    this.#solids = new Solids(level, this.world, scene);
    this.world.timestep = TICK;
  }

  get player(): Car | Walker {
    return this.mode === 'drive' ? this.car : this.walker;
  }

  /** Under a roof that reaches further than a doorway's. */
  get isUnderground(): boolean {
    const { position, heading } = this.player;
    const isRoofed = (ahead: number) => {
      const from = position.add(new Vector3(ahead * Math.sin(heading), 1.5, ahead * Math.cos(heading)));
      return this.world.castRay(new Ray(from, Vector3.Up()), Infinity, true, QueryFilterFlags.EXCLUDE_DYNAMIC) !== null;
    };
    return this.mode !== 'fly' && [0, -5, 5].every(isRoofed);
  }

  /** Turns the head, in radians. */
  look(left: number, down: number): void {
    const head = this.mode === 'drive' ? this.glance : this.walker;
    head.heading += left;
    head.pitch = Clamp(head.pitch + down, -1.4, 1.4);
  }

  /** Puts the player on whatever is under a place, facing along its +Z. */
  async goTo(place: Place): Promise<void> {
    this.#place = place;
    await this.#standAt(Vector3.FromArray(place.Position), Quaternion.FromArray(place.Rotation).toEulerAngles().y);
  }

  /** Getting in brings the car to the player, upright. Getting out leaves it parked. */
  async setMode(mode: Mode): Promise<void> {
    const { position, heading } = this.player;
    const wasDriving = this.mode === 'drive';
    if (wasDriving && mode !== 'drive')
      position.addInPlace(new Vector3(Math.cos(heading), 0, -Math.sin(heading)).scale(1.6));
    if (wasDriving || mode !== 'fly') await this.#standAt(position, heading, mode);
    this.mode = mode;
  }

  /** It waits for any ground that is about to be needed, so nothing falls through a tile that is late. */
  async step(): Promise<void> {
    const { position } = this.player;
    if (this.mode === 'fly') return this.walker.fly(this.#controls, TICK);
    if (position.y < this.#level.MinHeight - 200 && this.#place) return this.goTo(this.#place);
    if (Vector3.Distance(position, this.#surrounded) > SOLID_REACH / 2) await this.#surround(position);
    if (this.mode === 'drive') this.#drive();
    else this.walker.walk(this.#controls, TICK);
    this.world.step();
  }

  /** The ground near the player, unless something stands over it. */
  openGroundAt(x: number, z: number): Vector3 | undefined {
    const top = this.#level.MaxHeight + 1;
    const hit = this.world.castRay(
      new Ray({ x, y: top, z }, Vector3.Down()),
      Infinity,
      true,
      QueryFilterFlags.EXCLUDE_DYNAMIC,
    );
    return hit && this.#solids.isGround(hit.collider) ? new Vector3(x, top - hit.timeOfImpact, z) : undefined;
  }

  #drive(): void {
    this.car.step(this.#controls, TICK);
    // The view swings back behind the car as it moves.
    const kept = Math.exp((-Math.abs(this.car.speed) * TICK) / 12);
    this.glance.heading = kept * NormalizeRadians(this.glance.heading);
    this.glance.pitch *= kept;
  }

  async #surround(at: Vector3): Promise<void> {
    this.#surrounded = at.clone();
    await this.#solids.surround(at);
  }

  async #standAt(at: Vector3, heading: number, mode = this.mode): Promise<void> {
    this.car.setParked(true);
    await this.#surround(at);
    // Rays see new colliders only after a step.
    this.world.step();
    const floorUnder = (y: number) => {
      const ray = new Ray({ x: at.x, y, z: at.z }, Vector3.Down());
      const hit = this.world.castRay(
        ray,
        Infinity,
        true,
        QueryFilterFlags.EXCLUDE_SENSORS,
        undefined,
        undefined,
        this.car.vehicle.chassis(),
      );
      return hit ? y - hit.timeOfImpact : undefined;
    };
    // From head height first, which keeps a place in a cave or a tunnel under its roof.
    const floor = floorUnder(at.y + 1.5) ?? floorUnder(this.#level.MaxHeight + 1) ?? at.y;
    this.mode = mode;
    Object.assign(this.glance, { heading: 0, pitch: 0 });
    this.player.standOn(new Vector3(at.x, floor, at.z), heading);
    this.car.setParked(this.mode !== 'drive');
  }
}
