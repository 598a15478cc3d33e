# Grundy's game: split a pile into two piles of unequal size.
# A position is one pile. After split(), each part is a game of its own.
start = (30,)

def moves(pile):
    for smaller in range(1, (pile + 1) // 2):
        split(smaller, pile - smaller)
