package machine

import (
	"fmt"
	"io/fs"
	"os"
	"strings"

	"golang.org/x/sys/unix"
)

func systemMemory() (uint64, error) {
	kilobytes, err := readNumber(os.DirFS("/"), "proc/meminfo", "MemAvailable:")
	return kilobytes << 10, err
}

// leftUnderLimits returns what each cgroup and each ulimit leaves.
func leftUnderLimits() []uint64 {
	root := os.DirFS("/")
	left := leftInCgroups(root)
	for resource, usage := range map[int]string{unix.RLIMIT_AS: "VmSize:", unix.RLIMIT_DATA: "VmData:"} {
		var limit unix.Rlimit
		if kilobytes, err := readNumber(root, "proc/self/status", usage); err == nil && unix.Getrlimit(resource, &limit) == nil {
			// It is halved, because the addresses of a table that has been outgrown stay counted against it.
			left = append(left, (limit.Cur-min(kilobytes<<10, limit.Cur))/2)
		}
	}
	return left
}

// readNumber returns the number after the label that begins a line of a file. With no label it is the first.
func readNumber(root fs.FS, file, label string) (n uint64, err error) {
	content, err := fs.ReadFile(root, file)
	if err != nil {
		return 0, err
	}
	_, rest, _ := strings.Cut("\n"+string(content), "\n"+label)
	_, err = fmt.Sscan(rest, &n)
	return n, err
}
