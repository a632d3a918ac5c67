"""Prints SIZE numbers. The problem is to find the largest sum of one or more numbers in a row."""

import random
import sys

seed, size = map(int, sys.argv[1:])
random.seed(seed)
print(*(int(19 * random.random()) - 9 for _ in range(size)))
