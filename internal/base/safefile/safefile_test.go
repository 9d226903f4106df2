//go:build unix

package safefile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/sys/unix"
)

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

// withOld moves to a new folder that has the file "old", and returns that file.
func withOld(t *testing.T) fs.FileInfo {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("old", []byte("old text\n"), 0o600))
	old, err := os.Stat("old")
	must(t, err)
	return old
}

func write(name string) error {
	f, err := Create(name)
	if err != nil {
		return err
	}
	_, _ = f.WriteString("new\n")
	return f.Commit()
}

func expect(t *testing.T, name, want string) {
	t.Helper()
	if got, err := os.ReadFile(name); string(got) != want {
		t.Errorf("%s holds %q, want %q (%v)", name, got, want, err)
	}
	if drafts, _ := fs.Glob(os.DirFS("."), ".fewest-*"); drafts != nil {
		t.Errorf("%v is left", drafts)
	}
}

func TestAFileIsReplacedAndKeepsItsPermissions(t *testing.T) {
	old := withOld(t)
	must(t, write("old"), write("fresh"))
	expect(t, "old", "new\n")
	expect(t, "fresh", "new\n")
	if now, _ := os.Stat("old"); now.Mode() != old.Mode() {
		t.Errorf("the mode went from %v to %v", old.Mode(), now.Mode())
	}
}

func TestAFailureLeavesTheOldFile(t *testing.T) {
	withOld(t)
	must(t, os.Symlink("old", "link"))
	for _, name := range []string{"old", "link"} {
		f, err := Create(name)
		must(t, err)
		_, err = f.Write(make([]byte, 1<<20))
		must(t, err)
		f.Discard()
		expect(t, "old", "old text\n")
	}
}

func TestLinksAreWrittenThrough(t *testing.T) {
	old := withOld(t)
	must(t, os.MkdirAll("a/b", 0o755), os.Symlink("a/b", "deep"), os.Symlink("../../old", "a/b/up"),
		os.Symlink("deep/up", "link"), os.Symlink("deep/../later", "dangling"))
	must(t, write("link"), write("dangling"))
	expect(t, "old", "new\n")
	expect(t, "a/later", "new\n")
	if now, _ := os.Stat("old"); !os.SameFile(old, now) {
		t.Error("the file behind the link was renamed over")
	}
	for _, name := range []string{"link", "a/b/up", "dangling"} {
		_, err := os.Readlink(name)
		must(t, err)
	}
}

func TestDescriptorsAreAddedTo(t *testing.T) {
	withOld(t)
	log, err := os.OpenFile("old", os.O_WRONLY|os.O_APPEND, 0)
	must(t, err)
	defer log.Close()
	names := []string{fmt.Sprint("/dev/fd/", log.Fd()), "link"}
	must(t, os.Symlink(names[0], "link"))
	if runtime.GOOS == "linux" {
		names = append(names, fmt.Sprint("/proc/self/fd/", log.Fd()))
	}
	for _, name := range names {
		must(t, write(name))
	}
	expect(t, "old", "old text\n"+strings.Repeat("new\n", len(names)))
}

func TestAPipeStaysAPipe(t *testing.T) {
	withOld(t)
	must(t, unix.Mkfifo("pipe", 0o600))
	reader, err := os.OpenFile("pipe", os.O_RDONLY|unix.O_NONBLOCK, 0)
	must(t, err)
	defer reader.Close()
	must(t, write("pipe"))
	got, _ := io.ReadAll(reader)
	if now, _ := os.Lstat("pipe"); string(got) != "new\n" || now.Mode().Type() != fs.ModeNamedPipe {
		t.Errorf("read %q from a %v", got, now.Mode())
	}
}

func TestWhatCannotBeWrittenIsFoundAtOnce(t *testing.T) {
	withOld(t)
	must(t, os.Symlink("loop", "loop"), os.Symlink("missing/file", "astray"))
	for _, name := range []string{".", "missing/file", "missing/", "old/file", "loop", "astray"} {
		if _, err := Create(name); err == nil || !strings.HasPrefix(err.Error(), "cannot write "+name+": ") {
			t.Errorf("%s gave %v", name, err)
		}
	}
	expect(t, "old", "old text\n")
}
