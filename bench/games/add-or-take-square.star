# Add or take the largest square that is not above the pile.
def moves(pile):
    if pile > 0:
        root = isqrt(pile)
        move(pile - root * root)
        move(pile + root * root)
