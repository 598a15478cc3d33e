# OEIS A005240: add or take the largest square that is not above the pile.
def moves(n):
    if n > 0:
        square = pow(isqrt(n), 2)
        move(n - square)
        move(n + square)
