# Wythoff's game: take from one pile, or as many from both.
# A position is the sizes of the two piles.
start = (12, 21)

def moves(a, b):
    for k in range(1, a + 1):
        move(a - k, b)
    for k in range(1, b + 1):
        move(a, b - k)
    for k in range(1, min(a, b) + 1):
        move(a - k, b - k)
