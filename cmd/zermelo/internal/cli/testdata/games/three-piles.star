# Project Euler 260: take the same number from one pile, from two, or from all three.
def moves(x, y, z):
    for dx, dy, dz in [(1, 0, 0), (0, 1, 0), (0, 0, 1), (1, 1, 0), (1, 0, 1), (0, 1, 1), (1, 1, 1)]:
        n = 1
        while n * dx <= x and n * dy <= y and n * dz <= z:
            move(x - n * dx, y - n * dy, z - n * dz)
            n += 1
