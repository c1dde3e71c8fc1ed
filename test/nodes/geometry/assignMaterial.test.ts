import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { decodeImage } from '../../../formats/image/image.ts';
import { createGeometry, withoutAttribute } from '../../../graph-runtime/data/geometry.ts';
import { createMaterial, materialKey } from '../../../graph-runtime/data/material.ts';
import { mergeGeometry } from '../../../graph-runtime/data/mergeGeometry.ts';
import { rocks, rounded, textsOf } from '../../formats/geometry/meshes.ts';
import { card, everyMap, painted } from '../../formats/material/textured.ts';
import { cookGraph, cookNode, cookNodeWithReport, graphAround, testRuntime } from '../../support/cook.ts';
import { scratchFolder } from '../../support/scratch.ts';

const plain = card(createMaterial({ colour: [1, 0, 0] }));

test('faces outside the group keep their material, even under the same name', async () => {
  const params = { group: '1', name: 'bark', colour: [0, 0, 1], roughness: 0.2, metalness: 1 };
  const out = await cookNode('assignMaterial', params, { in: mergeGeometry([plain, plain]) });
  const materials = textsOf(out, 'primitive', 'material').map((name) => out.materials.get(name));
  expect(materials).toMatchObject([{ colour: [1, 0, 0] }, { colour: [0, 0, 1], roughness: 0.2, metalness: 1 }]);
});

test('maps are packed as glTF wants them, take the place of their factors, and reach prototypes', async () => {
  const folder = scratchFolder();
  const pixels = {
    leaf: (x) => [9, 99, 9, x < 4 ? 0 : 255],
    rough: () => [60, 60, 60],
    metal: () => [200, 200, 200],
    bumps: () => [128, 55, 255],
  };
  for (const [name, pixelAt] of Object.entries(pixels))
    writeFileSync(join(folder, `${name}.png`), (await painted(name, pixelAt)).bytes);
  const params = {
    colourMap: 'leaf.png',
    roughnessMap: 'rough.png',
    metalnessMap: 'metal.png',
    normalMap: 'bumps.png',
    normalGreen: 'down',
    alphaMap: '',
  };
  const copies = createGeometry({ instances: [{ ...rocks, prototype: withoutAttribute(plain, 'corner', 'uv') }] });
  const { value, warnings } = await cookNodeWithReport('assignMaterial', params, { in: copies }, { folder });
  const { maps, ...factors } = value.instances[0].prototype.materials.get('leaf');
  const firstPixel = async ({ image }) => [...(await decodeImage(image)).data.subarray(1, 3)];
  expect([await firstPixel(maps.metalRoughness), await firstPixel(maps.normal)]).toEqual([
    [60, 200],
    [200, 255],
  ]);
  expect(factors).toMatchObject({ roughness: 1, metalness: 1, alphaMode: 'mask', doubleSided: true });
  // The card is a metre across, so the UVs that it gets are those that it had.
  const uvsOf = ({ attributes }) => rounded(attributes.corner.get('uv').values);
  expect([uvsOf(value.instances[0].prototype), warnings]).toEqual([uvsOf(plain), []]);

  writeFileSync(join(folder, 'leaf.png'), 'a note');
  await expect(cookNode('assignMaterial', params, { in: plain }, { folder })).rejects.toThrow(
    /"leaf.png" cannot be read: it is not a PNG/,
  );
});

test('a texture set can be metal, and keeps its roughness', async () => {
  const packedOf = async (metalness) => {
    const { materials } = await cookNode('assignMaterial', { textureSet: 'plaster', metalness }, { in: plain });
    const { maps, ...factors } = materials.get('plaster');
    const [, green, blue] = (await decodeImage(maps.metalRoughness.image)).data;
    return [green * factors.roughness, blue * factors.metalness];
  };
  const [roughness] = await packedOf(0);
  expect(await packedOf(0.5)).toEqual([roughness, 127.5]);
});

test('a material comes back whole from a bake', async () => {
  const [folder, material] = [scratchFolder(), await everyMap()];
  const { graph, nodes } = graphAround(
    'freeze',
    { folder: 'baked' },
    { in: { ...card(material), levels: [card(material)] } },
  );
  expect((await testRuntime({ nodes }).open(graph, { folder }).run(['node'])).ok).toBe(true);
  const back = await cookGraph({ node: { type: 'freeze', params: { folder: 'baked' } } }, 'node', { folder });
  expect(materialKey(back.levels[0].materials.get('bark'))).toBe(materialKey(material));
  expect(back.materials.get('bark').maps.colour.image).toEqual(material.maps.colour.image);
});

test('every node that hands on faces hands on their materials', async () => {
  const material = await everyMap();
  const runtime = testRuntime();
  const needsOnlyAMesh = ({ inputs, writesFiles, nested }) =>
    !writesFiles &&
    !nested &&
    inputs.in?.kinds.includes('geometry') &&
    Object.entries(inputs).every(([name, { optional }]) => name === 'in' || optional);
  const [kept, lost] = [[], []];
  for (const { type, inputs, params } of runtime.registry.types.filter(needsOnlyAMesh)) {
    const small = params.mapSide ? { mapSide: 64 } : {};
    const out = await cookNode(type, small, { in: inputs.in.many ? [card(material)] : card(material) }).catch(
      () => undefined,
    );
    if (out?.attributes?.primitive.get('material')?.strings.includes('bark'))
      (out.materials.has('bark') ? kept : lost).push(type);
  }
  expect([lost, kept.length > 10]).toEqual([[], true]);
});
