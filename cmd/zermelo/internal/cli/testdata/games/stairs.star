# CSES 1099: move any number of balls from a stair to the one below. The lowest stair comes first.
def moves(*stairs):
    for k in range(1, len(stairs)):
        balls = list(stairs)
        while balls[k]:
            balls[k] -= 1
            balls[k - 1] += 1
            move(*balls)
