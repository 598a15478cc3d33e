# Node Kayles: delete a square of a grid, together with its neighbours.
# A position is a mask of the squares that are left. On 3 x 4, their bits are:
#
#   0  1  2  3
#   4  5  6  7
#   8  9 10 11
ROWS = param("ROWS", 3)
COLUMNS = param("COLUMNS", 6)

GRID = (1 << (ROWS * COLUMNS)) - 1
LEFT_EDGE = sum([1 << (row * COLUMNS) for row in range(ROWS)])
RIGHT_EDGE = LEFT_EDGE << (COLUMNS - 1)
ABOVE_LAST_ROW = GRID >> COLUMNS

start = (GRID,)

def with_neighbours(squares):
    left = (squares & ~LEFT_EDGE) >> 1
    right = (squares & ~RIGHT_EDGE) << 1
    up = squares >> COLUMNS
    down = (squares & ABOVE_LAST_ROW) << COLUMNS
    return squares | left | right | up | down

def connected_parts(squares):
    parts = []
    while squares:
        part = 0
        grown = squares & -squares  # the lowest bit
        while grown != part:
            part = grown
            grown = with_neighbours(part) & squares
        parts.append(part)
        squares -= part
    return parts

def moves(squares):
    for i in range(ROWS * COLUMNS):
        if squares & (1 << i):
            # A move in one part cannot touch another, so each is solved alone.
            split(*connected_parts(squares & ~with_neighbours(1 << i)))

def show(squares):
    marks = ["o" if squares & (1 << i) else "." for i in range(ROWS * COLUMNS)]
    return "/".join(["".join(marks[row * COLUMNS:(row + 1) * COLUMNS]) for row in range(ROWS)])
