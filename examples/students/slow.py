"""Tries every range, and so is plainly right."""

numbers = list(map(int, input().split()))
print(max(sum(numbers[start:end]) for end in range(1, len(numbers) + 1) for start in range(end)))
