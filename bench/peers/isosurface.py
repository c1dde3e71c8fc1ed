"""scikit-image's marching cubes on a cube of float32 samples.

Usage: python isosurface.py FILE SIDE

Prints one JSON line: the least CPU time of three runs, and the size of the mesh.
"""

import json
import sys
import time

import numpy
from skimage.measure import marching_cubes

side = int(sys.argv[2])
density = numpy.fromfile(sys.argv[1], dtype=numpy.float32).reshape(side, side, side)
times = []
for _ in range(3):
    start = time.process_time()
    points, faces, _normals, _values = marching_cubes(density, 0.0)
    times.append(time.process_time() - start)
print(json.dumps({"cpuMs": 1000 * min(times), "points": len(points), "faces": len(faces)}))
