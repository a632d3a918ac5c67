"""A solution of POJ 3279 with a common mistake: of two shortest answers it keeps the last."""

from itertools import product

rows, columns = map(int, input().split())
board = [list(map(int, input().split())) for _ in range(rows)]
best: list[list[int]] = []
for first in product((0, 1), repeat=columns):
    presses = [[0] * columns, list(first)]
    for row in board:
        above, own = presses[-2:]
        presses.append([(row[j] + above[j] + sum(own[max(j - 1, 0) : j + 2])) % 2 for j in range(columns)])
    if not any(presses[-1]) and (not best or sum(map(sum, presses)) <= sum(map(sum, best))):
        best = presses[1:-1]
print("\n".join(" ".join(map(str, row)) for row in best) or "IMPOSSIBLE")
