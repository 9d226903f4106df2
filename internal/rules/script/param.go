package script

import (
	"errors"
	"fmt"
	"strings"

	"go.starlark.net/starlark"

	"github.com/fewest/fewest/internal/base/option"
	"github.com/fewest/fewest/internal/base/text"
	"github.com/fewest/fewest/internal/rules/state"
)

// params is the --set values, and the names that the file has asked for.
type params struct {
	around   Surroundings
	order    []string
	given    map[string]string
	declared map[string]bool

	sought string         // the one at which to stop the file
	found  starlark.Value // its default
}

// A settingError is the fault of a --set value, not of the line that asked for it.
type settingError struct{ error }

func (e settingError) Unwrap() error { return e.error }

func readSettings(settings []string, around Surroundings) (*params, error) {
	p := &params{around: around, given: map[string]string{}, declared: map[string]bool{}}
	for _, setting := range settings {
		name, value, ok := strings.Cut(setting, "=")
		if name = strings.TrimSpace(name); !ok || name == "" {
			return nil, option.Errorf("{set} %s: want NAME=VALUE", text.Quote(setting))
		}
		if earlier, twice := p.given[name]; twice && earlier != value {
			around.Notice("{set}: %s is set twice; the later value, %s, is used", text.Quote(name), text.Quote(value))
		}
		p.order, p.given[name] = append(p.order, name), value
	}
	return p, nil
}

func (d *declarations) param(_ *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var (
		name     string
		fallback starlark.Value
	)
	if err := starlark.UnpackArgs(b.Name(), args, kwargs, "name", &name, "default", &fallback); err != nil {
		return nil, err
	}
	if d.done {
		return nil, errors.New("param(...) cannot be called during the search; read it into a variable at the top of the file")
	}
	typed, given := d.params.given[name]
	if d.params.declared[name] = true; name == d.params.sought && name != "" {
		d.params.found = fallback
		return nil, settingError{errors.New("found")}
	} else if !given {
		return fallback, nil
	}
	value, err := d.params.read(typed, fallback)
	if err != nil {
		return nil, settingError{option.Errorf("{set} %s: %w", name, err)}
	}
	if spelt := value.String(); printedSize(fallback, 0) > mostItems || spelt != fallback.String() {
		d.set[name] = spelt
	}
	return value, nil
}

// read returns the value typed for a param with a default.
func (p *params) read(typed string, fallback starlark.Value) (starlark.Value, error) {
	want := fallback.Type()
	if file, ok := strings.CutPrefix(typed, "@"); ok && !strings.HasPrefix(file, "@") {
		content, err := p.around.Text(file)
		if err != nil {
			return nil, err
		}
		if strings.TrimSpace(content) == "" {
			p.around.Notice("{set}: %s is empty", file)
		}
		switch want {
		case "list":
			return p.listIn(file, content, fallback.(starlark.Indexable)), nil
		case "string", "NoneType":
			return starlark.String(content), nil
		}
		typed = content
	} else if ok {
		typed = file
	}
	value, err := parseLiteral(typed, false)
	if want == "string" && (err != nil || value.Type() != want) {
		return starlark.String(typed), nil
	}
	if (err != nil || family(value.Type()) != want) && isRows(fallback) && p.isPlainText(typed) {
		return linesOf(typed), nil
	}
	if err != nil {
		return nil, err
	}
	if tuple, ok := value.(starlark.Tuple); ok && want == "list" {
		value = starlark.NewList(tuple)
	}
	if want != "NoneType" && family(value.Type()) != family(want) {
		return nil, fmt.Errorf("%s is of type %s, and the default is of type %s", state.Brief(value), value.Type(), want)
	}
	return value, nil
}

// listIn returns the list that a file spells, or else its lines. A list of strings is always lines, since a row may look like anything.
func (p *params) listIn(file, content string, fallback starlark.Indexable) starlark.Value {
	if isRows(fallback) {
		return linesOf(content)
	}
	if value, err := parseLiteral(content, false); err == nil && value.Type() == "list" {
		return value
	}
	if fallback.Len() > 0 && strings.TrimSpace(content) != "" {
		p.around.Notice("{set}: %s is not one list, such as [3, 5], so it is read as lines of text", file)
	}
	return linesOf(content)
}

func isRows(v starlark.Value) bool {
	list, ok := v.(*starlark.List)
	return ok && list.Len() > 0 && list.Index(0).Type() == "string"
}

// isPlainText rules out a list that is mistyped, and the name of a file that lacks its @.
func (p *params) isPlainText(typed string) bool {
	return !p.around.IsFile(typed) && strings.TrimSpace(typed) != "" && !strings.ContainsAny(typed, `[]"',`)
}

// family groups the types that can stand in for each other.
func family(kind string) string {
	switch kind {
	case "float":
		return "int"
	case "tuple", "range", "set":
		return "list"
	}
	return kind
}

func linesOf(content string) *starlark.List {
	lines := strings.Split(content, "\n")
	for len(lines) > 0 && strings.TrimSpace(lines[len(lines)-1]) == "" {
		lines = lines[:len(lines)-1]
	}
	values := make([]starlark.Value, len(lines))
	for i, line := range lines {
		values[i] = starlark.String(line)
	}
	return starlark.NewList(values)
}
