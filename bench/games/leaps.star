# A token leaps towards the corner of a board, by any of a table of leaps.
LEAPS = [(x, y) for x in range(12) for y in range(12) if is_prime(x * x + y * y + x * y + 1)]

def moves(a, b):
    for x, y in LEAPS:
        if x <= a and y <= b:
            move(a - x, b - y)
