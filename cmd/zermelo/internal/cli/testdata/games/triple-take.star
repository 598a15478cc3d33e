# IBM Ponder This, February 2008: take at most three times the last take.
# last is 0 before the first take, which may be anything but the whole pile.
def moves(pile, last):
    limit = 3 * last if last else pile - 1
    for take in range(1, pile + 1):
        if take > limit:
            break
        move(pile - take, take)
