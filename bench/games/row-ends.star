# Take up to 16 numbers from either end of a random row, and score their sum.
# A position is the ends of what is left: low is in it, and high is not.
N = param("N", 100)

TOTALS = [0]
seed = 1
for _ in range(N):
    seed = seed * 48271 % 2147483647
    TOTALS.append(TOTALS[-1] + seed % 201 - 100)

start = (0, N)

def moves(low, high):
    for k in range(1, min(16, high - low) + 1):
        move(low + k, high, score = TOTALS[low + k] - TOTALS[low])
        move(low, high - k, score = TOTALS[high] - TOTALS[high - k])
