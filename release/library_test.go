package release

import (
	"encoding/json"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/fewest/fewest/internal/testing/surface"
)

const modulePath = "github.com/fewest/fewest"

// A module reads declarations from the source, and what they import from the build cache.
type module struct {
	t          *testing.T
	packages   map[string]listed
	importable []string
	files      *token.FileSet
	importer   types.Importer
}

type listed struct {
	ImportPath, Name, Dir, Export string
	GoFiles                       []string
}

func readModule(t *testing.T) *module {
	m := &module{t: t, packages: map[string]listed{}, files: token.NewFileSet()}
	for _, p := range list(t, "-export", "-deps", "..", "../puzzles", "../internal/cli") {
		m.packages[p.ImportPath] = p
	}
	for _, p := range list(t, "-find", "../...") {
		if p.Name != "main" && len(p.GoFiles) > 0 && !strings.Contains(p.ImportPath+"/", "/internal/") {
			m.importable = append(m.importable, p.ImportPath)
		}
	}
	m.importer = importer.ForCompiler(m.files, "gc", func(path string) (io.ReadCloser, error) { return os.Open(m.packages[path].Export) })
	return m
}

func list(t *testing.T, args ...string) (all []listed) {
	cmd := exec.Command("go", append([]string{"list", "-buildvcs=false", "-json=ImportPath,Name,Dir,Export,GoFiles"}, args...)...)
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	for decoder := json.NewDecoder(strings.NewReader(string(out))); err == nil && decoder.More(); {
		all = append(all, listed{})
		err = decoder.Decode(&all[len(all)-1])
	}
	if err != nil {
		t.Fatal(err)
	}
	return all
}

// check returns the declarations of the package at a path within the module.
func (m *module) check(path string) *types.Package {
	p := m.packages[modulePath+path]
	// The folder is read so that go test notices a new file, and does not reuse its result.
	if _, err := os.ReadDir(p.Dir); err != nil {
		m.t.Fatal(err)
	}
	var files []*ast.File
	for _, name := range p.GoFiles {
		file, err := parser.ParseFile(m.files, filepath.Join(p.Dir, name), nil, parser.SkipObjectResolution)
		if err != nil {
			m.t.Fatal(err)
		}
		files = append(files, file)
	}
	pkg, err := (&types.Config{Importer: m.importer, IgnoreFuncBodies: true}).Check(p.ImportPath, m.files, files, nil)
	if err != nil {
		m.t.Fatal(err)
	}
	return pkg
}

func constants(pkg *types.Package) map[string]*types.Const {
	all := map[string]*types.Const{}
	for _, name := range pkg.Scope().Names() {
		if c, ok := pkg.Scope().Lookup(name).(*types.Const); ok {
			all[name] = c
		}
	}
	return all
}

// addLibrary adds a package's names, in lines that begin with heading.
func addLibrary(t *testing.T, facts *surface.Facts, heading string, scope *types.Scope) {
	var found surface.Facts
	for _, name := range scope.Names() {
		if !token.IsExported(name) {
			continue
		}
		switch object := scope.Lookup(name).(type) {
		case *types.Const:
			found.Add("go const %s %s = %s", name, spell(object.Type()), object.Val().ExactString())
		case *types.Var:
			found.Add("go var %s %s", name, spell(object.Type()))
		case *types.Func:
			found.Add("go func %s%s", name, strings.TrimPrefix(spell(object.Type()), "func"))
		case *types.TypeName:
			addType(&found, object)
		}
	}
	for _, fact := range found {
		if strings.Contains(fact, "internal/") {
			t.Errorf("the library shows an internal type: %s", fact)
		}
		*facts = append(*facts, heading+strings.TrimPrefix(fact, "go"))
	}
}

func addType(facts *surface.Facts, object *types.TypeName) {
	name, t := object.Name(), object.Type()
	if object.IsAlias() {
		facts.Add("go type %s = %s", name, spell(types.Unalias(t)))
	} else if fields, ok := t.Underlying().(*types.Struct); ok {
		facts.Add("go type %s struct", spell(t))
		for field := range fields.Fields() {
			if field.Exported() {
				facts.Add("go type %s field %s %s", name, field.Name(), spell(field.Type()))
			}
			if field.Embedded() {
				facts.Add("go type %s embeds %s", name, spell(field.Type()))
			}
		}
	} else {
		facts.Add("go type %s %s", spell(t), spell(t.Underlying())) // an interface whole: it cannot grow
	}
	if types.Comparable(t) {
		facts.Add("go type %s is comparable", name)
	}
	for method := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		if method.Obj().Exported() {
			facts.Add("go type %s method %s%s", name, method.Obj().Name(), strings.TrimPrefix(spell(method.Type()), "func"))
		}
	}
	for method := range types.NewMethodSet(t).Methods() {
		if method.Obj().Exported() {
			facts.Add("go type %s method %s needs no pointer", name, method.Obj().Name())
		}
	}
}

// spell writes a type without the names of parameters, which are free to change.
func spell(t types.Type) string {
	return types.TypeString(unnamed(t), func(pkg *types.Package) string {
		if pkg.Path() == modulePath {
			return ""
		}
		return strings.TrimPrefix(pkg.Path(), modulePath+"/")
	})
}

func unnamed(t types.Type) types.Type {
	signature, ok := t.(*types.Signature)
	if !ok {
		return t
	}
	strip := func(tuple *types.Tuple) *types.Tuple {
		var all []*types.Var
		for v := range tuple.Variables() {
			all = append(all, types.NewParam(token.NoPos, nil, "", unnamed(v.Type())))
		}
		return types.NewTuple(all...)
	}
	var generic []*types.TypeParam // copies, since each belongs to one signature
	for p := range signature.TypeParams().TypeParams() {
		generic = append(generic, types.NewTypeParam(types.NewTypeName(token.NoPos, nil, p.Obj().Name(), nil), p.Constraint()))
	}
	return types.NewSignatureType(nil, nil, generic, strip(signature.Params()), strip(signature.Results()), signature.Variadic())
}
