# Cram: cover two empty squares with a domino. A position is a mask of the covered squares.
ROWS = param("ROWS", 4)
COLUMNS = param("COLUMNS", 4)

ACROSS = [3 << (r * COLUMNS + c) for r in range(ROWS) for c in range(COLUMNS - 1)]
UPRIGHT = [(1 | 1 << COLUMNS) << i for i in range((ROWS - 1) * COLUMNS)]
DOMINOES = ACROSS + UPRIGHT

start = (0,)

def moves(covered):
    for domino in DOMINOES:
        if covered & domino == 0:
            move(covered | domino)
