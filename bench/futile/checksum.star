# Wheels that must come to a checksum. The moves have a model, and the goal has none.
COSTLY = param("costly", False)
WEIGHTS = [7919 * (i + 3) * (i + 5) * (i * i * i + 7) + i for i in range(10)]

# No strategy for moves with costs is without analysis, but a variable with so many values ends it at once.
state(wheel = [range(10)] * 10, unused = range(1000 if param("plain", False) else 250))
start(wheel = [0] * 10, unused = 0)
goal(lambda s: sum([w * x for w, x in zip(WEIGHTS, s.wheel)]) % 1000000007 == 1)

def turn(s, i):
    s.wheel[i] = (s.wheel[i] + 1) % 10

[move("wheel %d" % i, turn, i, cost = 1 + i % 3 if COSTLY else 1) for i in range(10)]
