package machine

import (
	"slices"
	"testing"
	"testing/fstest"
)

func TestWhatCgroupsLeave(t *testing.T) {
	const (
		groups, mounts = "proc/self/cgroup", "proc/self/mountinfo"
		v1             = "40 36 0:36 / /cg rw - cgroup cgroup rw,memory\n46 36 0:42 / /unified rw - cgroup2 cgroup2 rw\n"
		v2             = "22 1 8:1 / / rw - ext4 /dev/sda1 rw\n30 22 0:26 / /cg rw shared:4 - cgroup2 cgroup2 rw\n"
		unlimited      = 1 << 40
	)
	for name, c := range map[string]struct {
		want  uint64
		files map[string]string
	}{
		"none": {unlimited, nil},
		"v2 with no limit": {unlimited, map[string]string{
			groups: "0::/a\n", mounts: v2, "cg/a/memory.max": "max\n", "cg/a/memory.current": "700\n",
		}},
		"v2, where the page cache is free but shared memory is not": {600, map[string]string{
			groups: "0::/\n", mounts: v2, "cg/memory.max": "1000\n", "cg/memory.current": "900\n",
			"cg/memory.stat": "anon 300\nfile 600\nshmem 100\ninactive_file 350\nactive_file 150\n",
		}},
		"v2, where a sibling fills the parent": {100, map[string]string{
			groups: "0::/a/b:c/d\n", mounts: v2, "cg/a/b:c/d/memory.max": "500\n", "cg/a/b:c/d/memory.current": "10\n",
			"cg/a/memory.max": "2000\n", "cg/a/memory.current": "1900\n",
		}},
		"v2 past memory.high": {0, map[string]string{
			groups: "0::/a\n", mounts: v2, "cg/a/memory.max": "max\n", "cg/a/memory.high": "500\n", "cg/a/memory.current": "510\n",
		}},
		"v2 outside what is mounted": {unlimited, map[string]string{
			groups: "0::/ab\n", mounts: "30 22 0:26 /a /cg rw - cgroup2 cgroup2 rw\n", "cg/memory.max": "1000\n",
		}},
		"v1, nested": {300, map[string]string{
			groups: "5:cpu,cpuacct:/x\n4:memory:/a/b\n0::/\n", mounts: v1,
			"cg/a/b/memory.limit_in_bytes": "9223372036854771712\n", "cg/a/b/memory.usage_in_bytes": "10\n",
			"cg/a/memory.limit_in_bytes": "1000\n", "cg/a/memory.usage_in_bytes": "900\n",
			"cg/a/memory.stat": "inactive_file 1\ntotal_inactive_file 150\ntotal_active_file 50\n",
		}},
		"v1 in a container, under a limit that it cannot see": {600, map[string]string{
			groups: "4:memory:/pods/my pod\n", mounts: `40 36 0:36 /pods/my\040pod /cg ro - cgroup cgroup rw,memory`,
			"cg/memory.limit_in_bytes": "9223372036854771712\n", "cg/memory.usage_in_bytes": "200\n",
			"cg/memory.stat": "cache 0\nhierarchical_memory_limit 800\n",
		}},
	} {
		root := fstest.MapFS{}
		for file, content := range c.files {
			root[file] = &fstest.MapFile{Data: []byte(content)}
		}
		if got := slices.Min(append(leftInCgroups(root), unlimited)); got != c.want {
			t.Errorf("%s: got %d, want %d", name, got, c.want)
		}
	}
}
