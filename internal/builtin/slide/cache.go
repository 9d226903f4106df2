package slide

import (
	"context"
	"fmt"

	"github.com/fewest/fewest/internal/base/cache"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/memory"
)

// cacheVersion must change whenever the groups or the layout of a database do.
const cacheVersion = 2

// A pdbCache holds the databases that this process has made or read.
type pdbCache map[plan][]byte

func (s pdbCache) held(p plan) []byte { return s[p] }

// obtain returns a plan's databases from memory or the disk, or by building
// them if it may. It returns nil if they are not to be had within the budget.
func (s pdbCache) obtain(ctx context.Context, p plan, effort kernel.Effort, mayBuild bool) []byte {
	if s[p] != nil {
		return s[p]
	}
	if !mayBuild && !cache.Has(p.name()) || !effort.Memory.Fits(2*int64(p.bytes())) {
		return nil
	}
	table := memory.Make[byte](effort.Memory, p.bytes())
	if !cache.Read(p.name(), table) {
		if !mayBuild || p.build(ctx, table, effort) != nil {
			memory.Free(effort.Memory, table)
			return nil
		}
		cache.Write(p.name(), table)
	}
	s[p] = table
	return table
}

func (p plan) name() string {
	return fmt.Sprintf("slide-%v-blank%d-by%d.v%d", p.shape, p.blank, p.group, cacheVersion)
}
