import { suggest } from '../../graph-runtime/errors.ts';
import { defineNode } from '../../graph-runtime/node/defineNode.ts';
import { param } from '../../graph-runtime/node/param.ts';
import { isField } from '../../graph-runtime/node/plan.ts';
import { port } from '../../graph-runtime/node/port.ts';
import { extensionOf } from './extension.ts';
import { GEOMETRY_WRITERS, geometryParams, writeGeometry } from './geometry/write/formats.ts';
import { checkFieldExport, exportField, fieldParams, fieldStages, previewFigures } from './raster/write/exportField.ts';
import { RASTER_WRITERS } from './raster/write/formats.ts';
import { TARGETS } from './target.ts';

const EXTENSIONS = [...Object.keys(GEOMETRY_WRITERS), ...Object.keys(RASTER_WRITERS)];

function checkExtension(file: string, known: readonly string[], what: string): void {
  if (file === '') throw new Error('Name the file to write in `file`.');
  const extension = extensionOf(file);
  if (known.includes(extension)) return;
  const hint = known === EXTENSIONS && extension ? suggest(extension, known) : '';
  const remedy = hint.includes('?') ? hint : ` End its name in one of: ${known.join(', ')}.`;
  throw new Error(`${what} cannot be written to "${file}".${remedy}`);
}

export const exportNode = defineNode({
  type: 'export',
  summary: 'Writes geometry or a height field to a file, in the format that its extension names.',
  help: 'A height file comes with a manifest that holds the numbers to type into the target’s importer.',
  keywords: ['save', 'write', 'file', 'heightmap', 'splat', 'normal map', 'unity', 'unreal', 'godot'],
  inputs: { in: port.geometryOrHeightField() },
  outputs: { out: port.sameAs('in', 'The input, unchanged.') },
  params: {
    file: param.outputFile({ extensions: EXTENSIONS, help: 'The file to write, relative to the output folder.' }),
    target: param.choice({
      default: 'generic',
      options: TARGETS,
      help: 'The program that will read the file. It sets the row order, the valid sizes and the numbers to type.',
    }),
    ...fieldParams,
    ...geometryParams,
  },
  stages: [writeGeometry, ...fieldStages],
  check(params) {
    if (params.file) checkExtension(params.file, EXTENSIONS, 'The input');
    checkFieldExport(params);
  },
  plan({ in: input }, params, plan) {
    if (isField(input)) previewFigures(input, params, plan);
    return { out: input };
  },
  async write({ in: input }, params, writer) {
    const { file, target } = params;
    if (isField(input)) {
      checkExtension(file, Object.keys(RASTER_WRITERS), 'A height field');
      return exportField(input, params, writer);
    }
    checkExtension(file, Object.keys(GEOMETRY_WRITERS), 'Geometry');
    await writer.write(writeGeometry, { geometry: input }, { file, target, instances: params.instances });
  },
});
