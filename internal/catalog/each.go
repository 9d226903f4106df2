package catalog

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/fewest/fewest/internal/base/option"
	"github.com/fewest/fewest/internal/base/phrase"
	"github.com/fewest/fewest/internal/base/spelling"
	"github.com/fewest/fewest/internal/base/text"
	"github.com/fewest/fewest/internal/puzzle"
	"github.com/fewest/fewest/internal/rules"
)

// A range may have this many values.
const mostInRange = 1_000_000

// A Pack is a puzzle with many values for one of its params or flags.
type Pack struct {
	Name   string
	Levels []puzzle.Level

	variant func(flag, value string) *puzzle.Spec
	series  *rules.Series // for a param
	isParam bool
	isBoard bool
	isText  bool // the param is a string
}

// Each reads NAME=2..6 or NAME=@FILE.
func Each(spec *puzzle.Spec, typed string) (*Pack, error) {
	name, values, ok := strings.Cut(typed, "=")
	p := &Pack{Name: strings.TrimSpace(name)}
	if !ok || p.Name == "" {
		return nil, option.Errorf("{each} %s: want NAME=2..6 or NAME=@FILE", text.Quote(typed))
	}
	param, err := p.find(spec)
	if err != nil {
		return nil, err
	}
	if file, inFile := strings.CutPrefix(values, "@"); inFile {
		err = p.read(spec, file, param)
	} else {
		err = p.count(strings.TrimSpace(values))
	}
	if err != nil {
		return nil, option.Errorf("{each} %s: %w", p.Name, err)
	}
	p.isText = param.IsText
	if p.variant = spec.Variants(); p.isParam {
		p.series = rules.NewSeries(param, len(p.Levels), p.spec)
	}
	return p, nil
}

// find looks for the name among a rule file's params, and then among the puzzle's flags.
func (p *Pack) find(spec *puzzle.Spec) (param rules.Param, err error) {
	kind, err := Find(spec.Name)
	if err != nil {
		return param, err
	}
	flags, names := slices.Concat(StateFlags, kind.Flags), []string(nil)
	if kind == &rules.Kind {
		if param, names, err = rules.FindParam(spec, p.Name); err != nil {
			return param, withExample(spec, err)
		}
		p.isParam, flags = slices.Contains(names, p.Name), StateFlags
	}
	for _, flag := range flags {
		if strings.Contains(flag.Usage, "`") && flag != EncodingFlag {
			names = append(names, flag.Name)
		}
	}
	sets := func(setting string) bool { return strings.HasPrefix(setting, p.Name+"=") }
	switch {
	case !slices.Contains(names, p.Name):
		return param, option.Errorf("{each}: %s has no param %s%s", spec.Name, text.Quote(p.Name), spelling.Hint(p.Name, slices.Values(names)))
	case p.isParam && slices.ContainsFunc(spec.Settings["set"], sets):
		return param, option.Errorf("{each} and {set} both give %s a value", p.Name)
	case !p.isParam && len(spec.Settings[p.Name]) > 0 && p.Name != "avoid" && p.Name != "without":
		return param, option.Errorf("{each} and %v both give it a value", option.Name(p.Name))
	}
	return param, nil
}

func (p *Pack) read(spec *puzzle.Spec, file string, param rules.Param) error {
	content, err := spec.Text(file)
	if err != nil {
		return err
	}
	p.Levels = puzzle.ReadValues(content)
	isSpelt := func(l puzzle.Level) bool { return strings.HasPrefix(l.Value, `["`) || strings.HasPrefix(l.Value, "['") }
	isList := func(l puzzle.Level) bool {
		return isSpelt(l) || len(param.Rows) == 0 && strings.HasPrefix(l.Value, "[")
	}
	if p.isBoard = param.MayBeRows && len(p.Levels) > 0 && !isList(p.Levels[0]); p.isBoard {
		p.Levels = puzzle.ReadBoards(content, param.Rows)
	}
	if len(p.Levels) == 0 {
		return fmt.Errorf("%s has no level", puzzle.FileLabel(file))
	}
	return nil
}

// count lists a range. A flag keeps its leading zeros, as a lock's states need.
func (p *Pack) count(typed string) error {
	from, to, _ := strings.Cut(typed, "..")
	first, badFirst := strconv.ParseInt(strings.TrimSpace(from), 10, 64)
	last, badLast := strconv.ParseInt(strings.TrimSpace(to), 10, 64)
	switch {
	case badFirst != nil || badLast != nil:
		return fmt.Errorf("%s is neither a range of whole numbers, such as 2..6, nor @FILE", text.Quote(typed))
	case first > last:
		return fmt.Errorf("the range %s is empty; put the smaller number first", typed)
	case uint64(last-first) >= mostInRange:
		return fmt.Errorf("the range %s has more than %s values", typed, phrase.Grouped(mostInRange))
	}
	digits := 1
	if !p.isParam && from[0] == '0' {
		digits = len(strings.TrimSpace(from))
	}
	for i := range last - first + 1 {
		p.Levels = append(p.Levels, puzzle.Level{Number: first + i, Value: fmt.Sprintf("%0*d", digits, first+i)})
	}
	return nil
}

// Pose poses the level at a place, once bound has set the limits in its spec. Several goroutines may call it.
func (p *Pack) Pose(i int, bound func(*puzzle.Spec)) (*puzzle.Instance, error) {
	if !p.isParam {
		spec := p.spec(i)
		bound(spec)
		return Pose(spec, false)
	}
	loaded, spec, err := p.series.Load(i)
	if bound(spec); err != nil {
		return nil, err
	}
	q, err := spec.Query(loaded.Syntax())
	if err != nil {
		return nil, err
	}
	return loaded.Pose(q)
}

func (p *Pack) spec(i int) *puzzle.Spec {
	if !p.isBoard {
		return p.variant(p.Setting(p.Levels[i]))
	}
	file := "level " + strconv.FormatInt(p.Levels[i].Number, 10)
	spec := p.variant("set", p.Name+"=@"+file)
	spec.Files[file] = []byte("\ufeff" + p.Levels[i].Value) // the mark overrides the pack's encoding
	return spec
}

// Setting returns the flag that gives one level, with a value of one line.
func (p *Pack) Setting(level puzzle.Level) (flag, value string) {
	switch value = level.Value; {
	case p.isBoard && p.isText:
		value = strconv.Quote(value)
	case p.isBoard:
		rows := strings.Split(strings.TrimRight(value, "\n"), "\n")
		for i, row := range rows {
			rows[i] = strconv.Quote(row)
		}
		value = "[" + strings.Join(rows, ",") + "]"
	case strings.HasPrefix(value, "@"):
		value = "@" + value // it is no file's name
	}
	if p.isParam {
		return "set", p.Name + "=" + value
	}
	return p.Name, value
}

// Label returns what a table calls a level, besides its number.
func (p *Pack) Label(level puzzle.Level) string {
	if p.isBoard || level.Value == strconv.FormatInt(level.Number, 10) {
		return level.Title
	}
	return level.Value
}
