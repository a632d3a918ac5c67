"""A solution of POJ 3279 with a common mistake: of two shortest answers it keeps the last."""

rows, columns = map(int, input().split())
# Each row is a binary number, with column 1 as the highest bit.
board = [int("".join(input().split()), 2) for _ in range(rows)]
mask = (1 << columns) - 1
best: list[int] = []
for first in range(1 << columns):
    presses = [0, first]
    for row in board:
        above, own = presses[-2:]
        presses.append((row ^ above ^ own ^ own << 1 ^ own >> 1) & mask)
    if presses[-1] == 0 and (not best or sum(map(int.bit_count, presses)) <= sum(map(int.bit_count, best))):
        best = presses[1:-1]
print("\n".join(" ".join(f"{row:0{columns}b}") for row in best) or "IMPOSSIBLE")
