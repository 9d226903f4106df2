package script

import (
	"github.com/fewest/fewest/internal/base/lazy"
)

// A hint says what to write for something that Python has and Starlark lacks.
type hint struct {
	pattern, advice string
}

// statementHints are for whole statements, which leave nothing else to be said of their line.
var statementHints = []hint{
	{`^(import\s+\w|from\s+[\w.]+\s+import\b)`, "a rule file has no import, and no modules; everything that it can use is built in"},
	{`^(global|nonlocal)\s+\w`, "a function cannot change a variable outside it; keep what changes in the state"},
	{`^del\s+\w`, "there is no del; write xs.pop(i)"},
	{`^((class|raise|with|yield|async|await|except)\s+\w|(try|except|finally)\s*:|(raise|yield)$)`, "Starlark has no class, try, raise, with, async or yield"},
	{`^(match|case)\s+[^=\s].*:$`, "there is no match; write if and elif"},
	{`^@`, `there are no decorators; after the function, write move("name", fn)`},
	{`(\b(and|or)|\s[-+*/%|&])$`, "this line stops short; to go on to the next, put brackets around the whole expression"},
	{`[“”‘’]`, "write straight quotes"},
}

const (
	unusedWords = `as|async|await|class|del|except|finally|from|global|import|load|nonlocal|raise|try|with|yield`
	keywords    = `and|break|continue|def|elif|else|for|if|in|is|lambda|not|or|pass|return|while`
	reserved    = "$1 is a reserved word; choose another name"
	operand     = `[\w)\]}"']`
)

// sourceHints are tried on each level of a statement that does not parse. The habit is where the first group is.
var sourceHints = []hint{
	{`\b(` + unusedWords + `)\b`, reserved},
	{`(?:\.|\bdef\s+|^for\s+)(` + keywords + `)\b`, reserved},
	{`(?:^|[(,])\s*(` + keywords + `)\s*(?:[-+*]?=[^=]|[,)])`, reserved},
	{operand + `\s*(\*\*)`, "there is no **; write x * x, or 1 << n for a power of two"},
	{`\b([fF])["']`, `there are no f-strings; write "disc %d" % n, or "disc {}".format(n)`},
	{operand + `\s+(is)\s`, `there is no "is"; write == None or != None`},
	{`^(\{)[^:]*[^:\s][^:]*\}$`, "there are no set literals; write set([1, 2])"},
	{`(?s)^\(.*\b(for)\b`, "there are no generator expressions; put square brackets around it, as in all([x > 0 for x in xs])"},
	{`^(assert)\s+[^=\s]`, "there is no assert; in a move write require(condition), or else fail(message)"},
	{`^(print)\s+[\w"']`, "write print(...), with its brackets"},
	{`(&&|\|\||![^=])`, `write "and", "or" and "not"`},
	{operand + `(\+\+|--)$`, "write += 1 or -= 1"},
	{`^(else)\s+if\b`, "write elif"},
	{`(:=)`, "there is no :=; assign on a line of its own"},
	{`(->|^[\w.]+\s*:\s*\w[^=]*=[^=]|(?:^\(|^\([^:]*,)\s*\w+\s*:\s*\w)`, "there are no type annotations"},
	{`^(?:if|elif|while)\b[^:]*[^=!<>:](=)[^=]`, "write == to compare"},
	{`^[\w.\[\]]+\s*=\s*[\w.\[\]]+\s*(=)[^=]`, "assignments cannot be chained; write a, b = 0, 0"},
	{`^(?:\[|[^(][^=]*,)?\s*(\*)\w`, "* unpacks only in a call; use + and slices"},
	{`^(?:(?:def|if|elif|for|while)\s[^:]*([\w)\]}"'])|else)$`, "this line needs a colon (:) at its end"},
}

// chainHint is tried once the words that part two comparisons have been made commas.
var chainHint = hint{
	`[^<>-](?:[<>]=?|[=!]=)[^<>=,:;]+([<>]=?|[=!]=)[^<>]`, "comparisons cannot be chained; write 0 <= x and x < n",
}

// errorHints are for habits that are known by their error.
var errorHints = []hint{
	{`does not associate`, chainHint.advice},
	{`^got else, want primary`, "else must line up with an if; a loop cannot have one"},
	{`^can't assign to slice`, "a slice cannot be assigned to; build the whole list, as in s.a = s.a[:i] + middle + s.a[j:]"},
	{`^undefined: assert\b`, "in a move write require(condition), or else fail(message)"},
	{`^undefined: math\.`, "a rule file has no modules, and of arithmetic only + - * // % << >> abs min max and sum"},
	{`^undefined: \w+\.`, "a rule file has no modules; everything that it can use is built in"},
	{`string( value)? is not iterable|not iterable: string|got string, want (iterable|sequence)|got string in sequence assignment`, "a string cannot be looped over; write text.elems()"},
	{`bool [-+*] |[-+*] bool`, "a bool is not a number; write int(flag)"},
	{`comparison exceeded maximum recursion depth`, "values that are compared can be nested 10 deep"},
	{`^unhashable type: list`, "write tuple(xs)"},
	{`no \.sort `, "write xs = sorted(xs)"},
	{`no \.reverse `, "write xs = reversed(xs)"},
	{`no \.copy `, "write list(xs)"},
	{`(list|tuple) has no \.count `, "write len([x for x in xs if x == value])"},
	{`tuple has no \.index `, "write list(xs).index(value)"},
	{`undefined: (map|filter)\b`, "write a list comprehension"},
	{`undefined: (pow|divmod|round)\b`, "there is only + - * // % << >> and abs"},
	{`undefined: (true|false)\b`, "write True or False"},
	{`called recursively`, "there is no recursion; write a while loop"},
	{`undefined: frozenset\b`, "write set(xs), or a sorted tuple"},
	{`undefined: (product|permutations|combinations|next)\b`, "write a loop or a list comprehension"},
	{`undefined: isinstance\b`, `write type(x) == "int"`},
	{`^undefined: s( |$)`, "only a function has a state, as in goal(lambda s: s.x == 3)"},
	{`unknown conversion %[-\d.]|format spec features|no \.([lr]just|center|zfill) `, `there are no widths; pad with " " * (width - len(text))`},
	{`string \+ int|int \+ string|want string, got int`, "write str(n)"},
	{`range [+*] |\+ range|list \+ tuple|tuple \+ list`, "make a list of it with list(xs)"},
	{`state value does not support item|unhandled index operation state`, "write a field as s.name"},
	{`local variable \w+ referenced before`, "a field is written s.name, and a function cannot change a variable outside it"},
	{`^move: unexpected keyword`, `give the function's arguments in order, as in move("left", step, -1)`},
	{`the cost <function`, "this cost is fixed; for one that depends on the state, call pay(n) in the move"},
	{`: (-?\d+|".*") is no domain`, "for a choice of values, write one_of(a, b)"},
	{`\bfrozen\b`, "a move can change only its state and its own lists; copy this one with list(xs)"},
	{`during iteration`, "loop over a copy, list(xs), or over range(len(xs))"},
	{`accepts no arguments|accepts \d+ positional`, "its first parameter is the state"},
}

// withAdvice adds to an error the way to write what was meant.
func withAdvice(message string) string {
	for _, h := range errorHints {
		if lazy.Regexp(h.pattern).MatchString(message[:min(len(message), 1000)]) { // fail may be given megabytes
			return message + "; " + h.advice
		}
	}
	return message
}

// find returns where in some code the habit is, and its advice, which is empty if it is not there.
func (h hint) find(code string) (at int, advice string) {
	pattern := lazy.Regexp(h.pattern)
	match := pattern.FindStringSubmatchIndex(code)
	if match == nil {
		return 0, ""
	}
	if len(match) > 2 {
		at = max(match[2], 0)
	}
	return at, string(pattern.ExpandString(nil, h.advice, code, match))
}
