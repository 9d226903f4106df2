# Lamps that are switched in pairs, with a goal that reads them all. Its states are as quick as any.
state(lit = [bool] * 40)
start(lit = [False] * 40)
goal(lambda s: sum([i * i for i in range(40) if s.lit[i]]) == 12345)

def switch(s, i, j):
    s.lit[i], s.lit[j] = not s.lit[i], not s.lit[j]

[move("switch %d" % i, switch, i, (7 * i + 3) % 40) for i in range(26)]
