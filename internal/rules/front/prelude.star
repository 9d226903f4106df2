# Starlark's built-ins and methods, for values that depend on the state. They are inlined
# like any helper, so their loops unroll and their tests of type fold away. Where Starlark
# would fail they call fail(), and the interpreter then says why.
#
# The primitives:
#   _get, _put, _push, _truncate   a list's items, with no check on the index
#   _copy(xs), _row(xs)            a new list of the items; the same as something that _get can read
#   _as_tuple, _as_text, _letters  a new list as a tuple or a string; a string's letters
#   _keys, _values, _new_dict      a dict is two lists
#   _index                         and a hash table of each key's place plus 1, or None
#   _new_set, _is_bits             a set is bits, or else a list
#   _include, _combine, _is_subset, _least   on bits; the last three give None or False if they cannot
#   _key(x)                        x as it is hashed
#   _any_order(xs)                 in a for: the order does not matter
#   _select(c, x, y)               x if c else y, with no jump
#   _idle(xs)                      fails if a loop is going through a list
#   _is_short, _is_text, _in_memory, _gap

# ---- Built-ins

def builtin_all(xs):
    for x in _any_order(xs):
        if not x:
            return False
    return True

def builtin_any(xs):
    for x in _any_order(xs):
        if x:
            return True
    return False

def builtin_sum(iterable, start = 0):
    if type(start) != "int" and type(iterable) == "set":
        iterable = _copy(iterable)
    for x in _any_order(iterable):
        start = counted(start) + counted(x)
    return start

def counted(x):
    return int(x) if type(x) == "bool" else x

def builtin_list(xs = ()):
    return _copy(xs)

def builtin_tuple(xs = ()):
    return _as_tuple(_copy(xs))

def builtin_reversed(xs):
    xs = _row(xs)
    return [_get(xs, len(xs) - 1 - i) for i in range(len(xs))]

def builtin_enumerate(xs, start = 0):
    pairs = []
    for x in xs:
        _push(pairs, (start + 0, x))
        start += 1
    return pairs

def builtin_zip(*columns):
    if not columns:
        return []
    rows = [_row(xs) for xs in columns]
    n = len(rows[0])
    for xs in rows:
        n = min(n, len(xs))
    return [_as_tuple([_get(xs, i) for xs in rows]) for i in range(n)]

def builtin_min(*args, key = None):
    if len(args) == 1 and key == None:
        least = _least(args[0])
        if least != None:
            return least
    return extreme(args[0] if len(args) == 1 else args, key, False)

def builtin_max(*args, key = None):
    return extreme(args[0] if len(args) == 1 else args, key, True)

def extreme(xs, key, greatest):
    if key == None:
        found = False
        for x in _any_order(xs):
            best = better(best, x, greatest) if found else x
            found = True
        return best
    found = False
    for x in xs:
        k = key(x)
        if not found or (k > score if greatest else k < score):
            best, score = x, k
        found = True
    return best

def better(best, x, greatest):
    if type(x) == "int" and type(best) == "int":
        return max(best, x) if greatest else min(best, x)
    return x if (x > best if greatest else x < best) else best

def builtin_sorted(iterable, key = None, reverse = False):
    if type(reverse) != "bool":
        fail()
    if key == None:
        return sort(unordered_copy(iterable), lambda a, b: b < a if reverse else a < b)
    pairs = [(key(x), x) for x in _copy(iterable)]
    return [pair[1] for pair in sort(pairs, lambda a, b: b[0] < a[0] if reverse else a[0] < b[0])]

def unordered_copy(xs):
    if not _is_bits(xs):
        return _copy(xs)
    items = []
    for x in _any_order(xs):
        _push(items, x)
    return items

# Insertion sort, which is stable, and quick on a list that one move has disturbed.
def sort(xs, before):
    if _is_short(xs):
        for i in range(1, len(xs)):
            for j in range(i, 0, -1):
                a, b = _get(xs, j - 1), _get(xs, j)
                swap = before(b, a)
                _put(xs, j - 1, _select(swap, b, a))
                _put(xs, j, _select(swap, a, b))
        return xs
    _in_memory(xs)
    i = 1
    while i < len(xs):
        x, j = _get(xs, i), i
        while j > 0:
            y = _get(xs, j - 1)
            if not before(x, y):
                break
            _put(xs, j, y)
            j -= 1
        _put(xs, j, x)
        i += 1
    return xs

def builtin_set(xs = ()):
    s = _new_set()
    set_update(s, xs)
    return s

def builtin_dict(entries = ()):
    d = _new_dict()
    dict_update(d, entries)
    return d

# ---- Operators

def add(xs, ys):
    if type(xs) != type(ys):
        fail()
    if type(xs) == "string":
        return _as_text(joined(_letters(xs), _letters(ys)))
    if type(xs) == "tuple":
        return _as_tuple(joined(xs, ys))
    if type(xs) != "list":
        fail()
    return joined(xs, ys)

def joined(xs, ys):
    both = _copy(xs)
    for y in ys:
        _push(both, y)
    return both

def multiply(xs, n):
    if type(xs) == "int":
        return multiply(n, xs)
    if type(n) != "int" or type(xs) not in ("list", "tuple", "string"):
        fail()
    if n < -(1 << 31) or n >= 1 << 31:
        fail()
    return like(xs, [x for _ in range(n if xs else 0) for x in items_of(xs)])

def items_of(xs):
    return _letters(xs) if type(xs) == "string" else xs

def like(xs, items):
    if type(xs) == "string":
        return _as_text(items)
    return _as_tuple(items) if type(xs) == "tuple" else items

def slice(xs, start, stop, step):
    if type(xs) not in ("list", "tuple", "string"):
        _gap("slicing a range that depends on the state")
    items, n = items_of(xs), len(xs)
    if step == None or step > 0:
        places = range(end(start, n, 0, 0, n), end(stop, n, n, 0, n), 1 if step == None else step)
    else:
        places = range(end(start, n, n - 1, -1, n - 1), end(stop, n, -1, -1, n - 1), step)
    return like(xs, [_get(items, i) for i in places])

def end(i, n, usual, least, most):
    if i == None:
        return usual
    if type(i) != "int" or i < -(1 << 31) or i >= 1 << 31:
        fail()
    return min(max(i + n if i < 0 else i, least), most)

def contains(xs, x):
    if _index(xs) != None:
        return place(xs, x) >= 0
    if type(xs) == "string":
        return string_find(xs, x) >= 0
    if type(xs) == "range":
        if type(x) != "int":
            _gap("looking in a range for anything but an integer")
    for item in _any_order(xs):
        if item == x:
            return True
    return False

def find(xs, x, start, stop):
    for i in range(start, stop):
        if _get(xs, i) == x:
            return i
    return -1

def equal_rows(xs, ys):
    if len(xs) != len(ys):
        return False
    for i in range(min(len(xs), len(ys))):
        if _get(xs, i) != _get(ys, i):
            return False
    return True

def order_rows(xs, ys, or_equal):
    for i in range(min(len(xs), len(ys))):
        x, y = _get(xs, i), _get(ys, i)
        if x != y:
            return x < y
    return len(xs) <= len(ys) if or_equal else len(xs) < len(ys)

# ---- Lists

def list_append(xs, x):
    _push(xs, x)

def list_extend(xs, ys):
    _idle(xs)
    for y in _copy(ys):
        _push(xs, y)

def list_clear(xs):
    _truncate(xs, 0)

def list_index(xs, x, start = None, stop = None):
    i = find(xs, x, end(start, len(xs), 0, 0, len(xs)), end(stop, len(xs), len(xs), 0, len(xs)))
    if i < 0:
        fail()
    return i

def list_insert(xs, i, x):
    i = end(i + 0, len(xs), 0, 0, len(xs))
    _push(xs, x)
    for j in range(len(xs) - 1, i, -1):
        _put(xs, j, _get(xs, j - 1))
    _put(xs, i, x)

def list_pop(xs, i = -1):
    x = xs[i]
    if i == -1:
        _truncate(xs, len(xs) - 1)
    else:
        cut(xs, i + len(xs) if i < 0 else i)
    return x

def cut(xs, i):
    n = len(xs) - 1
    for j in range(max(i, 0), n):
        _put(xs, j, _get(xs, j + 1))
    _truncate(xs, max(n, 0))

def list_remove(xs, x):
    cut(xs, list_index(xs, x))

# ---- Sets

def set_add(s, x):
    if _is_bits(s):
        _include(s, _key(x), "in")
        return
    _idle(s)
    if x not in s:
        _push(s, _key(x))

def set_discard(s, x):
    if _is_bits(s):
        _include(s, _key(x), "out")
        return
    _idle(s)
    i = find(s, _key(x), 0, len(s))
    if i >= 0:
        cut(s, i)

def set_remove(s, x):
    if x not in s:
        fail()
    set_discard(s, x)

def set_clear(s):
    if _is_bits(s):
        set_remove_all(s, unordered_copy(s))
    else:
        _truncate(s, 0)

def set_pop(s):
    x = _copy(s)[0]
    set_discard(s, x)
    return x

def set_update(s, *others):
    for xs in others:
        if _combine(s, xs, "|"):
            continue
        if _is_bits(s):
            for x in _any_order(xs):
                set_add(s, x)
        else:
            for x in xs:
                set_add(s, x)

def set_remove_all(s, xs):
    if not _combine(s, xs, "-"):
        for x in _any_order(xs):
            set_discard(s, x)

def set_union(s, *others):
    both = builtin_set(s)
    set_update(both, *others)
    return both

def set_difference(s, xs):
    rest = builtin_set(s)
    set_remove_all(rest, xs)
    return rest

def set_intersection(s, xs):
    common = _new_set()
    if _is_bits(common) and type(xs) == "set":
        set_update(common, s)
        if _combine(common, xs, "&"):
            return common
        set_clear(common)
    for x in (unordered_copy(xs) if _is_bits(common) else xs):
        if _key(x) in s:
            set_add(common, x)
    return common

def set_symmetric_difference(s, xs):
    odd = builtin_set(s)
    for x in (unordered_copy(xs) if _is_bits(odd) else xs):
        if _key(x) in odd:
            set_discard(odd, x)
        else:
            set_add(odd, x)
    return odd

def set_issubset(s, xs):
    if type(xs) != "set":
        xs = builtin_set(xs)
    holds = _is_subset(s, xs)
    if holds != None:
        return holds
    for x in _any_order(s):
        if x not in xs:
            return False
    return True

def set_issuperset(s, xs):
    return set_issubset(xs if type(xs) == "set" else builtin_set(xs), s)

def equal_sets(a, b):
    return len(a) == len(b) and set_issubset(a, b)

def order_sets(a, b, or_equal):
    return (or_equal or len(a) < len(b)) and set_issubset(a, b)

def sets(a, b):
    if type(a) != "set" or type(b) != "set":
        fail()
    return a, b

def subtract(a, b):
    return set_difference(*sets(a, b))

def intersect(a, b):
    return set_intersection(*sets(a, b))

def differ(a, b):
    return set_symmetric_difference(*sets(a, b))

def unite(a, b):
    if type(a) != "dict":
        return set_union(*sets(a, b))
    both = builtin_dict(a)
    unite_into(both, b)
    return both

# ---- Dicts

def place(d, key):
    if _index(d) == None:
        return find(_keys(d), key, 0, len(d))
    return _get(_index(d), slot(d, key)) - 1

def slot(d, key):
    at = hashed(key) % len(_index(d))
    while _get(_index(d), at) and _get(_keys(d), _get(_index(d), at) - 1) != key:
        at = (at + 1) % len(_index(d))
    return at

def hashed(key):
    h = 0
    for part in key if type(key) == "tuple" else (key,):
        for number in part if type(part) == "tuple" else (part,):
            if type(number) == "float":
                _gap("a float as a key")
            if type(number) == "int":
                h = ((h + (number & 0x7fffffff)) * 0x2545f491 >> 16) & 0x7fffffff
    return h

def rehash(d):
    index = _index(d)
    if index == None:
        return
    _truncate(index, 0)
    for _ in range(4 * len(d) + 3):
        _push(index, 0)
    for i in range(len(d)):
        at = hashed(_get(_keys(d), i)) % len(index)
        while _get(index, at):
            at = (at + 1) % len(index)
        _put(index, at, i + 1)

def entry(d, key):
    i = place(d, key)
    if i < 0:
        fail()
    return _get(_values(d), i)

def set_entry(d, key, x):
    _idle(_keys(d))
    at = None if _index(d) == None else slot(d, key)
    i = place(d, key) if at == None else _get(_index(d), at) - 1
    if i >= 0:
        _put(_values(d), i, x)
        return
    _push(_keys(d), key)
    _push(_values(d), x)
    if at != None:
        _put(_index(d), at, len(d))
        if 2 * len(d) > len(_index(d)):
            rehash(d)

def dict_get(d, key, default = None):
    i = place(d, _key(key))
    return _get(_values(d), i) if i >= 0 else default

def dict_setdefault(d, key, default = None):
    if key not in d:
        set_entry(d, _key(key), default)
    return d[key]

def dict_pop(d, key, *default):
    _idle(_keys(d))
    i = place(d, _key(key))
    if len(default) > 1:
        fail()
    if i < 0:
        return default[0]
    x = _get(_values(d), i)
    cut(_keys(d), i)
    cut(_values(d), i)
    rehash(d)
    return x

def dict_popitem(d):
    key = _keys(d)[0]
    return key, dict_pop(d, key)

def dict_clear(d):
    _truncate(_keys(d), 0)
    _truncate(_values(d), 0)
    rehash(d)

def dict_keys(d):
    return _copy(_keys(d))

def dict_values(d):
    return _copy(_values(d))

def dict_items(d):
    return [(_get(_keys(d), i), _get(_values(d), i)) for i in range(len(d))]

def dict_update(d, entries = ()):
    for key, x in (dict_items(entries) if type(entries) == "dict" else entries):
        set_entry(d, _key(key), x)

def unite_into(d, other):
    if type(other) != "dict":
        fail()
    dict_update(d, other)

def equal_dicts(a, b):
    return len(a) == len(b) and builtin_all([key in b and b[key] == x for key, x in dict_items(a)])

# ---- Strings

def equal_strings(a, b):
    return equal_rows(_letters(a), _letters(b))

def order_strings(a, b, or_equal):
    return order_rows(_letters(a), _letters(b), or_equal)

def occurs(part, text, at):
    part, text = _letters(part), _letters(text)
    if at < 0 or at + len(part) > len(text):
        return False
    for i in range(len(part)):
        if _get(part, i) != _get(text, at + i):
            return False
    return True

def string_elems(text):
    return _letters(text)

def string_startswith(text, start):
    return builtin_any([occurs(part, text, 0) for part in (start if type(start) == "tuple" else [start])])

def string_endswith(text, stop):
    return builtin_any([occurs(part, text, len(text) - len(part)) for part in (stop if type(stop) == "tuple" else [stop])])

def string_find(text, part, start = None):
    for at in range(end(start, len(text), 0, 0, len(text)), len(text) + 1):
        if occurs(part, text, at):
            return at
    return -1

def string_rfind(text, part):
    for at in range(len(text), -1, -1):
        if occurs(part, text, at):
            return at
    return -1

def found(at):
    if at < 0:
        fail()
    return at

def string_index(text, part, start = None):
    return found(string_find(text, part, start))

def string_rindex(text, part):
    return found(string_rfind(text, part))

def string_count(text, part):
    n, at = 0, 0
    while at <= len(text):
        if occurs(part, text, at):
            n, at = n + 1, at + max(len(part), 1)
        else:
            at += 1
    return n

def string_replace(text, old, new, count = -1):
    letters, fresh, at = [], _letters(new), 0
    if not _letters(old):
        _gap("replacing the empty string")
    while at < len(text):
        if count != 0 and occurs(old, text, at):
            list_extend(letters, fresh)
            at, count = at + len(old), count - 1
        else:
            _push(letters, text[at])
            at += 1
    return _as_text(letters)

def string_join(between, parts):
    letters, first = [], True
    for part in parts:
        if not first:
            list_extend(letters, _letters(between))
        list_extend(letters, _letters(part))
        first = False
    return _as_text(letters)

def letters_to_cut(cutset):
    if type(cutset) != "string":
        fail()
    return cutset or " \t\n\v\f\r"

def string_lstrip(text, cutset = ""):
    at, cutset = 0, letters_to_cut(cutset)
    while at < len(text) and ascii(text[at]) in cutset:
        at += 1
    return text[at:]

def string_rstrip(text, cutset = ""):
    at, cutset = len(text), letters_to_cut(cutset)
    while at > 0 and ascii(text[at - 1]) in cutset:
        at -= 1
    return text[:at]

def string_strip(text, cutset = ""):
    return string_rstrip(string_lstrip(text, cutset), cutset)

def string_removeprefix(text, start):
    return text[len(start):] if occurs(start, text, 0) else text

def string_removesuffix(text, stop):
    return text[:len(text) - len(stop)] if occurs(stop, text, len(text) - len(stop)) else text

def ascii(letter):
    if letter > "~":
        fail()
    return letter

def string_upper(text):
    return _as_text([ascii(letter).upper() for letter in _letters(text)])

def string_lower(text):
    return _as_text([ascii(letter).lower() for letter in _letters(text)])

def string_isdigit(text):
    return len(text) > 0 and builtin_all([ascii(letter).isdigit() for letter in _letters(text)])

def string_isalpha(text):
    return len(text) > 0 and builtin_all([ascii(letter).isalpha() for letter in _letters(text)])

def builtin_int(text):
    if not _is_text(text):
        _gap("this call of int")
    n = 0
    for letter in _letters(text):
        n = 10 * n + int(letter)
    if not text:
        fail()
    return n

def builtin_ord(text):
    if len(text) != 1:
        fail()
    return ord(_get(_letters(text), 0))

def builtin_str(n):
    if type(n) == "string":
        return n
    if type(n) != "int":
        _gap("this call of str")
    digits, rest = [], abs(n)
    while rest or not digits:
        _push(digits, "0123456789"[rest % 10])
        rest //= 10
    if n < 0:
        _push(digits, "-")
    return _as_text(builtin_reversed(digits))
