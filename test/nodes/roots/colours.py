"""Imports a GLB and prints each distinct row of red, green, blue and the second and third UV sets."""
import json
import sys

import bpy
import numpy

# Blender 3.4's glTF importer uses a name that newer NumPy lacks.
numpy.bool = bool

bpy.ops.import_scene.gltf(filepath=sys.argv[-1])
[mesh] = [thing.data for thing in bpy.context.selected_objects if thing.type == 'MESH']
colours = mesh.color_attributes[0]
rows = {
    (
        *colours.data[loop.index if colours.domain == 'CORNER' else loop.vertex_index].color[:3],
        *mesh.uv_layers[1].data[loop.index].uv,
        *mesh.uv_layers[2].data[loop.index].uv,
    )
    for loop in mesh.loops
}
print('rows', json.dumps(list(rows)))
