# Domineering: the first player lays upright dominoes, and the second lays them across.
# A position is a mask of the empty squares.
ROWS = param("ROWS", 4)
COLUMNS = param("COLUMNS", 4)

BOARD = (1 << ROWS * COLUMNS) - 1
RIGHT_EDGE = sum([1 << (r * COLUMNS + COLUMNS - 1) for r in range(ROWS)])

start = (BOARD,)

def moves(empty):
    if first():
        step = COLUMNS
        places = empty & (empty >> COLUMNS)
    else:
        step = 1
        places = empty & (empty >> 1) & ~RIGHT_EDGE
    while places:
        low = places & -places
        move(empty ^ low ^ (low << step))
        places ^= low
