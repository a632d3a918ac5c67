"""Exits 0 if the input is one line of one or more numbers from -9 to 9."""

import sys

(line,) = sys.stdin
numbers = list(map(int, line.split()))
sys.exit(not numbers or max(map(abs, numbers)) > 9)
