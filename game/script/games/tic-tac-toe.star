# Tic-tac-toe: mark a square, and win with three in a line.
# A position is a mask of the crosses and a mask of the noughts. The bits are:
#
#   0 1 2
#   3 4 5
#   6 7 8

# An octal digit is one row.
LINES = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124]
FULL = 0o777

start = (0, 0)

def has_line(marks):
    return any([marks & line == line for line in LINES])

def moves(crosses, noughts):
    if has_line(crosses):
        return win() if first() else lose()
    if has_line(noughts):
        return lose() if first() else win()
    taken = crosses | noughts
    if taken == FULL:
        return draw()
    for i in range(9):
        square = 1 << i
        if taken & square:
            continue
        if first():
            move(crosses | square, noughts)
        else:
            move(crosses, noughts | square)

def show(crosses, noughts):
    marks = ["X" if crosses & (1 << i) else "O" if noughts & (1 << i) else "." for i in range(9)]
    return "/".join(["".join(marks[i:i + 3]) for i in (0, 3, 6)])
