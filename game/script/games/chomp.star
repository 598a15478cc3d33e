# Chomp: eat a square and all that is below and right of it, but not the poison at the top left.
# A position is the lengths of the rows of a chocolate bar, from the top.
start = (7, 7, 7, 7)

def moves(*rows):
    for row in range(len(rows)):
        for column in range(rows[row]):
            if row == 0 and column == 0:
                continue  # Whoever has only the poison left has no move, and loses.
            move(*[length if i < row else min(length, column) for i, length in enumerate(rows)])
