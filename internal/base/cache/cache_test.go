package cache

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestTrimmingKeepsTheNewestTablesAndOtherFiles(t *testing.T) {
	folder := t.TempDir()
	for age, name := range []string{"new", "old", "notes", "oldest"} {
		path, content := filepath.Join(folder, name), append(header(name, nil), make([]byte, 100)...)
		if name == "notes" {
			content = []byte("a user's own")
		}
		if os.WriteFile(path, content, 0o600) != nil || os.Chtimes(path, time.Time{}, time.Now().Add(-time.Duration(age)*time.Hour)) != nil {
			t.Fatal("cannot write", path)
		}
	}
	trim(folder, 250)
	for name, kept := range map[string]bool{"new": true, "old": true, "notes": true, "oldest": false} {
		if _, err := os.Stat(filepath.Join(folder, name)); (err == nil) != kept {
			t.Errorf("%s: %v, but kept should be %v", name, err, kept)
		}
	}
}
