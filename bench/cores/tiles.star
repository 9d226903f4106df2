# The 15-puzzle with Manhattan distance. If it is heavy, a tile costs its own number to slide.
BOARD, HEAVY = param("board", list(range(16))), param("heavy", False)
WEIGHT = [tile if HEAVY else min(tile, 1) for tile in range(16)]

state(board = permutation(16))
start(board = BOARD)
goal(board = list(range(16)))

def slide(s, dy, dx):
    blank = s.board.index(0)
    y, x = blank // 4 + dy, blank % 4 + dx
    require(y in range(4) and x in range(4))
    tile = s.board[4 * y + x]
    s.board[blank], s.board[4 * y + x] = tile, 0
    if HEAVY:
        pay(tile)

for name, dy, dx in [("up", -1, 0), ("down", 1, 0), ("left", 0, -1), ("right", 0, 1)]:
    move(name, slide, dy, dx)

estimate(lambda s: sum([WEIGHT[t] * (abs(i // 4 - t // 4) + abs(i % 4 - t % 4)) for i, t in enumerate(s.board)]))
