# Project Euler 560: take a number that is coprime to the pile.
def moves(*piles):
    for i in range(len(piles)):
        n = piles[i]
        for k in range(1, n + 1):
            if gcd(n, k) != 1:
                continue
            parts = [(p,) for p in piles]
            parts[i] = (n - k,)
            split(*parts)
