# The path game: move the pawn to a neighbouring square, and delete the square that it left.
# A position is the pawn's square, numbered row by row from 0, and a mask of the squares that it has left.
ROWS = param("ROWS", 3)
COLUMNS = param("COLUMNS", 3)
HOLES = param("HOLES", 0)

start = (0, 0)

def on_board(r, c):
    return 0 <= r and r < ROWS and 0 <= c and c < COLUMNS

def moves(square, visited):
    r, c = square // COLUMNS, square % COLUMNS
    for nr, nc in ((r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c)):
        to = nr * COLUMNS + nc
        if on_board(nr, nc) and not (visited | HOLES) & (1 << to):
            move(to, visited | (1 << square))
