# A piece slides towards the corner, as a queen does or by repeating a knight's leap.
DIRECTIONS = [(-1, 0), (0, -1), (-1, -1), (-2, -1), (-1, -2)]

def moves(x, y):
    for dx, dy in DIRECTIONS:
        nx, ny = x + dx, y + dy
        while nx >= 0 and ny >= 0:
            move(nx, ny)
            nx += dx
            ny += dy
