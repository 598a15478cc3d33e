# Prime/composite: take 1 to K stones; the first player leaves a prime, the second a composite.
# A position is the pile. 0 and 1 are neither prime nor composite.
K = param("K", 58)

PRIMES = numbers("prime")
COMPOSITES = numbers("composite")

start = (526,)

def may_leave(pile):
    if first():
        return pile in PRIMES
    return pile in COMPOSITES

def moves(pile):
    for take in range(1, min(K, pile) + 1):
        if may_leave(pile - take):
            move(pile - take)
