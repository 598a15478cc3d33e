# Project Euler 260: take the same number from one pile, from two, or from all three.
def moves(x, y, z):
    for n in range(1, x + 1):
        move(x - n, y, z)
    for n in range(1, y + 1):
        move(x, y - n, z)
    for n in range(1, z + 1):
        move(x, y, z - n)
    for n in range(1, min(x, y) + 1):
        move(x - n, y - n, z)
    for n in range(1, min(x, z) + 1):
        move(x - n, y, z - n)
    for n in range(1, min(y, z) + 1):
        move(x, y - n, z - n)
    for n in range(1, min(x, y, z) + 1):
        move(x - n, y - n, z - n)
