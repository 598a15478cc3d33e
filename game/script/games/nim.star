# Nim: take any number of stones from one pile.
# A position is the sizes of the piles, and there may be any number of them.
start = (3, 4, 5)

def moves(*piles):
    for i, pile in enumerate(piles):
        for take in range(1, pile + 1):
            after = list(piles)
            after[i] = pile - take
            move(*after)
