# Euclid's game: take a multiple of the smaller number from the larger, and make a zero to win.
# A position is the two numbers, in either order.
start = (25, 7)

def moves(a, b):
    if a == 0 or b == 0:
        return lose()
    if a >= b:
        for take in range(b, a + 1, b):
            move(a - take, b)
    else:
        for take in range(a, b + 1, a):
            move(a, b - take)
