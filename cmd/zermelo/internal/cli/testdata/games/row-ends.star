# AtCoder DP contest, L: take a number from either end of the row, and score it.
def moves(*row):
    if not row:
        return
    move(score = row[0], *row[1:])
    move(score = row[-1], *row[:-1])
