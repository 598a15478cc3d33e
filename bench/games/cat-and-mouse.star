# The mouse moves first and wins at vertex 0. The cat keeps out of it, and wins by meeting the mouse.
# The graph is a random tree on N vertices, with another random edge from every second one.
N = param("N", 50)

GRAPH = [[] for _ in range(N)]

def join(v, w):
    if w != v and w not in GRAPH[v]:
        GRAPH[v].append(w)
        GRAPH[w].append(v)

def next_random(seed):
    return seed * 48271 % 2147483647

seed = 1
for v in range(1, N):
    seed = next_random(seed)
    join(v, seed % v)
    if v % 2 == 0:
        seed = next_random(seed)
        join(v, seed % N)

def moves(mouse, cat):
    if mouse == 0:
        return win() if first() else lose()
    if mouse == cat:
        return lose() if first() else win()
    if first():
        for v in GRAPH[mouse]:
            move(v, cat)
    else:
        for v in GRAPH[cat]:
            if v != 0:
                move(mouse, v)
