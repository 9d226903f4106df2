# Each move stirs one number into another. There are tables, which are slow to make and say little.
state(x = [range(10)] * 10)
start(x = list(range(10)))
goal(lambda s: s.x[:6] == [3, 1, 4, 1, 5, 9])

def stir(s, i):
    s.x = s.x[1:] + [(s.x[0] + s.x[i] + i) % 10]

[move("stir %d" % i, stir, i) for i in range(1, 6)]
