# The Tower of Hanoi on four pegs, as lists. Its moves have too many cases for a model.
DISCS = 11
TOWER = list(range(DISCS - 1, -1, -1))

state(pegs = [list_of(range(DISCS), DISCS)] * 4)
start(pegs = [TOWER, [], [], []])
goal(pegs = [[], [], [], TOWER])

def shift(s, a, b):
    require(s.pegs[a] and (not s.pegs[b] or s.pegs[a][-1] < s.pegs[b][-1]))
    s.pegs[b].append(s.pegs[a].pop())

[move("%d to %d" % (a, b), shift, a, b) for a in range(4) for b in range(4) if a != b]
