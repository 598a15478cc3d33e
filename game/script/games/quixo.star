# Quixo: take a cube from the edge, mark it as yours, and push it back in to make a line.
# The cube must be blank or already yours, and goes back at another end of its row or column.
# A position is a mask of the mover's cubes, a mask of the other's, and who is to
# move: 0 for X and 1 for O. The bits go row by row from the top left.
#
# With SYMMETRY=1, one position stands for all its rotations and reflections, and
# the player to move is always called X. That leaves about a sixteenth as many.
SIZE = param("SIZE", 3)
SYMMETRY = param("SYMMETRY", 0)
if SIZE not in (3, 4):
    fail("SIZE must be 3 or 4: a larger board has too many positions")

LAST = SIZE - 1
SIDE = range(SIZE)
SQUARES = [(row, column) for row in SIDE for column in SIDE]

start = (0, 0, 0)

def bit(row, column):
    return 1 << (row * SIZE + column)

ROWS = [[bit(row, column) for column in SIDE] for row in SIDE]
COLUMNS = [[bit(row, column) for row in SIDE] for column in SIDE]
DIAGONALS = [[bit(i, i) for i in SIDE], [bit(i, LAST - i) for i in SIDE]]
LINES = [sum(line) for line in ROWS + COLUMNS + DIAGONALS]
EDGE = sum(ROWS[0]) | sum(ROWS[LAST]) | sum(COLUMNS[0]) | sum(COLUMNS[LAST])

# Each push: the cube taken, where it goes back, the cubes that slide, and how far up or down their bits go.
PUSHES = []
for lines, step in ((ROWS, 1), (COLUMNS, SIZE)):
    for line in lines:
        for i, cube in enumerate(line):
            if cube & EDGE and i > 0:
                PUSHES.append((cube, line[0], sum(line[:i]), step, 0))
            if cube & EDGE and i < LAST:
                PUSHES.append((cube, line[LAST], sum(line[i + 1:]), 0, step))

# images lists what one symmetry makes of every mask.
def images(flip_rows, flip_columns, transpose):
    table = [0]
    for row, column in SQUARES:
        r = LAST - row if flip_rows else row
        c = LAST - column if flip_columns else column
        square = bit(c, r) if transpose else bit(r, c)
        table += [mask | square for mask in table]
    return table

IMAGES = [images(i & 1, i & 2, i & 4) for i in range(8)]

# The least image of each mask, and the symmetries that give it: nearly always just one.
LEAST = [min(eight) for eight in zip(*IMAGES)]
TO_LEAST = [[i for i in range(8) if IMAGES[i][mask] == least] for mask, least in enumerate(LEAST)]

def has_line(cubes):
    for line in LINES:
        if cubes & line == line:
            return True
    return False

def moves(mine, theirs, player):
    # Whoever makes a line for the other player loses, even with a line of their own.
    if has_line(mine):
        return win()
    if has_line(theirs):
        return lose()
    for cube, end, sliding, up, down in PUSHES:
        if theirs & cube:
            continue
        still = ~(cube | sliding)
        new_mine = (mine & still) | ((mine & sliding) << up >> down) | end
        new_theirs = (theirs & still) | ((theirs & sliding) << up >> down)
        if SYMMETRY:
            folded = 1 << len(SQUARES)
            for i in TO_LEAST[new_theirs]:
                folded = min(folded, IMAGES[i][new_mine])
            move(LEAST[new_theirs], folded, 0)
        else:
            move(new_theirs, new_mine, 1 - player)

def show(mine, theirs, player):
    crosses, noughts = (theirs, mine) if player else (mine, theirs)
    return "/".join(["".join(["X" if crosses & s else "O" if noughts & s else "." for s in row]) for row in ROWS])
