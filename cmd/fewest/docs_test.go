package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

const root = "../.."

// A fence is ```console for commands with their output, ```go for a whole
// program, or ```LANGUAGE NAME for a file that later commands use.
var fence = regexp.MustCompile("(?ms)^```(\\w+) ?(\\S*)\n(.*?)^```$")

// Whether a search lasts long enough to show its progress depends on the machine.
var progressLine = regexp.MustCompile("(?m)^fewest: (searching at |\\[[# ]+\\] ).*\n")

func TestDocsExamples(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("the examples need a shell")
	}
	pages, _ := filepath.Glob(root + "/docs/*.md")
	for _, page := range append(pages, root+"/README.md") {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			content, err := os.ReadFile(page)
			if err != nil {
				t.Fatal(err)
			}
			dir := t.TempDir()
			for _, block := range fence.FindAllStringSubmatch(string(content), -1) {
				switch language, name, body := block[1], block[2], block[3]; {
				case name != "":
					write(t, filepath.Join(dir, name), body)
				case language == "console":
					checkCommands(t, dir, body)
				case language == "go" && strings.HasPrefix(body, "package main"):
					checkProgram(t, filepath.Join(dir, "main.go"), body)
				}
			}
		})
	}
}

func write(t *testing.T, path, content string) {
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
}

// checkCommands runs each "$ " line. In the output shown, "..." stands for any text.
func checkCommands(t *testing.T, dir, block string) {
	for _, exchange := range strings.Split("\n"+block, "\n$ ")[1:] {
		command, want, _ := strings.Cut(exchange, "\n")
		cmd := exec.Command("sh", "-c", strings.ReplaceAll(command, "go run ./cmd/fewest", "fewest"))
		cmd.Dir = dir
		cmd.Env = append(os.Environ(), "HOME="+dir, "XDG_CACHE_HOME="+dir, "GORACE=atexit_sleep_ms=0")
		got, _ := cmd.CombinedOutput()
		got = progressLine.ReplaceAll(got, nil)
		pattern := strings.ReplaceAll(regexp.QuoteMeta(strings.TrimRight(want, "\n")), `\.\.\.`, ".*")
		if !regexp.MustCompile(`(?s)\A` + pattern + `\n*\z`).Match(got) {
			t.Errorf("$ %s\n%s\nbut the page shows\n%s", command, got, want)
		}
	}
}

// checkProgram runs a program, which must print its last comment.
func checkProgram(t *testing.T, path, source string) {
	write(t, path, source)
	cmd := exec.Command("go", "run", path)
	cmd.Dir = root
	want, _, _ := strings.Cut(source[strings.LastIndex(source, "// ")+len("// "):], "\n")
	if got, err := cmd.CombinedOutput(); err != nil || strings.TrimSpace(string(got)) != want {
		t.Errorf("the program printed %s, %v; the page shows %s", got, err, want)
	}
}
