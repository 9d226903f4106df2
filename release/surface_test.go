package release

import (
	"encoding/json"
	"go/types"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/fewest/fewest/internal/answer"
	"github.com/fewest/fewest/internal/catalog"
	"github.com/fewest/fewest/internal/cli"
	"github.com/fewest/fewest/internal/draw"
	"github.com/fewest/fewest/internal/graphfile"
	"github.com/fewest/fewest/internal/judge"
	"github.com/fewest/fewest/internal/rules/script"
	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/testing/surface"
	"github.com/fewest/fewest/internal/web"
)

// The shape of each verb's or route's result. The record has no internal type's name, so those can change.
var results = map[string]any{
	"solve": answer.Solution{}, "sweep": answer.Census{}, "audit": answer.AuditResult{}, "check": answer.Verdict{}, "draw": draw.Receipt{},
	"block": answer.Blockade{}, "solve --stream": answer.Refusal{}, "judge --test": judge.Result{},
	"each": answer.Place{}, "generate": answer.Crop{},
	"api/position": answer.Position{}, "api/graph": answer.Sketch{}, "api/watch": answer.Replay{},
}

func TestSurface(t *testing.T) {
	var facts surface.Facts
	source := readModule(t)
	addLibrary(t, &facts, "go", source.check("").Scope())
	addLibrary(t, &facts, "go puzzles", source.check("/puzzles").Scope())
	for _, path := range source.importable {
		facts.Add("go package %s", path)
	}

	facts.AddCommand(cli.Command())
	for name, c := range constants(source.check("/internal/cli")) {
		if meaning, ok := strings.CutPrefix(name, "exit"); ok && c.Type() == types.Typ[types.UntypedInt] {
			facts.Add("exit %s %s", c.Val(), meaning)
		}
	}
	for _, kind := range catalog.Kinds {
		facts.Add("puzzle %s", kind.Name)
		for _, flag := range kind.Flags {
			facts.Add("puzzle %s takes %s", kind.Name, flag.Name)
		}
	}
	routes, replies := web.Surface()
	addEach(&facts, "route", routes)
	addEach(&facts, "judge", judge.Names())
	addEach(&facts, "rule built-in", script.Builtins())
	addEach(&facts, "graph format", graphfile.Formats)
	addEach(&facts, "strategy", control.Strategies)

	all := maps.Clone(results)
	for name, shape := range replies {
		all["api/"+name] = shape
	}
	shapes := shapes{&facts, map[string]bool{}}
	for name, shape := range all {
		shapes.addKeys(name+" ", reflect.TypeOf(shape), name != "api/request")
	}
	for _, path := range []string{"/internal/answer", "/internal/draw", "/internal/web"} {
		pkg := source.check(path)
		for _, name := range pkg.Scope().Names() {
			if id := pkg.Path() + "." + name; hasKeys(pkg.Scope().Lookup(name)) && !shapes.met[id] {
				t.Errorf("%s has JSON keys, but is in no result that this test lists", id)
			}
		}
		for _, c := range constants(pkg) {
			if named, ok := c.Type().(*types.Named); ok && shapes.met[named.String()] {
				facts.Add("json value %s %s", strings.ToLower(named.Obj().Name()), c.Val().ExactString())
			}
		}
	}
	facts.Check(t, "surface.txt")
}

func addEach[S ~string](facts *surface.Facts, kind string, names []S) {
	for _, name := range names {
		facts.Add("%s %s", kind, name)
	}
}

func hasKeys(object types.Object) bool {
	fields, ok := object.Type().Underlying().(*types.Struct)
	if _, isType := object.(*types.TypeName); !isType || !ok {
		return false
	}
	for i := range fields.NumFields() {
		if strings.Contains(fields.Tag(i), "json:") {
			return true
		}
	}
	return false
}

// shapes describes types as encoding/json writes them.
type shapes struct {
	facts *surface.Facts
	met   map[string]bool // the named types
}

// addKeys adds a struct's keys. Where it is written and not read, it matters too which are left out.
func (s shapes) addKeys(path string, t reflect.Type, written bool) {
	s.met[t.PkgPath()+"."+t.Name()] = true
	for field := range t.Fields() {
		key, rest, _ := strings.Cut(field.Tag.Get("json"), ",")
		options := strings.Split(rest, ",")
		switch {
		case key == "-" || !field.IsExported() && !field.Anonymous:
			continue
		case key == "" && field.Anonymous && field.Type.Kind() == reflect.Pointer:
			s.addKeys(path, field.Type.Elem(), written)
			continue
		case key == "" && field.Anonymous:
			s.addKeys(path, field.Type, written)
			continue
		case key == "":
			key = field.Name
		}
		kind := s.kind(path+"."+key, field.Type)
		if slices.Contains(options, "string") {
			kind = "string"
		}
		s.facts.Add("json %s.%s %s", path, key, kind)
		if written && !slices.Contains(options, "omitempty") && !slices.Contains(options, "omitzero") {
			s.facts.Add("json %s.%s is kept when empty", path, key)
		}
	}
}

// kind returns a value's JSON type, and adds the keys within it.
func (s shapes) kind(path string, t reflect.Type) string {
	s.met[t.PkgPath()+"."+t.Name()] = true
	switch zero := reflect.Zero(t); {
	case t == reflect.TypeFor[json.Number]() || zero.CanFloat():
		return "number"
	case reflect.PointerTo(t).Implements(reflect.TypeFor[json.Marshaler]()):
		return "whatever " + t.String() + " writes"
	case zero.CanInt() || zero.CanUint():
		return "integer"
	}
	switch t.Kind() {
	case reflect.Pointer:
		return s.kind(path, t.Elem())
	case reflect.Slice, reflect.Array:
		return "array of " + s.kind(path+"[]", t.Elem())
	case reflect.Map:
		return "object of " + s.kind(path+".*", t.Elem())
	case reflect.Struct:
		s.addKeys(path, t, true)
		return "object"
	}
	return t.Kind().String()
}
