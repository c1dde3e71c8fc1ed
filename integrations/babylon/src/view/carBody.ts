/** A small four-wheel drive, made of rounded boxes so that the sample needs no files of its own. */
import { PBRMaterial } from '@babylonjs/core/Materials/PBR/pbrMaterial.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateCylinder } from '@babylonjs/core/Meshes/Builders/cylinderBuilder.js';
import { CreateSphereVertexData } from '@babylonjs/core/Meshes/Builders/sphereBuilder.js';
import { CreateTorus } from '@babylonjs/core/Meshes/Builders/torusBuilder.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Triple } from '../level/manifest.ts';
import { type Car, WHEEL_RADIUS, WHEELS } from '../play/Car.ts';
import { skyReflection } from './sky.ts';

/** A colour and a roughness. */
const FINISHES = {
  paint: ['#7c2a20', 0.22],
  roof: ['#b9b4a4', 0.3],
  glass: ['#10171c', 0.05],
  trim: ['#232323', 0.75],
  steel: ['#8a8c8e', 0.35],
  brake: ['#b01810', 0.15],
  amber: ['#d07a18', 0.15],
  canvas: ['#55563c', 0.9],
} as const;
type Finish = keyof typeof FINISHES;

/** A finish, a size, a middle, and the radius of the edges. A box that is off the centre line has a twin. */
// biome-ignore format: a table
const BOXES: [Finish, Triple, Triple, number][] = [
  // The chassis, the body, the bonnet, the cabin and the roof.
  ['trim', [1.4, 0.3, 3.7], [0, -0.25, 0], 0.08],
  ['paint', [1.74, 0.66, 3.96], [0, 0.15, 0], 0.13],
  ['paint', [1.2, 0.12, 1.1], [0, 0.46, 1.35], 0.06],
  ['paint', [1.68, 0.84, 2.84], [0, 0.68, -0.53], 0.11],
  ['roof', [1.7, 0.13, 2.9], [0, 1.09, -0.53], 0.06],
  // Each window passes through the cabin, and shows on both sides.
  ['glass', [1.38, 0.42, 2.86], [0, 0.77, -0.53], 0.05],
  ['glass', [1.7, 0.42, 0.84], [0, 0.77, 0.3], 0.05],
  ['glass', [1.7, 0.42, 0.68], [0, 0.77, -0.56], 0.05],
  ['glass', [1.7, 0.42, 0.76], [0, 0.77, -1.39], 0.05],
  // Wheel arches, steps, mud flaps, handles and mirrors.
  ['trim', [1.9, 0.36, 1.08], [0, 0.03, 1.3], 0.17],
  ['trim', [1.9, 0.36, 1.08], [0, 0.03, -1.3], 0.17],
  ['trim', [1.88, 0.08, 1.5], [0, -0.2, 0], 0.03],
  ['trim', [0.3, 0.36, 0.02], [0.8, -0.3, -1.8], 0.01],
  ['trim', [1.78, 0.035, 0.16], [0, 0.36, 0.02], 0.015],
  ['trim', [1.78, 0.035, 0.16], [0, 0.36, -0.76], 0.015],
  ['trim', [0.2, 0.15, 0.07], [0.96, 0.62, 0.68], 0.03],
  // Bumpers, lamps, the number plate and the grille.
  ['trim', [1.8, 0.17, 4.24], [0, -0.13, 0], 0.06],
  ['trim', [0.2, 0.34, 0.06], [0.67, 0.22, -1.96], 0.025],
  ['brake', [0.16, 0.19, 0.06], [0.67, 0.165, -1.98], 0.025],
  ['amber', [0.16, 0.09, 0.06], [0.67, 0.32, -1.98], 0.025],
  ['roof', [0.46, 0.1, 0.02], [0, -0.13, -2.12], 0.01],
  ['roof', [0.2, 0.2, 0.2], [0.6, 0.26, 1.92], 0.1],
  ['trim', [0.86, 0.26, 0.06], [0, 0.24, 1.97], 0.025],
  // The roof rack and its load.
  ['trim', [0.04, 0.05, 2.2], [0.68, 1.24, -0.65], 0.02],
  ['trim', [1.4, 0.1, 0.05], [0, 1.19, 0.2], 0.02],
  ['trim', [1.4, 0.1, 0.05], [0, 1.19, -1.5], 0.02],
  ['canvas', [1, 0.24, 1.1], [0, 1.3, -0.8], 0.1],
];

/** Above the waist, the cabin leans in towards a place along the car, by these shares for each metre of height. */
const [WAIST, CABIN_MIDDLE, LEAN_ACROSS, LEAN_ALONG] = [0.26, -1.3, 0.16, 0.16];

/** A sphere whose eighths are moved apart to the corners. */
function roundedBox(scene: Scene, size: Triple, middle: Triple, radius: number): Mesh {
  const shape = CreateSphereVertexData({ segments: 6 });
  const [positions, normals] = [shape.positions as number[], shape.normals as number[]];
  for (let at = 0; at < positions.length; at += 3) {
    const way = normals.slice(at, at + 3);
    const corner = way.map((part) => Math.sign(Math.round(100 * part)));
    const [x, y, z] = way.map((part, axis) => middle[axis] + corner[axis] * (size[axis] / 2 - radius) + part * radius);
    const rise = Math.max(0, y - WAIST);
    positions.splice(at, 3, x * (1 - LEAN_ACROSS * rise), y, z - (z - CABIN_MIDDLE) * LEAN_ALONG * rise);
    // Panels reflect as if they bulged a little.
    new Vector3(...way.map((part, axis) => part + 0.12 * corner[axis])).normalize().toArray(normals, at);
  }
  const mesh = new Mesh('box', scene);
  shape.applyToMesh(mesh);
  return mesh;
}

/** Its axle is its own Y. */
function wheelParts(scene: Scene): [Finish, Mesh][] {
  const tyre = CreateTorus('tyre', { diameter: 2 * WHEEL_RADIUS - 0.18, thickness: 0.18, tessellation: 24 }, scene);
  tyre.scaling.y = 1.7;
  const spokes = [0, 1, 2].map((spoke): [Finish, Mesh] => {
    const mesh = roundedBox(scene, [0.44, 0.24, 0.07], [0, 0, 0], 0.02);
    mesh.rotation.y = (spoke * Math.PI) / 3;
    return ['steel', mesh];
  });
  const rim = CreateTorus('rim', { diameter: 0.45, thickness: 0.04, tessellation: 24 }, scene);
  rim.scaling.y = 6.5;
  return [
    ['trim', tyre],
    ['steel', rim],
    ['trim', CreateCylinder('drum', { diameter: 0.5, height: 0.16 }, scene)],
    ...spokes,
  ];
}

/** Gives the meshes, which follow the car from then on. */
export function addCarBody(scene: Scene, car: Car): Mesh[] {
  const reflectionTexture = skyReflection(scene);
  const materials = new Map(
    Object.entries(FINISHES).map(([name, [hex, roughness]]) => {
      const look = {
        albedoColor: Color3.FromHexString(hex).toLinearSpace(),
        metallic: 0,
        roughness,
        reflectionTexture,
      };
      return [name, Object.assign(new PBRMaterial(name, scene), look)];
    }),
  );
  const body = new TransformNode('car', scene);
  const fit = (finish: Finish, mesh: Mesh, parent: TransformNode) =>
    Object.assign(mesh, { parent, material: materials.get(finish), receiveShadows: true });
  const addWheel = (position: Vector3) => {
    const hub = Object.assign(new TransformNode('hub', scene), { parent: body, position });
    for (const [finish, mesh] of wheelParts(scene)) fit(finish, mesh, hub);
    return hub;
  };

  for (const [finish, size, [x, y, z], radius] of BOXES) {
    for (const side of new Set([x, -x])) fit(finish, roundedBox(scene, size, [side, y, z], radius), body);
  }
  const spare = addWheel(new Vector3(0, 0.33, -2.1));
  spare.rotation.x = Math.PI / 2;
  spare.scaling.setAll(0.9);
  const hubs = WHEELS.map((mount) => addWheel(mount.clone()));

  scene.onBeforeRenderObservable.add(() => {
    [body.position, body.rotationQuaternion] = [car.position, car.rotation];
    for (const [wheel, hub] of hubs.entries()) {
      hub.position.y = -(car.vehicle.wheelSuspensionLength(wheel) || 0.4);
      hub.rotation.set(car.vehicle.wheelRotation(wheel) ?? 0, car.vehicle.wheelSteering(wheel) ?? 0, Math.PI / 2);
    }
  });
  return body.getChildMeshes<Mesh>();
}
