#!/usr/bin/env python3
"""Prints the median CPU seconds that scipy.linalg.cholesky takes. Usage: python3 scipy_cholesky.py SIZE REPEATS"""
import json
import sys
import time

import numpy as np
from scipy.linalg import cholesky

n, repeats = map(int, sys.argv[1:3])
matrix = np.full((n, n), 0.5) + np.eye(n)
seconds = []
for _ in range(repeats + 1):
    start = time.process_time()
    cholesky(matrix)
    seconds.append(time.process_time() - start)
print(json.dumps({"seconds": np.median(seconds[1:])}))
