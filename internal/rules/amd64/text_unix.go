//go:build unix && amd64

package amd64

import "golang.org/x/sys/unix"

func mapPages(bytes int) ([]byte, error) {
	return unix.Mmap(-1, 0, bytes, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
}

func unmapPages(pages []byte) { _ = unix.Munmap(pages) }

func makeExecutable(pages []byte) error { return unix.Mprotect(pages, unix.PROT_READ|unix.PROT_EXEC) }

//go:noescape
func call(code *byte, memory, constants *int64, count int)
