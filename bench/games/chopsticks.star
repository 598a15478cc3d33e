# Chopsticks: add a live hand of yours to one of theirs, modulo FINGERS, or pass a finger
# between your own two live hands. A hand at 0 is dead. The mover has a and b.
FINGERS = param("FINGERS", 5)

def moves(a, b, c, d):
    for hand in [h for h in (a, b) if h > 0]:
        if c > 0:
            move((c + hand) % FINGERS, d, a, b)
        if d > 0:
            move(c, (d + hand) % FINGERS, a, b)
    if a > 0 and b > 0:
        move(c, d, a - 1, (b + 1) % FINGERS)
        move(c, d, (a + 1) % FINGERS, b - 1)
