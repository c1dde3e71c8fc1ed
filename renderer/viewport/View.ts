/** One pane's life: it listens to the stores, has its cast follow the cook, and draws when something has changed. */
import { Vector3 } from 'three';
import { createStore } from 'zustand';
import { cooksAlike } from '../../graph-runtime/document/nesting.ts';
import { messageOf } from '../../graph-runtime/errors.ts';
import { useCook } from '../state/cook.ts';
import { useDocument } from '../state/document.ts';
import { getSetting, useSettings } from '../state/settings.ts';
import { getTheme } from '../theme/theme.ts';
import { createLens } from './camera/lens.ts';
import { framing, framingBall, type Orbit, useOrbit, VIEWS } from './camera/orbit.ts';
import { chooseQuality, inspectsElements, useOptions } from './options.ts';
import { usePicked } from './picked.ts';
import { isMoving, outerRadius } from './planet/look.ts';
import { Cast } from './scene/Cast.ts';
import { shadowedRegion } from './scene/daylight.ts';
import type { Frame } from './scene/drawing.ts';
import { Stage } from './scene/Stage.ts';
import type { Subject } from './subjects.ts';
import { VolumeDrawing } from './volume/VolumeDrawing.ts';
import { LampLights } from './walk/LampLights.ts';
import { useWalk } from './walk/state.ts';

/** After this long without a move of the camera, the shadows are cast again. */
const REST_MS = 150;
/** In seconds. Waves do not leap after a pane has been hidden. */
const LONGEST_FRAME = 0.5;

export interface ViewState {
  /** What the picture on the canvas was drawn with. */
  readonly frame?: Frame;
  readonly subjects: readonly Subject[];
  readonly error?: string;
  /** False while anything is cooking, streaming or being drawn for this pane. */
  readonly settled: boolean;
}

export interface ViewSetup {
  readonly canvas: HTMLCanvasElement;
  subjects(): Subject[];
  /** Only one pane may move the camera by itself. */
  readonly leads: boolean;
}

/** The document for which the camera was last framed, which outlasts a closed panel. */
let framedFor: number | undefined;

export class View {
  readonly state = createStore<ViewState>(() => ({ subjects: [], settled: false }));
  readonly cast = new Cast(() => this.invalidate());
  readonly stage: Stage;
  private readonly setup: ViewSetup;
  private readonly closing = new AbortController();
  private readonly lamps = new LampLights();
  private visible = false;
  private followed = '';
  private opened = useDocument.getState().opened;
  private lastShown: string | undefined;
  private stale = { picture: true, shadows: true };
  private shadowsCast = '';
  private regionCast = '';
  private movedAt: number | undefined;
  /** The camera as it was framed for a new document, until the rest of the first picture has arrived. */
  private provisional: Orbit | undefined;
  private scheduled = 0;
  private pictures = 0;
  /** Seconds for which waves and clouds have moved, and when they last did. */
  private clock: { time: number; at?: number } = { time: 0 };

  /** Undefined where there is no WebGL. The rest of the editor works without it. */
  static open(setup: ViewSetup): View | undefined {
    const attributes = { depth: false, antialias: false, alpha: false, powerPreference: 'high-performance' };
    return setup.canvas.getContext('webgl2', attributes) ? new View(setup) : undefined;
  }

  private constructor(setup: ViewSetup) {
    const { canvas } = setup;
    const { signal } = this.closing;
    this.setup = setup;
    this.stage = new Stage(canvas);
    this.stage.scene.add(this.cast.group, this.lamps);
    const redraw = () => this.invalidate();
    const resizing = new ResizeObserver(redraw);
    resizing.observe(canvas);
    canvas.addEventListener('webglcontextrestored', redraw, { signal });
    let look = this.look;
    const stops = [
      () => resizing.disconnect(),
      ...[useCook, useDocument, useOptions].map((store) => store.subscribe(() => this.follow())),
      ...[useOptions, usePicked].map((store) => store.subscribe(redraw)),
      useSettings.subscribe(() => {
        if (look !== this.look) redraw();
        look = this.look;
      }),
      useOrbit.subscribe(() => {
        this.movedAt = performance.now();
        this.invalidate(false);
      }),
      useWalk.subscribe(({ eye }, before) => {
        if (eye !== before.eye) this.movedAt = performance.now();
        const { frame } = this;
        // A walker does not rest, and would leave the shadows behind.
        this.invalidate(this.regionOf(frame) !== this.regionCast);
      }),
    ];
    for (const stop of stops) signal.addEventListener('abort', stop);
  }

  private get look(): string {
    return JSON.stringify([getTheme(), chooseQuality(this.stage.inSoftware)]);
  }

  /** How things stand now, which may be ahead of the picture. */
  get frame(): Frame {
    const { clientWidth, clientHeight } = this.setup.canvas;
    const { bounds, look } = this.cast;
    const lens = createLens(useOrbit.getState(), clientWidth || 1, clientHeight || 1, bounds, useWalk.getState().eye);
    const quality = chooseQuality(this.stage.inSoftware);
    const chosen = useOptions.getState();
    const options = chosen.sunHeight < this.lowestSun ? { ...chosen, sunHeight: this.lowestSun } : chosen;
    return { lens, options, quality, look, time: this.clock.time };
  }

  /** Whether the cast has caught up with the document. The picture may still be on its way. */
  get isCurrent(): boolean {
    return !this.cast.busy && cooksAlike(useCook.getState().cook?.request.graph, useDocument.getState().document);
  }

  /** In degrees. A planet can be lit from below. */
  get lowestSun(): number {
    return this.cast.look.planet ? -89 : 1;
  }

  get animates(): boolean {
    return useOptions.getState().animate ?? !this.stage.inSoftware;
  }

  setVisible(visible: boolean): void {
    this.visible = visible;
    this.followed = '';
    if (visible) this.follow();
    else this.cast.stop();
  }

  private follow(): void {
    const { cook } = useCook.getState();
    if (!cook || !this.visible) return;
    const { opened } = useDocument.getState();
    const options = useOptions.getState();
    const subjects = this.setup.subjects();
    const followed = JSON.stringify([
      cook.id,
      opened,
      subjects,
      options.colourBy,
      options.markers,
      inspectsElements(options),
    ]);
    if (followed === this.followed) return;
    if (opened !== this.opened) this.cast.keepOnly(new Set());
    Object.assign(this, { followed, opened });
    this.state.setState({ subjects });
    this.cast.follow(cook, subjects, this.frame);
    this.schedule();
  }

  invalidate(shadows = true): void {
    this.stale = { picture: true, shadows: shadows || this.stale.shadows };
    this.schedule();
  }

  private schedule(): void {
    if (this.closing.signal.aborted) return;
    this.report(false);
    this.scheduled ||= requestAnimationFrame(() => this.tick());
  }

  private tick(): void {
    this.scheduled = 0;
    if (!this.visible) return;
    if (this.movedAt !== undefined && performance.now() - this.movedAt > REST_MS) {
      this.movedAt = undefined;
      if (this.shadowsOf(this.frame) !== this.shadowsCast) this.stale = { picture: true, shadows: true };
    }
    if (this.stale.picture && !this.stage.drawing && !this.skipsDraft()) this.draw();
    if (this.stale.picture || this.stage.drawing || this.movedAt !== undefined) this.schedule();
    else {
      this.report(!this.cast.busy);
      if (!this.cast.busy) this.runClock();
    }
  }

  /** Asks for the next picture of moving waves and clouds. The pane counts as settled meanwhile. */
  private runClock(): void {
    if (this.clock.at !== undefined) this.scheduled ||= requestAnimationFrame(() => this.animate());
  }

  private animate(): void {
    this.scheduled = 0;
    if (!this.state.getState().settled || !this.visible) this.tick();
    else {
      if (!this.stage.drawing) this.paint(this.advancedFrame());
      this.runClock();
    }
  }

  private advancedFrame(): Frame {
    const now = this.animates && isMoving(this.cast.look) ? performance.now() : undefined;
    const { time, at } = this.clock;
    const seconds = now === undefined || at === undefined ? 0 : (now - at) / 1000;
    this.clock = { time: time + Math.min(seconds, LONGEST_FRAME), at: now };
    return this.frame;
  }

  private regionOf({ lens }: Frame): string {
    return JSON.stringify(lens.eye ? shadowedRegion(lens, this.cast.bounds) : '');
  }

  /** Screenshots switch drafts off: in software, the pictures of a terrain that is still arriving take minutes. */
  private skipsDraft(): boolean {
    if (getSetting('viewportDrafts', true)) return false;
    this.frameIfLost();
    for (const drawing of this.cast.all) drawing.prepare(this.frame);
    this.setup.canvas.dataset.showing = this.cast.showing ?? '';
    return this.cast.busy;
  }

  /** The part of what shadows depend on that a move of the camera can change. */
  private shadowsOf({ lens, options }: Frame): string {
    return JSON.stringify(options.shadows && [shadowedRegion(lens, this.cast.bounds), this.cast.terrain?.cover]);
  }

  private report(settled: boolean): void {
    // Set here rather than by React, so that it is never a moment out of date.
    this.setup.canvas.dataset.state = settled ? 'settled' : 'working';
    if (settled !== this.state.getState().settled) this.state.setState({ settled });
  }

  frameAll(box = this.cast.main?.bounds ?? this.cast.bounds): void {
    const { width, height } = this.frame.lens;
    const { look, main, bounds } = this.cast;
    const isPlanet = look.planet && main && box.equals(main.bounds);
    useOrbit.setState((orbit) =>
      isPlanet
        ? framingBall(orbit, look.planet.centre, outerRadius(look, look.planet, box), width / height)
        : framing(orbit, box.isEmpty() ? bounds : box, width / height),
    );
  }

  /** Frames a new document, and a newly shown node that would otherwise be out of sight or a speck. */
  private frameIfLost(): void {
    const { main, showing, bounds } = this.cast;
    if (!this.setup.leads || !main || bounds.isEmpty()) return;
    if (framedFor !== this.opened || this.provisional === useOrbit.getState()) {
      framedFor = this.opened;
      useOrbit.setState(VIEWS.perspective);
      this.frameAll(bounds);
      this.provisional = this.cast.loading ? useOrbit.getState() : undefined;
      this.movedAt = undefined;
    } else if (showing !== this.lastShown && !this.cast.busy) {
      const { lens } = this.frame;
      const across = bounds.getSize(new Vector3()).length();
      const isSpeck = across > 0 && across < lens.orbit.distance / 100;
      if (isSpeck || !lens.frustum.intersectsBox(bounds)) this.frameAll(bounds);
    }
    if (!this.cast.busy) this.lastShown = showing;
  }

  private paint(frame: Frame): void {
    const { all, terrain, bounds, main } = this.cast;
    for (const drawing of all) drawing.prepare(frame);
    this.lamps.show(useWalk.getState().lamps);
    this.stage.draw(frame, {
      contents: bounds,
      floor: terrain?.bounds.min.y ?? (main instanceof VolumeDrawing ? Math.min(main.extent.min.y, 0) : 0),
      hasMeshes: all.some((drawing) => drawing !== terrain),
      castShadows: this.stale.shadows,
    });
  }

  /** Draws at once. The canvas holds the picture only until the present task ends. */
  draw(): HTMLCanvasElement {
    const { cast, stage } = this;
    const { canvas } = this.setup;
    this.frameIfLost();
    const frame = this.advancedFrame();
    this.paint(frame);
    const { terrain, main } = cast;
    if (this.stale.shadows)
      Object.assign(this, { shadowsCast: this.shadowsOf(frame), regionCast: this.regionOf(frame) });
    this.stale = { picture: false, shadows: false };
    Object.assign(canvas.dataset, {
      showing: cast.showing ?? '',
      pictures: ++this.pictures,
      triangles: stage.renderer.info.render.triangles,
      drawCalls: stage.renderer.info.render.calls,
      patches: terrain?.ground?.patches.size ?? 0,
      patchesReceived: terrain?.cache.received ?? 0,
      chunksReceived: main instanceof VolumeDrawing ? main.store.received : 0,
    });
    this.state.setState({ frame, error: cast.error === undefined ? undefined : messageOf(cast.error) });
    return canvas;
  }

  dispose(): void {
    this.closing.abort();
    cancelAnimationFrame(this.scheduled);
    this.cast.stop();
    this.cast.keepOnly(new Set());
    this.stage.dispose();
  }
}
