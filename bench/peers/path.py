"""scikit-image's least-cost path from corner to corner, over eight neighbours, where a metre costs 1 + PENALTY * mask.

Usage: python path.py MASK SIDE PENALTY

Prints one JSON line: the least CPU time of two runs, and the cost of the path.
"""

import json
import sys
import time

import numpy
from skimage.graph import route_through_array

side = int(sys.argv[2])
mask = numpy.fromfile(sys.argv[1], dtype=numpy.float32).reshape(side, side).astype(numpy.float64)
costs = 1 + float(sys.argv[3]) * numpy.maximum(mask, 0)
times = []
for _ in range(2):
    start = time.process_time()
    _path, cost = route_through_array(costs, (0, 0), (side - 1, side - 1), fully_connected=True, geometric=True)
    times.append(time.process_time() - start)
print(json.dumps({"cpuMs": 1000 * min(times), "cost": cost}))
