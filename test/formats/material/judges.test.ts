/** Textured models go through import, transform, copy and export, and other programs compare what comes out. */
import { execFileSync } from 'node:child_process';
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { type } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { NodeIO } from '@gltf-transform/core';
import { ALL_EXTENSIONS } from '@gltf-transform/extensions';
import { validateBytes } from 'gltf-validator';
import { expect, test } from 'vitest';
import { packageRoot } from '../../../graph-runtime/packageRoot.ts';
import { writeGraph } from '../../support/cook.ts';
import { needData, needProgram } from '../../support/judges.ts';
import { scratchFolder } from '../../support/scratch.ts';
import { exported, rounded } from '../geometry/meshes.ts';
import { card, everyMap, painted } from './textured.ts';

const SAMPLES = [
  '01_alpha_mask',
  '01_principled_material',
  '01_single_vs_double_sided',
  '08_combine_orm',
  '09_texture_transform',
  '12_orm_two_uvmaps',
  '22_material_slot_not_merge',
  '24_gpu_instancing',
];

/** The copy undoes the transform, so the result lies where the source does. */
async function passedThrough(file, extensions, out = scratchFolder()) {
  const names = extensions.map((extension) => `${basename(file)}.${extension}`);
  const saves = names.map((name, at) => [
    `save${at}`,
    { type: 'export', inputs: { in: 'copy' }, params: { file: name, instances: 'nodes' } },
  ]);
  const nodes = {
    model: { type: 'importGeometry', params: { file } },
    moved: { type: 'transform', inputs: { in: 'model' }, params: { translate: [4, 0, 0], uniformScale: 2 } },
    spot: { type: 'addPoints', params: { points: [[-2, 0, 0]] } },
    copy: { type: 'copyToPoints', inputs: { in: ['moved'], points: 'spot' }, params: { scale: 0.5 } },
    ...Object.fromEntries(saves),
  };
  const report = await writeGraph(nodes, { out });
  expect([report.ok, report.nodes.model.warnings]).toEqual([true, []]);
  return names.map((name) => join(out, name));
}

/** As glTF-Transform reads them, with each image's bytes. */
async function materialsIn(file) {
  const document = await new NodeIO().registerExtensions(ALL_EXTENSIONS).read(file);
  return document
    .getRoot()
    .listMaterials()
    .map((material) => {
      const maps = ['BaseColor', 'MetallicRoughness', 'Normal', 'Occlusion', 'Emissive'].map((name) => {
        const info = material[`get${name}TextureInfo`]();
        const transform = info?.getExtension('KHR_texture_transform');
        return (
          info && {
            image: Buffer.from(material[`get${name}Texture`]().getImage()).toString('base64'),
            sampler: [info.getTexCoord(), info.getWrapS(), info.getWrapT(), info.getMagFilter(), info.getMinFilter()],
            transform: transform && [transform.getOffset(), transform.getRotation(), transform.getScale()],
          }
        );
      });
      const factors = [
        'BaseColorFactor',
        'MetallicFactor',
        'RoughnessFactor',
        'EmissiveFactor',
        'NormalScale',
        'OcclusionStrength',
        'AlphaMode',
        'AlphaCutoff',
        'DoubleSided',
      ];
      return {
        name: material.getName(),
        maps,
        ...Object.fromEntries(factors.map((name) => [name, material[`get${name}`]()])),
      };
    });
}

async function errorsIn(file) {
  const externalResourceFunction = async (uri) =>
    new Uint8Array(readFileSync(join(dirname(file), decodeURIComponent(uri))));
  const { issues } = await validateBytes(new Uint8Array(readFileSync(file)), { externalResourceFunction });
  return issues.messages.filter(({ severity }) => severity === 0);
}

/** An import expands instances, and one sample's 1,899 teapots would make files of 225 MB. */
function withFewInstances(file) {
  const json = JSON.parse(readFileSync(file, 'utf8'));
  const batches = json.nodes.flatMap(({ extensions }) => extensions?.EXT_mesh_gpu_instancing ?? []);
  if (batches.length === 0) return file;
  for (const list of batches.flatMap(({ attributes }) => Object.values(attributes))) json.accessors[list].count = 8;
  const folder = scratchFolder();
  for (const { uri } of json.buffers) copyFileSync(join(dirname(file), uri), join(folder, uri));
  writeFileSync(join(folder, basename(file)), JSON.stringify(json));
  return join(folder, basename(file));
}

test.for(SAMPLES)('%s leaves as valid glTF with the same materials and images', async (name, context) => {
  const source = withFewInstances(needData(context, `materials/${name}/${name}.gltf`));
  const wanted = (await materialsIn(source)).map((material, at) => ({
    ...material,
    name: material.name || `material${at}`,
  }));
  for (const file of await passedThrough(source, ['glb', 'gltf'])) {
    expect(await errorsIn(file)).toEqual([]);
    expect((await materialsIn(file)).filter((material) => material.name !== 'default')).toEqual(wanted);
  }
});

test('Autodesk’s reader finds the colours and the images of an FBX', async (context) => {
  if (process.arch !== 'x64') context.skip('FBX2glTF is built for x64 only');
  // The package ships it without leave to run.
  const name = type() === 'Windows_NT' ? 'FBX2glTF.exe' : 'FBX2glTF';
  const program = join(scratchFolder(), name);
  writeFileSync(program, readFileSync(join(packageRoot, 'node_modules', 'fbx2gltf', 'bin', type(), name)), {
    mode: 0o755,
  });
  const converted = async (material) => {
    const file = await exported(card(material), 'card.fbx');
    execFileSync(program, ['--binary', '--input', file, '--output', `${file}.glb`], {
      cwd: dirname(file),
      stdio: 'pipe',
    });
    return (await materialsIn(`${file}.glb`))[0];
  };
  const material = await everyMap({ emissive: [1, 1, 1] });
  const [colour, , normal, , emissive] = (await converted(material)).maps;
  const encoded = (map) => Buffer.from(material.maps[map].image.bytes).toString('base64');
  expect([colour.image, normal.image, emissive.image]).toEqual(['colour', 'normal', 'emissive'].map(encoded));
  const glass = await converted({
    ...material,
    maps: {},
    colour: [0.1, 0.6, 0.2],
    alpha: 0.4,
    alphaMode: 'blend',
    emissive: [0.5, 0, 0],
  });
  expect(rounded([glass.BaseColorFactor, glass.EmissiveFactor])).toEqual([
    [0.1, 0.6, 0.2, 0.4],
    [0.5, 0, 0],
  ]);
});

/** In levels of 255, over the pixels that either covers. */
function meanDifference(first, second) {
  const covered = [...first.keys()].filter((at) => first[at | 3] + second[at | 3] > 0);
  expect(covered.length).toBeGreaterThan(40);
  const shown = (picture, at) => (at % 4 === 3 ? picture[at] : (picture[at] * picture[at | 3]) / 255);
  return covered.reduce((sum, at) => sum + Math.abs(shown(first, at) - shown(second, at)), 0) / covered.length;
}

test('Blender renders what comes out as it renders what went in', async (context) => {
  const [program, out] = [needProgram(context, 'blender'), scratchFolder()];
  const script = join(import.meta.dirname, 'render.py');
  const blender = (...args) =>
    program('-b', '--factory-startup', '--python-exit-code', '1', '--python', script, '--', out, ...args);
  const images = {
    base_color: (x, y) => [30 * x, 120, 30 * y],
    roughness: (x) => Array(3).fill(90 + 20 * x),
    metallic: (_x, y) => Array(3).fill(y < 4 ? 0 : 255),
    normalmap: (x, y) => [100 + 8 * x, 100 + 8 * y, 245],
  };
  for (const [name, pixelAt] of Object.entries(images))
    writeFileSync(join(out, `${name}.png`), (await painted(name, pixelAt)).bytes);
  blender('--make');
  const routes = [
    [join(out, 'made.obj'), ['glb', 'obj']],
    [join(out, 'made.fbx'), ['glb']],
    [join(out, 'embedded.fbx'), ['fbx']],
    [await exported(card(await everyMap({ colour: [1, 0.3, 0.6] })), 'card.glb', {}, { out }), ['obj', 'fbx']],
  ];
  // Blender 3.4 cannot read the last sample's instances.
  for (const name of process.env.TALUS_FUZZ_RUNS ? SAMPLES.slice(0, -1) : []) {
    routes.push([
      needData(context, `materials/${name}/${name}.gltf`),
      name.startsWith('09') ? ['glb'] : ['glb', 'obj', 'fbx'],
    ]);
  }
  const groups = [];
  for (const [source, extensions] of routes) groups.push([source, ...(await passedThrough(source, extensions, out))]);
  blender(JSON.stringify(groups));
  const pictures = JSON.parse(readFileSync(join(out, 'pictures.json'), 'utf8'));
  const differences = groups.flatMap(([source, ...results]) =>
    results.map((file) => [basename(file), meanDifference(pictures[source], pictures[file])]),
  );
  expect(differences.filter(([, difference]) => difference > 2.5)).toEqual([]);
});

test('OpenUSD finds no fault in a textured material, and finds its images', async (context) => {
  const python = process.env.TALUS_USD_PYTHON;
  if (!python) context.skip('set TALUS_USD_PYTHON to a Python that has OpenUSD');
  const material = await everyMap({}, { transform: { offset: [0.1, 0.2], rotation: 0.3, scale: [4, 5] } });
  const file = await exported(card({ ...material, normalScale: 1 }), 'my @card.usda');
  const script = join(import.meta.dirname, '..', 'geometry', 'usd.py');
  const { faults, textures } = JSON.parse(execFileSync(python, [script, file], { encoding: 'utf8' }));
  expect(faults).toEqual([]);
  expect(new Uint8Array(readFileSync(textures.colourMap))).toEqual(material.maps.colour.image.bytes);
});
