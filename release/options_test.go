package release

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var (
	speltFlag   = regexp.MustCompile(`(?:^|[^\w-])--([a-z][a-z-]+)`)
	namedOption = regexp.MustCompile(`\{([a-z-]+)\}`)
)

// The page shows these packages' messages too, and it has no flags.
func TestOnlyACommandSpellsAFlag(t *testing.T) {
	eachString(t, func(at token.Position, literal, _ string) {
		if !strings.HasPrefix(filepath.ToSlash(at.Filename), "../internal/cli/") && speltFlag.MatchString(literal) {
			t.Errorf("%s: %s spells a flag; write {name} in a format for option.Errorf", at, literal)
		}
	})
}

func TestFormatsNameRealOptions(t *testing.T) {
	known, named := map[string]bool{}, 0
	for _, record := range []string{"surface.txt", "../cluster/surface.txt"} {
		content, err := os.ReadFile(record)
		if err != nil {
			t.Fatal(err)
		}
		for _, flag := range speltFlag.FindAllStringSubmatch(string(content), -1) {
			known[flag[1]] = true
		}
	}
	eachString(t, func(at token.Position, literal, callee string) {
		if strings.HasSuffix(callee, ".HandleFunc") || strings.HasPrefix(callee, "strings.") { // wildcards and placeholders look the same
			return
		}
		for _, name := range namedOption.FindAllStringSubmatch(literal, -1) {
			switch named++; {
			case !known[name[1]]:
				t.Errorf("%s: there is no option %s", at, name[0])
			case callee == "fmt.Errorf" || callee == "errors.New":
				t.Errorf("%s: %s would leave %s unspelt; use option.Errorf", at, callee, name[0])
			}
		}
	})
	if named == 0 {
		t.Error("no format names an option")
	}
}

// eachString visits the string literals of the library and the internal packages,
// each with the function that it is an argument of, if any.
func eachString(t *testing.T, visit func(at token.Position, literal, callee string)) {
	paths, _ := filepath.Glob("../*.go")
	for _, root := range []string{"../internal", "../puzzles", "../cluster/internal"} {
		err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && (entry.Name() == "node_modules" || entry.Name() == "testing") && entry.IsDir() {
				return fs.SkipDir
			}
			paths = append(paths, path)
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	files := token.NewFileSet()
	for _, path := range paths {
		if !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		ast.PreorderStack(file, nil, func(node ast.Node, stack []ast.Node) bool {
			if literal, ok := node.(*ast.BasicLit); ok && literal.Kind == token.STRING {
				callee := ""
				if call, ok := stack[len(stack)-1].(*ast.CallExpr); ok {
					callee = types.ExprString(call.Fun)
				}
				visit(files.Position(literal.Pos()), literal.Value, callee)
			}
			return true
		})
	}
}
