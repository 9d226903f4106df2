package slide

import (
	"context"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"

	"github.com/fewest/fewest/internal/base/safefile"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/memory"
)

// cacheVersion must change whenever the groups or the layout of a database do.
const cacheVersion = 1

// A pdbCache holds the databases that this process has made or read.
//
// They are also kept in the user's cache folder. A file there is its own name,
// a newline, the table's CRC-32C and the table. Any fault with it costs a rebuild.
type pdbCache map[plan][]byte

func (s pdbCache) held(p plan) []byte { return s[p] }

// obtain returns a plan's databases from memory or the disk, or by building
// them if it may. It returns nil if they are not to be had within the budget.
func (s pdbCache) obtain(ctx context.Context, p plan, effort kernel.Effort, mayBuild bool) []byte {
	if s[p] != nil {
		return s[p]
	}
	file, err := os.Open(p.path())
	if err == nil {
		defer file.Close()
	}
	if err != nil && !mayBuild || !effort.Memory.Fits(2*int64(p.bytes())) {
		return nil
	}
	table := memory.Make[byte](effort.Memory, p.bytes())
	if err != nil || !p.read(table, file) {
		if clear(table); !mayBuild || p.build(ctx, table, effort) != nil {
			memory.Free(effort.Memory, table)
			return nil
		}
		p.write(table)
	}
	s[p] = table
	return table
}

func (p plan) name() string {
	return fmt.Sprintf("slide-%v-blank%d-by%d.v%d", p.shape, p.blank, p.group, cacheVersion)
}

// path returns where the plan is cached, or "" if the user has no cache folder.
func (p plan) path() string {
	folder, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(folder, "fewest", p.name())
}

func (p plan) header(table []byte) []byte {
	return binary.LittleEndian.AppendUint32([]byte(p.name()+"\n"), crc32.Checksum(table, crc32.MakeTable(crc32.Castagnoli)))
}

func (p plan) read(table []byte, file io.Reader) bool {
	header := p.header(nil)
	_, err := io.ReadFull(file, header)
	if err == nil {
		_, err = io.ReadFull(file, table)
	}
	return err == nil && string(header) == string(p.header(table))
}

// write ignores failure: the next process then builds the table again.
func (p plan) write(table []byte) {
	path := p.path()
	if path == "" || os.MkdirAll(filepath.Dir(path), 0o755) != nil {
		return
	}
	if file, err := safefile.Create(path); err == nil {
		_, _ = file.Write(p.header(table)) // after a failure, Commit only discards
		_, _ = file.Write(table)
		_ = file.Commit()
	}
}
