# Connect Four: drop a disc into a column, and win with four in a line.
# A position is two masks: the discs of the player to move, and the other's.
# An unused bit tops each column, so that no line runs on into the next. On 4 x 4:
#
#   .  .  .  .
#   3  8 13 18
#   2  7 12 17
#   1  6 11 16
#   0  5 10 15
WIDTH = param("WIDTH", 4)
HEIGHT = param("HEIGHT", 4)

STRIDE = HEIGHT + 1
BOTTOM = sum([1 << (column * STRIDE) for column in range(WIDTH)])
BOARD = BOTTOM * ((1 << HEIGHT) - 1)

start = (0, 0)

def has_four(discs):
    # The steps go up, across, and along both diagonals.
    for step in (1, STRIDE, STRIDE - 1, STRIDE + 1):
        pairs = discs & (discs >> step)
        if pairs & (pairs >> (2 * step)):
            return True
    return False

def moves(mine, theirs):
    if has_four(theirs):
        return lose()

    # Adding 1 to a column carries into its lowest empty square.
    playable = ((mine | theirs) + BOTTOM) & BOARD
    if not playable:
        return draw()
    while playable:
        disc = playable & -playable  # the lowest bit
        move(theirs, mine | disc)
        playable -= disc

def show(mine, theirs):
    crosses, noughts = (mine, theirs) if popcount(mine) == popcount(theirs) else (theirs, mine)
    rows = []
    for row in reversed(range(HEIGHT)):
        squares = [1 << (column * STRIDE + row) for column in range(WIDTH)]
        rows.append("".join(["X" if crosses & s else "O" if noughts & s else "." for s in squares]))
    return "/".join(rows)
