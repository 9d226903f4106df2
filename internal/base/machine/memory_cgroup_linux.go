package machine

import (
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// A cgroupVersion names the files of the kernel's memory controller.
type cgroupVersion struct {
	fileSystem, controller string
	limits                 map[string]string // files, and the label in each
	usage                  string
	cache                  []string // labels in memory.stat of what is given back on demand
}

var cgroupVersions = []cgroupVersion{{
	fileSystem: "cgroup", controller: "memory",
	// A container does not see the groups above it, but memory.stat has the least of their limits.
	limits: map[string]string{"memory.limit_in_bytes": "", "memory.stat": "hierarchical_memory_limit "},
	usage:  "memory.usage_in_bytes", cache: []string{"total_inactive_file ", "total_active_file "},
}, {
	fileSystem: "cgroup2",
	// Past memory.high a process lives, but all but stands still.
	limits: map[string]string{"memory.max": "", "memory.high": ""},
	usage:  "memory.current", cache: []string{"inactive_file ", "active_file ", "slab_reclaimable "},
}}

// leftInCgroups returns what each limit leaves, of this process's group and of those above it.
func leftInCgroups(root fs.FS) (left []uint64) {
	groups, _ := fs.ReadFile(root, "proc/self/cgroup") // without these there are none
	mounts, _ := fs.ReadFile(root, "proc/self/mountinfo")
	for _, v := range cgroupVersions {
		for _, dir := range v.folders(v.ownGroup(string(groups)), string(mounts)) {
			left = append(left, v.leftIn(root, dir)...)
		}
	}
	return left
}

// ownGroup reads lines of the form ID:CONTROLLERS:GROUP.
func (v cgroupVersion) ownGroup(groups string) string {
	for line := range strings.SplitSeq(groups, "\n") {
		if fields := strings.SplitN(line, ":", 3); len(fields) == 3 && slices.Contains(strings.Split(fields[1], ","), v.controller) {
			return fields[2]
		}
	}
	return ""
}

var mountEscapes = strings.NewReplacer(`\040`, " ", `\011`, "\t", `\012`, "\n", `\134`, `\`)

// folders returns where a group and its ancestors are mounted. Those of other controllers have none of the files.
func (v cgroupVersion) folders(group, mounts string) (dirs []string) {
	for line := range strings.Lines(mounts) {
		mount, _, found := strings.Cut(line, " - "+v.fileSystem+" ")
		fields := strings.Fields(mount)
		if !found || len(fields) < 5 {
			continue
		}
		top, point := mountEscapes.Replace(fields[3]), mountEscapes.Replace(fields[4])
		if below, err := filepath.Rel(top, group); err == nil && filepath.IsLocal(below) {
			for ; below != "."; below = path.Dir(below) {
				dirs = append(dirs, path.Join(".", point, below))
			}
			dirs = append(dirs, path.Join(".", point))
		}
	}
	return dirs
}

func (v cgroupVersion) leftIn(root fs.FS, dir string) (left []uint64) {
	used, _ := readNumber(root, path.Join(dir, v.usage), "") // what is not reported counts as 0
	for _, label := range v.cache {
		cached, _ := readNumber(root, path.Join(dir, "memory.stat"), label)
		used -= min(cached, used)
	}
	for file, label := range v.limits {
		// No limit is "max", or a number past any machine's memory.
		if limit, err := readNumber(root, path.Join(dir, file), label); err == nil {
			left = append(left, limit-min(used, limit))
		}
	}
	return left
}
