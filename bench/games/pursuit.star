# Two police chase a robber on an N x N grid. The first player steps with one of the
# police, and the second steps with the robber. Either may also stand still.
N = param("N", 4)

start = (0, 0, N * N - 1)

def steps(square):
    row, column = square // N, square % N
    found = [square]
    if row > 0:
        found.append(square - N)
    if row < N - 1:
        found.append(square + N)
    if column > 0:
        found.append(square - 1)
    if column < N - 1:
        found.append(square + 1)
    return found

def moves(a, b, robber):
    if robber in (a, b):
        return win() if first() else lose()
    if first():
        for to in steps(a):
            move(to, b, robber)
        for to in steps(b)[1:]:
            move(a, to, robber)
    else:
        for to in steps(robber):
            move(a, b, to)
