# Take from one pile, or the same even number from both.
def moves(a, b):
    for k in range(1, max(a, b) + 1):
        if k <= a:
            move(a - k, b)
        if k <= b:
            move(a, b - k)
        if 2 * k <= a and 2 * k <= b:
            move(a - 2 * k, b - 2 * k)
