"""RichDEM's depression filling and D8 flow accumulation on a square of float32 heights.

Usage: python fill.py HEIGHTS FILLED SIDE

Prints one JSON line: the least CPU times of two runs, and how many samples of its fill differ from FILLED.
"""

import json
import sys
import time

import numpy
import richdem

side = int(sys.argv[3])
heights, expected = (numpy.fromfile(path, dtype=numpy.float32).reshape(side, side) for path in sys.argv[1:3])
fills, flows = [], []
for _ in range(2):
    ground = richdem.rdarray(heights.copy(), no_data=-9999, geotransform=[0, 1, 0, 0, 0, -1])
    start = time.process_time()
    richdem.FillDepressions(ground, in_place=True)
    filled = time.process_time()
    richdem.FlowAccumulation(ground, method="D8")
    fills.append(filled - start)
    flows.append(time.process_time() - filled)
differing = int((numpy.asarray(ground) != expected).sum())
print("\n" + json.dumps({"fillMs": 1000 * min(fills), "flowMs": 1000 * min(flows), "differing": differing}))
