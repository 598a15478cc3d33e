# Project Euler 509: take a divisor of a pile that is smaller than the pile.
def after(n):
    return [n - d for d in divisors(n)[:-1]]

def moves(a, b, c):
    for x in after(a):
        move(x, b, c)
    for y in after(b):
        move(a, y, c)
    for z in after(c):
        move(a, b, z)
