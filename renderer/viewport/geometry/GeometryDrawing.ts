/** Points, curves, faces and instances on screen. */

import { Box3, Group, type Object3D, type Ray, Vector3 } from 'three';
import { componentsOf } from '../../../graph-runtime/data/attribute.ts';
import { createGeometry, findAttribute, type GroupDomain } from '../../../graph-runtime/data/geometry.ts';
import { primitiveCentres } from '../../../graph-runtime/data/normals.ts';
import { bitmapsOf } from '../../state/images.ts';
import { usePicked } from '../../state/picked.ts';
import type { RemoteGeometry, RemoteResult } from '../../state/remoteCook.ts';
import { getTheme } from '../../theme/theme.ts';
import type { Legend } from '../../values/legend.ts';
import { createGroundMaterial } from '../planet/groundMaterial.ts';
import type { Drawing, DrawingHost, Frame, Label, Reading } from '../scene/drawing.ts';
import type { Subject } from '../scene/subjects.ts';
import { contourIntervalFor } from '../scene/surfaceLook.ts';
import { showCrowds } from './Crowd.ts';
import { colouringOf, formatElement, locateAttribute } from './colouring.ts';
import { atLevel, boundsOfBody, buildAids, buildBody, buildHighlight, markedAttribute } from './parts.ts';
import { faceAlong, pointNear, primitiveNear } from './picking.ts';
import { disposeAll } from './strokes.ts';
import { Wardrobe } from './Wardrobe.ts';

/** Beyond this, the cursor would hold up the page while it searched. Picking still works. */
const MOST_CORNERS_TO_HOVER = 1_500_000;

/** A part of the picture that is built again only when something that it was built from has changed. */
class Part extends Group {
  private builtFrom: readonly unknown[] = [];

  update(inputs: readonly unknown[], build: () => Object3D[]): boolean {
    if (inputs.every((input, index) => input === this.builtFrom[index])) return false;
    this.builtFrom = inputs;
    disposeAll(this);
    for (const object of build()) this.add(object);
    return true;
  }
}

export class GeometryDrawing implements Drawing {
  private readonly body = new Part();
  private readonly aids = new Part();
  private readonly highlight = new Part();
  private readonly uniforms = { contourInterval: { value: 0 }, growth: { value: 1 }, bark: { value: true } };
  private readonly ground = createGroundMaterial(this.uniforms.contourInterval);
  private readonly host: DrawingHost;
  readonly object = new Group().add(this.body, this.aids, this.highlight);
  readonly wardrobe = new Wardrobe();
  readonly busy = false;
  geometry = createGeometry();
  subject: Subject = { target: '', role: 'context' };
  bounds = new Box3();
  legend: Legend | undefined;
  names = new Map<string, number>();
  private id = '';
  private isColoured = false;

  constructor(host: DrawingHost) {
    this.host = host;
  }

  async show(result: RemoteResult, subject: Subject, frame: Frame, signal: AbortSignal): Promise<void> {
    const geometry = result.id === this.id ? this.geometry : await (result as RemoteGeometry).read(signal);
    const bitmaps = await bitmapsOf(geometry, result as RemoteGeometry, this.wardrobe.bitmaps, signal);
    signal.throwIfAborted();
    if (geometry === this.geometry && JSON.stringify(subject) === JSON.stringify(this.subject)) return;
    this.wardrobe.bitmaps = bitmaps;
    Object.assign(this, { geometry, subject, id: result.id });
    const { point, corner, primitive } = geometry.attributes;
    this.names = new Map([...point, ...corner, ...primitive].map(([name, { type }]) => [name, componentsOf(type)]));
    this.prepare(frame);
    this.host.changed();
  }

  prepare(frame: Frame): void {
    const { options } = frame;
    const { geometry, subject, uniforms, wardrobe } = this;
    const { mode, colourBy, points, normals, vectors, markers, tool } = options;
    const isMain = subject.role === 'main';
    const isGround = subject.look !== undefined || (subject.isFromVolume && geometry.attributes.point.has('depth'));
    const style = { subject, options, uniforms, wardrobe, ground: isGround ? this.ground.material : undefined };
    const shown = atLevel(geometry, options.detailLevel);
    const builtFrom = [
      geometry,
      subject,
      mode === 'wireframe',
      colourBy,
      options.detailLevel,
      options.collision,
      getTheme(),
    ];
    const rebuilt = this.body.update(builtFrom, () => {
      const colours = colouringOf(shown, subject, colourBy);
      this.legend = colours?.legend;
      this.isColoured = colours !== undefined;
      return wardrobe.renew(() => buildBody(shown, colours, style));
    });
    if (isGround)
      this.ground.prepare(frame, { vertexColors: this.isColoured, flatShading: !locateAttribute(geometry, 'N') });
    if (rebuilt) this.bounds = boundsOfBody(geometry, this.body);
    showCrowds(this.body.children, frame.lens.camera.position, frame.quality.copyTriangles);
    this.aids.update([geometry, subject, points, normals, vectors, markers, tool], () =>
      isMain ? buildAids(geometry, this.bounds, options) : [],
    );
    const picked = usePicked.getState();
    this.highlight.update([geometry, picked], () =>
      picked.target === subject.target ? [buildHighlight(geometry, picked)] : [],
    );
    uniforms.growth.value = options.growth;
    uniforms.bark.value = !options.growthColours && colourBy !== 'clay' && !this.legend;
    const relief = this.bounds.max.y - this.bounds.min.y;
    uniforms.contourInterval.value = mode === 'contours' && isMain ? contourIntervalFor(relief) : 0;
  }

  meet(ray: Ray): Vector3 | undefined {
    const hit = this.geometry.corners.length <= MOST_CORNERS_TO_HOVER && faceAlong(this.geometry, ray);
    return hit ? new Vector3().fromArray(hit.position) : undefined;
  }

  private describe(domain: GroupDomain, element: number | undefined): Reading['values'] {
    if (element === undefined) return [];
    const attributes = [...this.geometry.attributes[domain]];
    return [[domain, `${element}`], ...attributes.map(([name, each]) => [name, formatElement(each, element)] as const)];
  }

  read(ray: Ray, { lens }: Frame): Reading | undefined {
    const { geometry } = this;
    if (Math.max(geometry.corners.length, geometry.positions.length) > MOST_CORNERS_TO_HOVER) return undefined;
    const hit = primitiveNear(geometry, lens, ray);
    const near = pointNear(geometry, lens, ray);
    const place = near === undefined ? hit?.place : new Vector3().fromArray(geometry.positions, near * 3);
    const values = [...this.describe('point', near ?? hit?.point), ...this.describe('primitive', hit?.primitive)];
    return place && { place, values };
  }

  *labels({ options, lens }: Frame): Iterable<Label> {
    const { geometry } = this;
    const marked = markedAttribute(geometry, options);
    const markers = marked === undefined ? undefined : findAttribute(geometry, 'point', marked);
    const place = new Vector3();
    const count = markers || options.pointNumbers ? geometry.positions.length / 3 : 0;
    for (let point = 0; point < count; point++) {
      if (!lens.frustum.containsPoint(place.fromArray(geometry.positions, point * 3))) continue;
      const value = markers && formatElement(markers, point);
      if (value === undefined) yield { place, text: `${point}`, kind: 'point' };
      else yield { place, text: options.pointNumbers ? `${point}: ${value}` : value, kind: 'value' };
    }
    const centres = options.primitiveNumbers ? primitiveCentres(geometry) : [];
    for (let primitive = 0; primitive < centres.length / 3; primitive++) {
      yield { place: place.fromArray(centres, primitive * 3), text: `${primitive}`, kind: 'primitive' };
    }
  }

  dispose(): void {
    disposeAll(this.object);
    this.wardrobe.dispose();
  }
}
