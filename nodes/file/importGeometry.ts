import { readFileSync } from 'node:fs';
import { defineNode } from '../../graph-runtime/node/defineNode.ts';
import { param } from '../../graph-runtime/node/param.ts';
import { port } from '../../graph-runtime/node/port.ts';
import { extensionOf } from './extension.ts';
import { AXES, changeAxes, SOURCES } from './geometry/axes.ts';
import { GEOMETRY_READERS } from './geometry/read/formats.ts';

export const importGeometry = defineNode({
  type: 'importGeometry',
  summary: 'Reads a mesh from a file.',
  inputs: {},
  outputs: { out: port.geometry() },
  params: {
    file: param.inputFile({ extensions: Object.keys(GEOMETRY_READERS), help: 'An OBJ file.' }),
    source: param.choice({ default: 'generic', options: SOURCES, help: 'The program whose axes the file is in.' }),
  },
  async cook(_inputs, { file, source }, context) {
    const read = await GEOMETRY_READERS[extensionOf(file.name)]?.();
    if (!read) throw new Error(`"${file.name}" is not an OBJ file.`);
    const options = { ...context, source, connect: true, onMap: () => false, sidecar: readFileSync };
    return { out: changeAxes((await read(readFileSync(file.path), options)).geometry, AXES[source]) };
  },
});
