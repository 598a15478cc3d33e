# Take a Fibonacci number from one pile, and perhaps the one before it from the other.
def moves(a, b):
    before, take = 1, 1
    while take <= max(a, b):
        if take <= a:
            move(a - take, b)
            if before <= b:
                move(a - take, b - before)
        if take <= b:
            move(a, b - take)
            if before <= a:
                move(a - before, b - take)
        before, take = take, before + take
