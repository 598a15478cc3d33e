# Fibonacci Nim: take at most twice as many stones as the last player took.
# A position is the pile, and the most that may be taken from it. What the rules
# need to know of the past goes into the position.

# The first player may take any number but the whole pile.
start = (100, 99)

def moves(pile, most):
    for take in range(1, min(pile, most) + 1):
        move(pile - take, 2 * take)
