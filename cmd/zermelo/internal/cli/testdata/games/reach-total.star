# LeetCode 464: add an unused number from 1..LARGEST, and win by reaching TOTAL.
LARGEST = param("LARGEST", 10)
TOTAL = param("TOTAL", 11)

start = (0,)

def moves(used):
    total = sum([n for n in range(1, LARGEST + 1) if used >> n & 1])
    if total >= TOTAL:
        return lose()
    for n in range(1, LARGEST + 1):
        if not used >> n & 1:
            move(used | 1 << n)
