# TopCoder OrderedNim: only the first pile that is not empty may be played.
def moves(*piles):
    for i, pile in enumerate(piles):
        if pile > 0:
            for left in range(pile):
                move(*(piles[:i] + (left,) + piles[i + 1:]))
            break
