# LeetCode 913: the mouse moves first and wins at the hole. The cat keeps out of it, and wins by meeting the mouse.
examples = {
    1: [[2, 5], [3], [0, 4, 5], [1, 4, 5], [2, 3], [0, 2, 3]],
    2: [[1, 3], [0], [3], [0, 2]],
}
graph = examples[param("EXAMPLE", 1)]
HOLE = 0

start = (1, 2)

def moves(mouse, cat):
    mouse_to_move = first()
    if mouse == HOLE:
        return win() if mouse_to_move else lose()
    elif mouse == cat:
        return lose() if mouse_to_move else win()
    elif mouse_to_move:
        for v in graph[mouse]:
            move(v, cat)
    else:
        for v in graph[cat]:
            if v != HOLE:
                move(mouse, v)
