# Both players move one knight, which starts in a corner and never returns to a square.
ROWS = param("ROWS", 4)
COLUMNS = param("COLUMNS", 4)

LEAPS = ((-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1))

def targets(r, c):
    return [(r + dr) * COLUMNS + c + dc for dr, dc in LEAPS if r + dr in range(ROWS) and c + dc in range(COLUMNS)]

TARGETS = [targets(r, c) for r in range(ROWS) for c in range(COLUMNS)]

start = (0, 1)

def moves(square, visited):
    for to in TARGETS[square]:
        if not visited >> to & 1:
            move(to, visited | 1 << to)
