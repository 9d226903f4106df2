// Package cache keeps tables that are slow to make in the user's cache folder.
//
// A file there is its own name, a newline, the table's CRC-32C and the table. Any fault with it costs a rebuild.
package cache

import (
	"encoding/binary"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/fewest/fewest/internal/base/safefile"
)

// MostBytes is the size of the folder, past which the tables that were used longest ago are removed.
const MostBytes = 1 << 30

// path returns where a table is kept, or "" if the user has no cache folder.
func path(name string) string {
	folder, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(folder, "fewest", name)
}

func header(name string, table []byte) []byte {
	return binary.LittleEndian.AppendUint32([]byte(name+"\n"), crc32.Checksum(table, crc32.MakeTable(crc32.Castagnoli)))
}

// Has reports whether there is a file for a table.
func Has(name string) bool {
	_, err := os.Stat(path(name))
	return err == nil
}

// Read fills a table, and reports whether it is whole.
func Read(name string, table []byte) bool {
	file, err := os.Open(path(name))
	if err != nil {
		return false
	}
	defer file.Close()
	_ = os.Chtimes(path(name), time.Time{}, time.Now()) // only so that it is kept longer
	head := header(name, nil)
	if _, err = io.ReadFull(file, head); err == nil {
		_, err = io.ReadFull(file, table)
	}
	return err == nil && string(head) == string(header(name, table))
}

// Write ignores failure: the next process then builds the table again.
func Write(name string, table []byte) {
	path := path(name)
	if path == "" || os.MkdirAll(filepath.Dir(path), 0o755) != nil {
		return
	}
	trim(filepath.Dir(path), MostBytes-int64(len(table)))
	if file, err := safefile.Create(path); err == nil {
		_, _ = file.Write(header(name, table)) // after a failure, Commit only discards
		_, _ = file.Write(table)
		_ = file.Commit()
	}
}

// trim leaves in a folder only the newest tables that fit in so many bytes.
func trim(folder string, room int64) {
	var tables []fs.FileInfo
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && info.Mode().IsRegular() && isTable(filepath.Join(folder, info.Name())) {
			tables = append(tables, info)
		}
	}
	slices.SortFunc(tables, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, info := range tables {
		if room -= info.Size(); room < 0 {
			_ = os.Remove(filepath.Join(folder, info.Name()))
		}
	}
}

// isTable tells our files from any that a user has put beside them.
func isTable(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	head := make([]byte, len(filepath.Base(path))+1)
	_, err = io.ReadFull(file, head)
	return err == nil && string(head) == filepath.Base(path)+"\n"
}
