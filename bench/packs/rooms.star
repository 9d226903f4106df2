# Random rooms of crates ($), marks (.) and ice (~), on which the player (@) slides.
# The room is part of the state, so that "fewest generate" can draw it.
WIDE, HIGH, CRATES = param("wide", 6), param("high", 5), param("crates", 2)
ROW = WIDE + 1  # one column of wall parts each row from the next
CELLS = range(ROW * (HIGH + 2))
ROOM = [y * ROW + x for y in range(1, HIGH + 1) for x in range(1, ROW)]
INSIDE = [cell in ROOM for cell in range(len(CELLS) + ROW)]
GROUND = ["wall", "ice"] + [None] * 7

GROUNDS = set_of(range(ROOM[0], ROOM[-1] + 1))
state(walls = GROUNDS, ice = GROUNDS, marks = [CELLS] * CRATES, crates = [CELLS] * CRATES, player = CELLS)

def room(s):
    empty = list(ROOM)
    things = [empty.pop(choose(range(len(empty)))) for _ in range(2 * CRATES + 1)]
    s.player, s.crates, s.marks = things[0], sorted(things[1:CRATES + 1]), sorted(things[CRATES + 1:])
    cells = {"wall": [], "ice": []}
    for cell in ROOM:
        ground = choose(GROUND)
        if ground and cell not in things:
            cells[ground].append(cell)
    s.walls, s.ice = set(cells["wall"]), set(cells["ice"])

start(room)
goal(lambda s: s.crates == s.marks)

def free(s, cell):
    return INSIDE[cell] and cell not in s.walls and cell not in s.crates

def step(s, by):
    s.player += by
    if s.player in s.crates:
        require(free(s, s.player + by))
        s.crates = sorted([crate + by if crate == s.player else crate for crate in s.crates])
    else:
        require(free(s, s.player))
        while s.player in s.ice and free(s, s.player + by):
            s.player += by

for name, by in [("up", -ROW), ("down", ROW), ("left", -1), ("right", 1)]:
    move(name, step, by)

def picture(s):
    def cell(i):
        if not INSIDE[i] or i in s.walls:
            return "#"
        if i == s.player or i in s.crates:
            return ("@+" if i == s.player else "$*")[1 if i in s.marks else 0]
        return "." if i in s.marks else "~" if i in s.ice else " "
    return "\n".join(["".join([cell(y * ROW + x) for x in range(ROW + 1)]) for y in range(HIGH + 2)])

show(picture)
