/** The look nodes upstream of what is on show, and their parameters as the shaders take them. */
import { type Box3, Vector3 } from 'three';
import type { Vector3 as Triple } from '../../../graph-runtime/data/vector.ts';
import type { Scope } from '../../../graph-runtime/document/params.ts';
import type { Json } from '../../../graph-runtime/document/types.ts';
import type { Catalogue } from '../../../graph-runtime/node/registry.ts';
import type { RemoteCook } from '../../state/remoteCook.ts';
import { lineageOf } from '../upstream.ts';

export const LOOK_TYPES = ['planet', 'groundColour', 'ocean', 'atmosphere', 'clouds'] as const;
export type LookType = (typeof LOOK_TYPES)[number];

export interface Planet {
  readonly centre: Triple;
  readonly radius: number;
  readonly gravity: number;
  readonly stars: number;
}

/** Parameters by node type. */
export type Look = { readonly planet?: Planet } & {
  readonly [Type in Exclude<LookType, 'planet'>]?: Readonly<Record<string, Json>>;
};

/** Paths by node type. */
export type LookNodes = Partial<Record<LookType, string>>;

/** Of two nodes of a type, the one further downstream counts. */
export function lookNodesOf(scope: Scope, name: string): LookNodes | undefined {
  const found = [...lineageOf(scope, name)].filter(({ node }) => LOOK_TYPES.includes(node.type as LookType));
  return found.length > 0 ? Object.fromEntries(found.reverse().map(({ node, path }) => [node.type, path])) : undefined;
}

/** A value that differs from pass to pass of a loop has its default. */
export async function readLook(cook: RemoteCook, catalogue: Catalogue, nodes: LookNodes = {}): Promise<Look> {
  const read = Object.entries(nodes).map(async ([type, path]) => {
    const defaults = Object.entries(catalogue.find(type)?.params ?? {}).map(([name, spec]) => [name, spec.default]);
    return [type, { ...Object.fromEntries(defaults), ...(await cook.values(path)) }];
  });
  return Object.fromEntries(await Promise.all(read));
}

/** A sea or a sky with no `planet` node is put around the ball that fits what is shown. */
export function withPlanet(look: Look, shown: Box3 | undefined): Look {
  if (look.planet || !(look.ocean || look.atmosphere || look.clouds)) return look;
  if (!shown || shown.isEmpty()) return { groundColour: look.groundColour };
  const { x, y, z } = shown.getSize(new Vector3());
  const centre = shown.getCenter(new Vector3()).toArray();
  return { ...look, planet: { centre, radius: (0.92 * (x + y + z)) / 6 || 1, gravity: 9.8, stars: 0.6 } };
}

/** About how far the ground and the clouds reach from the centre. */
export function outerRadius({ clouds }: Look, { centre, radius }: Planet, { min, max }: Box3): number {
  const ground = [min, max].flatMap((corner) => corner.toArray().map((value, axis) => Math.abs(value - centre[axis])));
  const cloudTop = clouds ? Number(clouds.altitude) + Number(clouds.thickness) : 0;
  return Math.max(...ground, radius * (1 + cloudTop / 100));
}

export const isMoving = ({ ocean, clouds }: Look): boolean => Boolean(ocean?.speed || clouds?.drift);
