# Take up to three stones from each of three piles, in amounts that pass a test.
def allowed(i, j, k):
    return (i * i + j * k + j + k) % 3 == 1

def moves(a, b, c):
    for i in range(min(a, 3) + 1):
        for j in range(min(b, 3) + 1):
            for k in range(min(c, 3) + 1):
                if allowed(i, j, k):
                    move(a - i, b - j, c - k)
